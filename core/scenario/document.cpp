#include "core/scenario/document.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/import/maps/map.hpp"
#include "core/scenario/reading/parsing.hpp"
#include "core/scenario/settings.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>
#include <span>
#include <string>
#include <vector>

namespace antenna {
namespace {

void setBelow(Json& node, const std::string& path, std::span<const std::string> steps, const Json& value,
              const std::map<std::string, std::string>& keyOfText, std::vector<std::string>& paths) {
    if (steps.empty()) {
        node = value;
        paths.push_back(path);
        return;
    }
    const std::string& step = steps.front();
    const auto index = parseUnsigned(step);
    if (node.is_array() || index || step == "*") {
        const std::size_t size = node.is_array() ? node.size() : 0;
        if (step == "*" ? size == 0 : !index || *index >= size) {
            throw InputError(Problem{
                .path = pathTo(path, step),
                .text = size == 0 ? fmt::format("the scenario has no list at \"{}\"", path)
                                  : fmt::format("\"{}\" is a list of {}; use a number from 0 to {}, or *",
                                                path, size, size - 1)});
        }
        for (std::size_t i = index.value_or(0); i < (index ? *index + 1 : size); ++i) {
            setBelow(node[i], pathTo(path, i), steps.subspan(1), value, keyOfText, paths);
        }
        return;
    }
    if (node.is_string()) {
        const auto key = keyOfText.find(stepsOf(path).back());
        node = Json::object({{key == keyOfText.end() ? "type" : key->second, node}});
    } else if (node.is_null() || node.is_boolean()) {
        node = Json::object();
    } else if (!node.is_object()) {
        throw InputError(
            Problem{.path = pathTo(path, step),
                    .text = fmt::format("\"{}\" is {}, which has no keys", path, describeValue(node))});
    }
    setBelow(node[step], pathTo(path, step), steps.subspan(1), value, keyOfText, paths);
}

Json valueOf(const Assignment& assignment) {
    std::string text = decodeText(assignment.value);
    const bool structured = trimmed(text).starts_with('{') || trimmed(text).starts_with('[');
    if (!structured && !Json::accept(text)) {
        return text;
    }
    std::vector<Problem> problems;
    Json value = parseDocument(text, "", problems);
    if (!problems.empty()) {
        throw InputError(problems);
    }
    return value;
}

/// The objects in the list under a key, with their places.
std::vector<std::pair<std::size_t, const Json*>> objectsIn(const Json& parent, const std::string& key) {
    std::vector<std::pair<std::size_t, const Json*>> objects;
    const auto list = parent.find(key);
    for (std::size_t i = 0; list != parent.end() && list->is_array() && i < list->size(); ++i) {
        if ((*list)[i].is_object()) {
            objects.emplace_back(i, &(*list)[i]);
        }
    }
    return objects;
}

const ParameterTable& topTable() {
    static const ParameterTable table = tableOf<ScenarioSettings>();
    return table;
}

void addShorthands(const ParameterTable& table, std::map<std::string, std::string>& keyOfText) {
    for (const Parameter& parameter : table.parameters) {
        if (!parameter.shorthand.empty()) {
            keyOfText[parameter.name] = parameter.shorthand;
        }
        if (parameter.table) {
            addShorthands(*parameter.table, keyOfText);
        }
    }
}

bool takes(const Behaviour* behaviour, std::string_view key) {
    return behaviour == nullptr || behaviour->parameters.open || behaviour->parameters.find(key) != nullptr;
}

/// Returns the paths of the parameters that it set.
std::vector<std::string> replaceStrategies(ScenarioDocument& document, const Json& wanted) {
    const Catalogue& catalogue = *document.catalogue;
    if (!wanted.contains("type") || !wanted["type"].is_string()) {
        throw InputError("a strategy written as an object needs a \"type\"");
    }
    const Behaviour* next = behaviourNamedBy(wanted, families::followerStrategy, catalogue);
    if (next == nullptr) {
        const auto& type = wanted["type"].get_ref<const std::string&>();
        throw InputError(fmt::format("unknown follower strategy {}{}", inQuotes(type),
                                     suggestion(type, catalogue.namesIn(families::followerStrategy))));
    }
    // A key that the old strategies lacked too is misspelt, and stays to be reported.
    std::set<const Behaviour*> olds;
    const auto isLeftBehind = [&](std::string_view key) {
        return !takes(next, key) &&
               std::ranges::any_of(olds, [&](const Behaviour* old) { return takes(old, key); });
    };
    std::vector<std::string> paths;
    for (const ScenarioDocument::Group& group : document.groups()) {
        if (group.section->name != "followers") {
            continue;
        }
        const Json old = group.keys->value("strategy", Json::object());
        olds.insert(behaviourNamedBy(old, families::followerStrategy, catalogue));
        Json strategy = {{"type", next->name}};
        for (const Json* keys : {&old, &wanted}) {
            for (auto key = keys->begin(); keys->is_object() && key != keys->end(); ++key) {
                if (key.key() != "type" && (keys == &wanted || !isLeftBehind(key.key()))) {
                    strategy[key.key()] = *key;
                    paths.resize(paths.size() + (keys == &wanted ? 1 : 0),
                                 pathTo(group.path, "strategy." + key.key()));
                }
            }
        }
        const_cast<Json&>(*group.keys)["strategy"] = std::move(strategy);
    }
    for (const auto& [index, event] : objectsIn(document.json, "events")) {
        const Json values = event->value("set", Json());
        for (auto value = values.begin(); values.is_object() && value != values.end(); ++value) {
            const std::vector<std::string> steps = stepsOf(value.key());
            if (steps.size() > 3 && steps[0] == "followers" && steps[2] == "strategy" &&
                isLeftBehind(steps[3])) {
                const_cast<Json&>(*event)["set"].erase(value.key());
            }
        }
    }
    return paths;
}

void findFiles(const Json& keys, const ParameterTable& table, const Catalogue& catalogue,
               std::vector<const Json*>& found) {
    for (const Parameter& parameter : table.parameters) {
        const bool mayLead =
            parameter.isFile || parameter.table || parameter.type == Parameter::Type::Behaviour;
        const auto value = mayLead ? keys.find(parameter.name) : keys.end();
        if (value == keys.end()) {
            continue;
        }
        if (value->is_string()) {
            const Parameter* meant =
                parameter.table ? parameter.table->find(parameter.shorthand) : &parameter;
            const auto& text = value->get_ref<const std::string&>();
            if (meant != nullptr && meant->isFile && !text.empty() && text.find("://") == std::string::npos) {
                found.push_back(&*value);
            }
        } else if (parameter.table) {
            findFiles(*value, *parameter.table, catalogue, found);
        } else if (const Behaviour* behaviour = behaviourNamedBy(*value, parameter.family, catalogue)) {
            findFiles(*value, behaviour->parameters, catalogue, found);
        }
    }
}

std::vector<const Json*> fileTextsIn(const ScenarioDocument& document) {
    std::vector<const Json*> found;
    findFiles(document.json, topTable(), *document.catalogue, found);
    for (const ScenarioDocument::Group& group : document.groups()) {
        findFiles(*group.keys, group.section->parameters, *document.catalogue, found);
    }
    return found;
}

} // namespace

const Behaviour* behaviourNamedBy(const Json& value, std::string_view family, const Catalogue& catalogue) {
    const Json& type = value.contains("type") ? value["type"] : value;
    const auto found = std::ranges::find_if(catalogue.behaviours(), [&](const Behaviour& each) {
        return each.family == family &&
               (!type.is_string() || lowerCase(each.name) == lowerCase(type.get<std::string>()));
    });
    return found == catalogue.behaviours().end() ? nullptr : &*found;
}

Assignment Assignment::parse(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0) {
        throw InputError(Problem{
            .source = "--set",
            .text = fmt::format("expected PATH=VALUE, as in followers.0.speed=2.5, not {}", inQuotes(text))});
    }
    return {std::string(trimmed(text.substr(0, equals))), std::string(text.substr(equals + 1))};
}

