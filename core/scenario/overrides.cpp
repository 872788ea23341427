#include "core/scenario/overrides.hpp"

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/scenario/reading/checker.hpp"
#include "core/scenario/reading/document.hpp"
#include "core/scenario/reading/path.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

void setBelow(Json& node, const std::string& path, std::span<const std::string> steps, const Json& value,
              std::vector<std::string>& paths) {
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
            setBelow(node[i], pathTo(path, i), steps.subspan(1), value, paths);
        }
        return;
    }
    if (node.is_string()) {
        node = Json::object({{path.ends_with(".tracks") || path == "world.map" ? "file" : "type", node}});
    } else if (node.is_null() || node.is_boolean()) {
        node = Json::object();
    } else if (!node.is_object()) {
        throw InputError(
            Problem{.path = pathTo(path, step),
                    .text = fmt::format("\"{}\" is {}, which has no keys", path, describeValue(node))});
    }
    setBelow(node[step], pathTo(path, step), steps.subspan(1), value, paths);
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

void replaceStrategy(Json& group, const Behaviour& next, const Catalogue& catalogue) {
    const Json old = group.value("strategy", Json::object());
    Json strategy = {{"type", next.name}};
    if (old.is_object()) {
        const Json type = old.value("type", Json(catalogue.namesIn(next.family).front()));
        const Behaviour* last =
            type.is_string() ? catalogue.behaviour(next.family, lowerCase(type.get<std::string>())) : nullptr;
        for (const auto& [key, value] : old.get_ref<const Json::object_t&>()) {
            // A misspelt key stays, to be reported.
            const bool misspelt =
                last != nullptr && !last->parameters.open && last->parameters.find(key) == nullptr;
            if (key != "type" && (next.parameters.open || next.parameters.find(key) != nullptr || misspelt)) {
                strategy[key] = value;
            }
        }
    }
    group["strategy"] = std::move(strategy);
}

/// The document is not yet checked, so anything may be in the wrong shape.
void forEachObjectIn(Json& parent, const char* key, const std::function<void(Json&)>& visit) {
    if (const auto list = parent.find(key); list != parent.end() && list->is_array()) {
        for (Json& item : *list) {
            if (item.is_object()) {
                visit(item);
            }
        }
    }
}

void replaceStrategies(Json& document, const std::string& type, const Catalogue& catalogue) {
    const std::vector<std::string> types = catalogue.namesIn(families::followerStrategy);
    const auto found = std::ranges::find(types, lowerCase(type), lowerCase);
    if (found == types.end()) {
        throw InputError(
            fmt::format("unknown follower strategy {}{}", inQuotes(type), suggestion(type, types)));
    }
    const auto replace = [&](Json& group) {
        replaceStrategy(group, *catalogue.behaviour(families::followerStrategy, *found), catalogue);
    };
    forEachObjectIn(document, "followers", replace);
    forEachObjectIn(document, "events", [&](Json& event) {
        if (event.contains("add")) {
            forEachObjectIn(event["add"], "followers", replace);
        }
    });
}

} // namespace

Assignment Assignment::parse(std::string_view text, std::string source) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos || equals == 0) {
        throw InputError(Problem{
            .source = source,
            .text = fmt::format("expected PATH=VALUE, as in followers.0.speed=2.5, not {}", inQuotes(text))});
    }
    return {std::string(trimmed(text.substr(0, equals))), std::string(text.substr(equals + 1)),
            std::move(source)};
}

std::vector<std::string> setByPath(Json& document, std::string_view path, const Json& value) {
    const std::vector<std::string> steps = stepsOf(path);
    if (steps.size() > limits::scenarioDepth || std::ranges::find(steps, "") != steps.end()) {
        throw InputError(fmt::format("{} is not a path like followers.0.speed", inQuotes(path)));
    }
    std::vector<std::string> paths;
    setBelow(document, "", steps, value, paths);
    return paths;
}

std::vector<std::pair<std::string, std::string>> applyOverrides(Json& document, const Overrides& overrides,
                                                                const Catalogue& catalogue) {
    std::vector<std::pair<std::string, std::string>> changed;
    if (!document.is_object()) {
        return changed;
    }
    if (overrides.strategy) {
        replaceStrategies(document, *overrides.strategy, catalogue);
    }
    for (const Assignment& assignment : overrides.assignments) {
        try {
            for (std::string& path : setByPath(document, decodeText(assignment.path), valueOf(assignment))) {
                changed.emplace_back(std::move(path), assignment.source);
            }
        } catch (const InputError& error) {
            throw InputError(Problem{
                .source = assignment.source, .path = assignment.path, .text = error.problems().front().text});
        }
    }
    return changed;
}

} // namespace antenna
