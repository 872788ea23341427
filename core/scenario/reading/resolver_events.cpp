#include "core/scenario/reading/resolver.hpp"

#include "core/base/text.hpp"
#include "core/scenario/reading/path.hpp"

#include <fmt/core.h>

// The part of the resolver that checks events, by playing them through in order.
namespace antenna {

namespace {

const ParameterTable& networkTable() {
    static const ParameterTable table = tableOf<NetworkSettings>();
    return table;
}

} // namespace

/// What one event sets, in order. A JSON object alone would search all its keys for each group of a `*`.
struct Resolver::Assignments {
    Json::object_t values;
    std::map<std::string, std::ptrdiff_t> places;

    void put(const std::string& path, Json value) {
        const auto [place, isNew] = places.try_emplace(path, std::ssize(values));
        if (isNew) {
            values.emplace_back(path, nullptr);
        }
        values.begin()[place->second].second = std::move(value);
    }
};

std::vector<Resolver::CheckedEvent> Resolver::checkEvents(const Json& written) {
    std::vector<CheckedEvent> events;
    const auto list = written.find("events");
    if (list != written.end() && !list->is_array()) {
        checker_.refuseType("events", "a list of events, as in [{\"tick\": 5, ...}]", *list);
    } else if (list != written.end()) {
        for (std::size_t i = 0; i < list->size(); ++i) {
            if (auto event = checkEvent((*list)[i], pathTo("events", i))) {
                events.push_back(std::move(*event));
            }
        }
    }
    std::ranges::stable_sort(events, {}, &CheckedEvent::tick);
    return events;
}

std::optional<Resolver::CheckedEvent> Resolver::checkEvent(const Json& written, const std::string& path) {
    static const ParameterTable timing = tableOf<EventTiming>();
    std::vector<std::string> actions{"remove", "add", "set"};
    for (const EventType& type : catalogue_->events) {
        actions.push_back(type.parameter.name);
    }
    const std::size_t earlierMistakes = checker_.mistakes();
    const Json keys = checker_.object(written, timing, path, actions);
    const auto given = [&](const std::string& action) { return written.contains(action); };
    if (std::ranges::count_if(actions, given) != 1) {
        const bool explained = checker_.mistakes() > earlierMistakes && std::ranges::none_of(actions, given);
        return explained ? std::nullopt
                         : checker_.refuse(path, "needs exactly one of " + alternatives(actions));
    }

    CheckedEvent event{keys.value("tick", limits::ticks), path, *std::ranges::find_if(actions, given)};
    event.path = pathTo(path, event.action);
    const Json& value = written[event.action];
    if (event.action == "add") {
        std::vector<std::string> sections(catalogue_->sections.size());
        std::ranges::transform(catalogue_->sections, sections.begin(), &Section::name);
        event.value = checker_.object(value, {}, event.path, sections);
        event.added = checkSections(value, event.path);
    } else if (event.action == "remove" && !value.is_string()) {
        return checker_.refuseType(event.path, "an agent's name", value);
    } else if (event.action == "set" && !value.is_object()) {
        return checker_.refuseType(event.path, "paths with values, as in {\"network.loss\": 0.5}", value);
    } else if (const EventType* type = catalogue_->event(event.action)) {
        const auto checked = checker_.value(value, type->parameter, event.path);
        if (!checked) {
            return std::nullopt;
        }
        event.value = *checked;
    } else {
        event.value = value;
    }
    return event;
}

void Resolver::playThrough(CheckedEvent& event) {
    if (event.action == "add") {
        admit(event.added);
    } else if (event.action == "remove") {
        if (namesAreKnown_) {
            nameChecker_.require(event.value.get<std::string>(), event.path);
        }
    } else if (event.action == "set") {
        Assignments checked;
        for (const auto& [target, value] : event.value.get_ref<const Json::object_t&>()) {
            playSet(target, value, pathTo(event.path, target), checked);
        }
        event.value = std::move(checked.values);
        if (std::ranges::any_of(event.value.get_ref<const Json::object_t&>(),
                                [](const auto& entry) { return isWithin(entry.first, "network"); })) {
            reviewNetwork(event.path);
        }
    } else if (catalogue_->event(event.action)->parameter.type == Parameter::Type::Point && worldIsSound_) {
        const Vec2 point{event.value[0].get<double>(), event.value[1].get<double>()};
        Review{result_->world, networkSettings_, event.path, result_->errors, result_->warnings}
            .requireInside("", {point, point});
    }
}

void Resolver::playSet(const std::string& target, const Json& value, const std::string& path,
                       Assignments& checked) {
    const std::vector<std::string> steps = stepsOf(target);
    if (steps[0] == "network" && steps.size() > 1) {
        if (auto result = setLive(network_, networkTable(), std::span(steps).subspan(1), value, path)) {
            checked.put(target, std::move(*result));
        }
        return;
    }
    const Section* section = catalogue_->section(steps[0]);
    if (section == nullptr || steps.size() < 3) {
        checker_.refuse(
            path,
            R"(an event can set only the keys of the network and of groups, as in "network.loss" or "followers.0.speed")");
        return;
    }
    auto& groups = groups_[section->name];
    const auto index = parseUnsigned(steps[1]);
    if (steps[1] != "*" && (!index || *index >= groups.size())) {
        checker_.refuse(path, fmt::format("{} has {} by then, numbered from 0", section->name,
                                          counted(groups.size(), "group")));
        return;
    }
    const std::string keyPath = target.substr(steps[0].size() + steps[1].size() + 2);
    for (std::size_t i = index.value_or(0); i < (index ? *index + 1 : groups.size()); ++i) {
        if (!groups[i]->sound) {
            continue;
        }
        CheckedGroup& group = changed_.try_emplace(groups[i]->path, *groups[i]).first->second;
        groups[i] = &group;
        auto result = setLive(group.keys, section->parameters, std::span(steps).subspan(2), value, path);
        if (!result) {
            return;
        }
        checked.put(pathTo(pathTo(section->name, i), keyPath), std::move(*result));
        const std::size_t earlierMistakes = checker_.mistakes();
        review(group, "");
        for (Problem& error : std::span(result_->errors).subspan(earlierMistakes)) {
            error = {.path = path, .text = error.message()};
        }
    }
}

std::optional<Json> Resolver::setLive(Json& keys, const ParameterTable& table,
                                      std::span<const std::string> steps, const Json& value,
                                      const std::string& path) {
    const std::string& key = steps.front();
    const Parameter* parameter = table.find(key);
    if (key == "type" || (parameter != nullptr && !parameter->live)) {
        return checker_.refuse(path, fmt::format("\"{}\" cannot change in mid-run", key));
    }
    if (parameter == nullptr) {
        return table.open && steps.size() == 1
                   ? std::optional<Json>(keys[key] = value)
                   : checker_.refuse(path, "unknown key " + inQuotes(key) + suggestion(key, table.names()));
    }
    const bool hasKeys =
        parameter->type == Parameter::Type::Object || parameter->type == Parameter::Type::Behaviour;
    // What is optional can be switched off with null. Of objects, only the network's can come and go.
    const bool optional =
        !parameter->fallback && !parameter->needed && (!hasKeys || &table == &networkTable());
    if (optional && steps.size() == 1 && (hasKeys || value.is_null())) {
        return keys[key] =
                   value.is_null() ? Json() : checker_.value(value, *parameter, path).value_or(Json());
    }
    if (hasKeys != (steps.size() > 1)) {
        return checker_.refuse(
            path,
            fmt::format(fmt::runtime(hasKeys ? "\"{}\" cannot be replaced in mid-run; set its keys one by one"
                                             : "\"{}\" has no keys"),
                        key));
    }
    if (!hasKeys) {
        auto checked = checker_.value(value, *parameter, path);
        if (checked) {
            keys[key] = *checked;
        }
        return checked;
    }
    if (!keys.contains(key) && !optional) {
        return checker_.refuse(path, fmt::format("the group has no \"{}\"", key));
    }
    const ParameterTable& inner = parameter->type == Parameter::Type::Object
                                      ? *parameter->table
                                      : catalogue_->chosen(parameter->family, keys[key]).parameters;
    return setLive(keys[key], inner, steps.subspan(1), value, path);
}

} // namespace antenna