std::vector<std::string> setByPath(Json& root, std::string_view path, const Json& value,
                                   const std::map<std::string, std::string>& keyOfText) {
    const std::vector<std::string> steps = stepsOf(path);
    if (steps.size() > limits::scenarioDepth || std::ranges::find(steps, "") != steps.end()) {
        throw InputError(fmt::format("{} is not a path like followers.0.speed", inQuotes(path)));
    }
    std::vector<std::string> paths;
    setBelow(root, "", steps, value, keyOfText, paths);
    return paths;
}

std::vector<ScenarioDocument::Group> ScenarioDocument::groups() const {
    std::vector<Group> all;
    const auto addGroupsOf = [&](const Json& parent, const std::string& path, const Json* event) {
        for (const Section& section : catalogue->sections()) {
            for (const auto& [index, keys] : objectsIn(parent, section.name)) {
                all.push_back({&section, keys, pathTo(pathTo(path, section.name), index), event});
            }
        }
    };
    addGroupsOf(json, "", nullptr);
    for (const auto& [index, event] : objectsIn(json, "events")) {
        if (event->contains("add")) {
            addGroupsOf((*event)["add"], fmt::format("events.{}.add", index), event);
        }
    }
    return all;
}

std::vector<std::filesystem::path> ScenarioDocument::files() const {
    std::vector<std::filesystem::path> all;
    for (const Json* text : fileTextsIn(*this)) {
        if (const auto image = imageOfMap(all.emplace_back(folder / text->get<std::string>()))) {
            all.push_back(*image);
        }
    }
    return all;
}

