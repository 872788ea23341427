#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "core/scenario/scenario.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna::cli {
namespace {

struct KeyRow {
    std::string name;
    std::string fallback;
    std::string values;
    std::string help;
    bool live;
};

/// One table of keys, with its heading.
struct Topic {
    std::string part;
    std::string name;
    std::string help;
    std::vector<KeyRow> rows;
};

std::string rangeOf(const Parameter& parameter) {
    std::string range;
    if (parameter.least > -limits::length) {
        range = fmt::format(" {} {}", parameter.leastExcluded ? ">" : ">=", parameter.least);
    }
    return parameter.most < limits::length
               ? fmt::format("{}{} <= {}", range, range.empty() ? "" : ",", parameter.most)
               : range;
}

std::string valuesOf(const Parameter& parameter) {
    using Type = Parameter::Type;
    static const std::map<Type, std::string> shapes{{Type::Number, "number"},
                                                    {Type::Whole, "whole"},
                                                    {Type::Seed, "whole, 64 bits"},
                                                    {Type::Flag, "true or false"},
                                                    {Type::Text, "text"},
                                                    {Type::Point, "[x, y]"},
                                                    {Type::Box, "[x0, y0, x1, y1]"},
                                                    {Type::Points, "[[x, y], ...]"},
                                                    {Type::Interval, "number or [min, max]"},
                                                    {Type::Object, "object"},
                                                    {Type::Custom, ""}};
    const std::string units = parameter.dimension == Dimension::None || parameter.type == Type::Custom
                                  ? ""
                                  : "; or " + describeUnits(parameter.dimension);
    return parameter.type == Type::Choice      ? alternatives(parameter.choices)
           : parameter.type == Type::Behaviour ? "a " + parameter.family
                                               : shapes.at(parameter.type) + rangeOf(parameter) + units;
}

std::string defaultOf(const Parameter& parameter, const Catalogue& catalogue) {
    constexpr std::size_t longestShown = 24;
    if (parameter.type == Parameter::Type::Behaviour) {
        return catalogue.namesIn(parameter.family).front();
    }
    if (!parameter.fallback || parameter.type == Parameter::Type::Object) {
        return parameter.needed ? "required" : "";
    }
    const std::string text =
        parameter.fallback->is_string() ? parameter.fallback->get<std::string>() : parameter.fallback->dump();
    return text.size() <= longestShown ? text : "built in";
}

void addRows(const ParameterTable& table, const Catalogue& catalogue, const std::string& prefix, bool live,
             std::vector<KeyRow>& rows) {
    for (const Parameter& parameter : table.parameters) {
        const bool leaf = !parameter.table && parameter.type != Parameter::Type::Behaviour;
        rows.push_back({prefix + parameter.name, defaultOf(parameter, catalogue), valuesOf(parameter),
                        parameter.help, live && parameter.live && leaf});
        if (parameter.table) {
            addRows(*parameter.table, catalogue, prefix + parameter.name + ".", live && parameter.live, rows);
        }
    }
}

std::vector<Topic> topicsOf(const Catalogue& catalogue) {
    std::vector<Topic> topics;
    const auto add = [&](const std::string& part, const std::string& name, const std::string& help,
                         const ParameterTable& table, bool live = true) {
        addRows(table, catalogue, "", live, topics.emplace_back(Topic{part, name, help}).rows);
    };
    add("scenario", "top level", "The keys beside the sections and `events`.", tableOf<ScenarioSettings>());
    ParameterTable events = tableOf<EventTiming>();
    for (const EventType& type : catalogue.events()) {
        events.parameters.push_back(type.parameter);
    }
    add("scenario", "events",
        "Each has a tick and one action: `remove` (a name), `add` (sections), `set` (paths to values) or one "
        "below.",
        events, false);
    for (const Section& section : catalogue.sections()) {
        add("section", section.name, section.help, section.parameters);
    }
    std::vector<std::string> families;
    for (const Behaviour& behaviour : catalogue.behaviours()) {
        if (std::ranges::count(families, behaviour.family) == 0) {
            families.push_back(behaviour.family);
        }
    }
    for (const std::string& family : families) {
        for (const std::string& name : catalogue.namesIn(family)) {
            add(family, name, catalogue.behaviour(family, name)->help,
                catalogue.behaviour(family, name)->parameters);
        }
    }
    return topics;
}

std::string asText(const Topic& topic) {
    std::string text = fmt::format("{} ({}): {}\n", topic.name, topic.part, topic.help);
    for (const KeyRow& row : topic.rows) {
        text += fmt::format("  {:<26} {:<11} {}{}\n", row.name, row.fallback, row.help,
                            row.values.empty() ? "" : " (" + row.values + ")");
    }
    return text + '\n';
}

std::string asMarkdown(const Topic& topic) {
    std::string text = fmt::format("\n## {}: {}\n\n{}\n", topic.part, topic.name, topic.help);
    text +=
        topic.rows.empty() ? "" : "\n| Key | Default | Values | Live | Meaning |\n|---|---|---|---|---|\n";
    for (const KeyRow& row : topic.rows) {
        text += fmt::format("| `{}` | {} | {} | {} | {} |\n", row.name, row.fallback, row.values,
                            row.live ? "yes" : "", row.help);
    }
    return text;
}

std::string scenarioRows(const Catalogue& catalogue, const char* layout) {
    std::string text;
    for (const BuiltInScenario& builtIn : catalogue.scenarios()) {
        const Scenario scenario = Scenario::parse(builtIn.text, catalogue, {}, {builtIn.name});
        text += fmt::format(fmt::runtime(layout), builtIn.name,
                            scenario.settings().description.value_or(scenario.title()));
    }
    return text;
}

ExitStatus list(const Arguments& arguments, const Catalogue& catalogue) {
    const auto wanted = arguments.text("NAME");
    const bool markdown = arguments.has("--markdown");
    std::string text;
    if (!wanted && markdown) {
        text = "# Reference\n\nEvery key of a scenario, as `antenna list --markdown` prints it. A `set` "
               "event can change\n"
               "the live ones in mid-run. [Scenarios](scenarios.md) explains the format.\n\n"
               "## Built-in scenarios\n\n| Name | Shows |\n|---|---|\n" +
               scenarioRows(catalogue, "| `{}` | {} |\n");
    } else if (!wanted) {
        text = "Built-in scenarios\n" + scenarioRows(catalogue, "  {:<18} {}\n") + '\n';
    }
    std::vector<std::string> names;
    for (const Topic& topic : topicsOf(catalogue)) {
        names.push_back(topic.name);
        if (!wanted || wanted == topic.name) {
            text += markdown ? asMarkdown(topic) : asText(topic);
        }
    }
    if (text.empty()) {
        throw InputError("no section or type is named " + inQuotes(*wanted) + suggestion(*wanted, names));
    }
    print(text);
    return Done;
}

} // namespace

Command listCommand() {
    return {{"list",
             "List the built-in scenarios, strategies and motions with their parameters",
             {{"NAME", "", "Show only this section, strategy or motion"},
              {"--markdown", "", "Print the manual's reference page"}}},
            list};
}

Command schemaCommand() {
    return {{"schema", "Print the JSON Schema of a scenario, for editors"},
            [](const Arguments& /*arguments*/, const Catalogue& catalogue) {
                print(prettyJson(scenarioSchema(catalogue)));
                return Done;
            }};
}

} // namespace antenna::cli
