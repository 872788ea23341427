#include "gui/panels/editor/part.hpp"

#include "core/scenario/settings.hpp"
#include "gui/session/document/document.hpp"
#include "gui/session/document/edits.hpp"
#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/forms/value_text.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

namespace antenna::gui {
namespace {

/// Without the keys that are parts of their own, or that only tools read.
ParameterTable ownKeys(ParameterTable table) {
    std::erase_if(table.parameters, [](const Parameter& key) {
        return key.type == Parameter::Type::Object || key.name == "obstacles" || key.name == "$schema" ||
               key.name == "format";
    });
    return table;
}

/// Where an object takes one of several keys, those that it has; or all, while it has none.
ParameterTable eitherOf(std::vector<Parameter> alternatives, const Json& object) {
    const auto absent = [&](const Parameter& key) { return !object.contains(key.name); };
    if (!std::ranges::all_of(alternatives, absent)) {
        std::erase_if(alternatives, absent);
    }
    return {std::move(alternatives)};
}

ParameterTable obstacleKeys(const Json& obstacle) {
    using enum Parameter::Type;
    if (obstacle.contains("polygon")) {
        return {{{.name = "polygon", .help = "Its corners, in order.", .type = Points},
                 {.name = "holes", .help = "A list of such lists of corners.", .type = Custom}}};
    }
    return eitherOf({{.name = "circle", .help = "Its centre and radius: [x, y, r].", .type = Custom},
                     {.name = "rect", .help = "Its low and high corners.", .type = Box}},
                    obstacle);
}

ParameterTable eventKeys(const Catalogue& catalogue, const Json& event) {
    ParameterTable table = tableOf<EventTiming>();
    std::ranges::move(eitherOf(eventActions(catalogue), event).parameters,
                      std::back_inserter(table.parameters));
    return table;
}

std::string inBrief(const Json& value) {
    if (!value.is_object()) {
        return fieldText(Parameter::Type::Text, value);
    }
    std::vector<std::string> items;
    for (const auto& [key, inner] : value.items()) {
        items.push_back(inner.is_structured() ? key : key + " = " + inBrief(inner));
    }
    return fmt::format("{}", fmt::join(items, ", "));
}

std::string groupSummary(const Section& section, const Catalogue& catalogue, const Json& group) {
    std::vector<std::string> words;
    if (group.contains("name")) {
        words.push_back(inBrief(group["name"]));
    }
    if (const Json& tracks = valueIn(group, "tracks"); !tracks.is_null()) {
        words.push_back(inBrief(tracks.is_object() ? valueIn(tracks, "file") : tracks));
        return fmt::format("{}", fmt::join(words, ", "));
    }
    const std::vector<FormEntry> entries = entriesOf(section.parameters, catalogue, group);
    const auto behaviour = std::ranges::find(entries, Parameter::Type::Behaviour,
                                             [](const FormEntry& entry) { return entry.parameter.type; });
    if (behaviour != entries.end()) {
        words.push_back(fmt::format("{} × {}", countOf(group), inBrief(behaviour->value())));
    } else if (countOf(group) != 1) {
        words.push_back(fmt::format("{} {}", countOf(group), section.name));
    } else if (words.empty()) {
        words.emplace_back("one");
    }
    if (group.contains("position")) {
        words.back() += " at " + inBrief(group["position"]);
    }
    return fmt::format("{}", fmt::join(words, ", "));
}

Json& reach(Json& document, const KeyPath& path) {
    Json* value = &document;
    for (const std::string& key : path) {
        if (!value->is_object()) {
            *value = Json::object();
        }
        value = &(*value)[key];
    }
    return *value;
}

void dropIfEmpty(Json& document, KeyPath path) {
    while (!path.empty() && reach(document, path).empty()) {
        const std::string key = path.back();
        path.pop_back();
        reach(document, path).erase(key);
    }
}

Json likelyValue(const Parameter& action, const Document& document) {
    const Session& session = document.session();
    if (action.type == Parameter::Type::Point) {
        const Vec2 centre = document.scenario()->world().bounds().centre();
        return Json::array({jsonNumber(centre.x), jsonNumber(centre.y)});
    }
    if (action.name == "obstacle") {
        const Box& bounds = document.scenario()->world().bounds();
        return Json::object(
            {{"circle", Json::array({jsonNumber(bounds.centre().x), jsonNumber(bounds.centre().y),
                                     jsonNumber(bounds.size().y / 20)})}});
    }
    if (action.name == "remove") {
        const AgentId selected = session.selection().agent();
        return session.frame()->info->names.of(selected == nobody ? 0 : selected);
    }
    if (action.name == "set") {
        return Json::object({{"network.loss", 0.5}});
    }
    if (action.name == "add") {
        const std::vector<Section>& sections = session.catalogue().sections();
        const auto used = std::find_if(sections.rbegin(), sections.rend() - 1, [&](const Section& section) {
            return document.written().contains(section.name);
        });
        return Json::object({{used->name, Json::array({Json::object({{"count", 1}})})}});
    }
    return action.fallback ? *action.fallback : Json("");
}

} // namespace

std::string Part::name() const {
    return dotted(path) + (index ? "." + std::to_string(*index) : "");
}

const Json& Part::in(const Json& document) const {
    static const Json none;
    const Json& value = valueAt(document, path);
    if (!index) {
        return value;
    }
    return value.is_array() && *index < value.size() ? value[*index] : none;
}

std::vector<Parameter> eventActions(const Catalogue& catalogue) {
    using enum Parameter::Type;
    std::vector<Parameter> actions{
        {.name = "remove", .help = "The name of an agent that leaves for good.", .type = Text},
        {.name = "add",
         .help = R"(Groups that arrive, as in {"followers": [{"count": 4}]}.)",
         .type = Custom},
        {.name = "set", .help = R"(New values by path, as in {"network.loss": 0.5}.)", .type = Custom}};
    std::ranges::transform(catalogue.events(), std::back_inserter(actions), &EventType::parameter);
    return actions;
}

ParameterTable keysOf(const Part& part, const Catalogue& catalogue, const Json& document) {
    static const ParameterTable top = tableOf<ScenarioSettings>();
    if (part.path.empty()) {
        return ownKeys(top);
    }
    if (!part.index) {
        const Parameter* object = part.path.size() == 1 ? top.find(part.path.front()) : nullptr;
        return object && object->table ? ownKeys(*object->table) : ParameterTable();
    }
    if (const Section* section = catalogue.section(part.path.front())) {
        return section->parameters;
    }
    return part.path == Part::events().path ? eventKeys(catalogue, part.in(document))
                                            : obstacleKeys(part.in(document));
}

std::string summaryOf(const Part& item, const Catalogue& catalogue, const Json& document) {
    const Json& value = item.in(document);
    if (const Section* section = catalogue.section(item.path.front())) {
        return groupSummary(*section, catalogue, value);
    }
    std::string summary = value.contains("tick") ? fmt::format("tick {}:", inBrief(value["tick"])) : "";
    for (const auto& [key, inner] : value.items()) {
        if (key != "tick") {
            summary += fmt::format("{}{} {}", summary.empty() ? "" : " ", key, inBrief(inner));
        }
    }
    return summary;
}

std::vector<std::string> faultsIn(const Part& part, const std::vector<Problem>& problems) {
    const std::string prefix = part.path.empty() ? "" : part.name() + ".";
    std::vector<std::string> faults;
    for (const Problem& problem : problems) {
        const bool inside = part.path.empty() ? problem.path.find('.') == std::string::npos
                                              : (problem.path + ".").starts_with(prefix);
        if (inside) {
            faults.push_back(problem.path.substr(std::min(prefix.size(), problem.path.size())));
        }
    }
    return faults;
}

Json withPart(Json document, const Part& part, const Json& value) {
    Json& place = reach(document, part.path);
    (part.index ? place[*part.index] : place) = value;
    dropIfEmpty(document, part.path);
    return document;
}

Json withoutItem(Json document, const Part& item, const Catalogue& catalogue) {
    if (const Section* section = catalogue.section(item.path.front())) {
        return withoutGroup(std::move(document), *section, *item.index);
    }
    reach(document, item.path).erase(*item.index);
    dropIfEmpty(document, item.path);
    return document;
}

Json newEvent(const Parameter& action, const Document& document) {
    return Json::object({{"tick", document.session().tick()}, {action.name, likelyValue(action, document)}});
}

SetApart withAgentsApart(Scenario scenario, const Names& names, const std::vector<AgentId>& agents) {
    for (const AgentId agent : agents) {
        const std::optional<Origin> origin = originOf(scenario, agent);
        const auto inGroup = [&](AgentId other) { return other - origin->first < origin->count; };
        if (origin && std::ranges::count_if(agents, inGroup) < origin->count &&
            !scenario.written()[origin->section->name][origin->group].contains("tracks")) {
            scenario = scenario.withDocument(withAgentAlone(scenario, names, agent).written);
        }
    }
    SetApart apart{.written = scenario.written()};
    for (const AgentId agent : agents) {
        if (const std::optional<Origin> origin = originOf(scenario, agent)) {
            if (const Part group{{origin->section->name}, origin->group};
                std::ranges::count(apart.groups, group) == 0) {
                apart.groups.push_back(group);
            }
        }
    }
    return apart;
}

Json withEntryInEach(Json written, const std::vector<Part>& groups, const Part& model,
                     const Catalogue& catalogue, const KeyPath& path, const Json& value) {
    for (const Part& group : groups) {
        const ParameterTable keys = keysOf(group, catalogue, written);
        const std::vector<FormEntry> entries = entriesOf(keys, catalogue, group.in(written));
        const auto entry = std::ranges::find(entries, path, &FormEntry::path);
        // A target and a follower both have a `strategy`, but not of one family.
        if (entry != entries.end() && (group.path == model.path || !entry->hasKeys())) {
            const Json edited = withEntry(keys, catalogue, group.in(written), path, value);
            written = withPart(std::move(written), group, edited);
        }
    }
    return written;
}

} // namespace antenna::gui