std::vector<std::pair<std::string, std::string>> ScenarioDocument::apply(const Overrides& overrides) {
    std::vector<std::pair<std::string, std::string>> changed;
    if (!json.is_object()) {
        return changed;
    }
    if (const auto& strategy = overrides.strategy) {
        const Json wanted =
            strategy->starts_with('{') ? valueOf({.value = *strategy}) : Json{{"type", *strategy}};
        for (std::string& path : replaceStrategies(*this, wanted)) {
            changed.emplace_back(std::move(path), "strategy");
        }
    }
    std::map<std::string, std::string> keyOfText;
    addShorthands(topTable(), keyOfText);
    for (const Section& section : catalogue->sections()) {
        addShorthands(section.parameters, keyOfText);
    }
    for (const Assignment& assignment : overrides.assignments) {
        try {
            for (std::string& path :
                 setByPath(json, decodeText(assignment.path), valueOf(assignment), keyOfText)) {
                changed.emplace_back(std::move(path), assignment.source);
            }
        } catch (const InputError& error) {
            throw InputError(Problem{
                .source = assignment.source, .path = assignment.path, .text = error.problems().front().text});
        }
    }
    return changed;
}

void ScenarioDocument::replaceFiles(FunctionRef<Json(const std::filesystem::path&)> replacement) {
    for (const Json* text : fileTextsIn(*this)) {
        const_cast<Json&>(*text) = replacement(text->get<std::string>());
    }
}

ScenarioDocument ScenarioDocument::movedTo(const std::filesystem::path& to, AbsolutePaths absolute) const {
    namespace fs = std::filesystem;
    ScenarioDocument moved{json, catalogue, to};
    moved.replaceFiles([&](const fs::path& path) {
        if (absolute == AbsolutePaths::Keep && path.is_absolute()) {
            return path.string();
        }
        // ".." does not lead back through a symbolic link, so it is taken only from real folders.
        const fs::path file = fs::absolute(folder / path);
        std::error_code missing;
        const bool plain = fs::equivalent(file, file.lexically_normal(), missing);
        return (plain ? file.lexically_normal() : fs::weakly_canonical(file))
            .lexically_proximate(fs::weakly_canonical(fs::absolute(to)))
            .string();
    });
    return moved;
}

} // namespace antenna
