#include "core/scenario/scenario.hpp"

#include "core/scenario/settings.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

using Type = Parameter::Type;

Json tableSchema(const ParameterTable& table);

Json typed(const char* type) {
    return Json::object({{"type", type}});
}

Json anyOf(Json forms) {
    return Json::object({{"anyOf", std::move(forms)}});
}

Json reference(std::string name) {
    std::ranges::replace(name, ' ', '_');
    return Json::object({{"$ref", "#/definitions/" + name}});
}

Json numberSchema(const Parameter& parameter) {
    Json schema = typed(parameter.type == Parameter::Type::Whole ? "integer" : "number");
    schema[parameter.leastExcluded ? "exclusiveMinimum" : "minimum"] = jsonNumber(parameter.least);
    schema["maximum"] = jsonNumber(parameter.most);
    if (parameter.dimension != Dimension::None) {
        schema["type"] = Json::array({schema["type"], "string"});
        schema["pattern"] = "^ *-?[0-9.][0-9.eE+-]* *[A-Za-z/]";
    }
    return schema;
}

Json listSchema(Json item, int size = 0) {
    Json schema = typed("array");
    schema["items"] = std::move(item);
    if (size > 0) {
        schema["minItems"] = size;
        schema["maxItems"] = size;
    }
    return schema;
}

Json valueSchema(const Parameter& parameter) {
    switch (parameter.type) {
    case Type::Number:
    case Type::Whole:
        return numberSchema(parameter);
    case Type::Seed:
        return {{"type", "integer"}, {"minimum", 0}, {"maximum", std::numeric_limits<std::uint64_t>::max()}};
    case Type::Flag:
        return typed("boolean");
    case Type::Text:
        return typed("string");
    case Type::Choice:
        return Json::object({{"enum", parameter.choices}});
    case Type::Point:
        return listSchema(numberSchema(parameter), 2);
    case Type::Box:
        return listSchema(numberSchema(parameter), 4);
    case Type::Points:
        return listSchema(listSchema(numberSchema(parameter), 2));
    case Type::Interval:
        return anyOf(Json::array({numberSchema(parameter), listSchema(numberSchema(parameter), 2)}));
    case Type::Object:
        return parameter.fallback
                   ? tableSchema(*parameter.table)
                   : anyOf(Json::array({tableSchema(*parameter.table),
                                        parameter.shorthand.empty()
                                            ? typed("boolean")
                                            : anyOf(Json::array({typed("boolean"), typed("string")}))}));
    case Type::Behaviour:
        return anyOf(Json::array({reference(parameter.family)}));
    case Type::Custom:
        break;
    }
    return Json::object();
}

Json tableSchema(const ParameterTable& table) {
    Json schema = {{"type", "object"}, {"additionalProperties", table.open}, {"properties", Json::object()}};
    for (const Parameter& parameter : table.parameters) {
        Json property = valueSchema(parameter);
        property["description"] = parameter.help;
        if (parameter.fallback) {
            property["default"] = *parameter.fallback;
        }
        schema["properties"][parameter.name] = std::move(property);
        if (parameter.needed) {
            schema["required"].push_back(parameter.name);
        }
    }
    return schema;
}

void defineFamilies(const Catalogue& catalogue, Json& definitions) {
    for (const Behaviour& behaviour : catalogue.behaviours()) {
        const std::vector<std::string> names = catalogue.namesIn(behaviour.family);
        Json schema = tableSchema(behaviour.parameters);
        schema["description"] = behaviour.help;
        schema["properties"]["type"]["const"] = behaviour.name;
        std::string family = behaviour.family;
        std::ranges::replace(family, ' ', '_');
        Json& forms = definitions[family]["anyOf"];
        if (behaviour.name == names.front()) {
            forms.push_back(Json::object({{"enum", names}}));
        } else {
            schema["required"].push_back("type");
        }
        forms.push_back(std::move(schema));
    }
}

} // namespace

Json scenarioSchema(const Catalogue& catalogue) {
    Json definitions = Json::object();
    defineFamilies(catalogue, definitions);
    Json sections = tableSchema({});
    for (const Section& section : catalogue.sections()) {
        definitions[section.name] = listSchema(tableSchema(section.parameters));
        definitions[section.name]["description"] = section.help;
        sections["properties"][section.name] = reference(section.name);
    }

    ParameterTable eventKeys = tableOf<EventTiming>();
    for (const EventType& type : catalogue.events()) {
        eventKeys.parameters.push_back(type.parameter);
        eventKeys.parameters.back().needed = false;
    }
    Json event = tableSchema(eventKeys);
    event["properties"]["remove"] = typed("string");
    event["properties"]["add"] = sections;
    event["properties"]["set"] = typed("object");
    event["minProperties"] = 2;
    event["maxProperties"] = 2;

    Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "Antenna scenario"}};
    schema.update(tableSchema(tableOf<ScenarioSettings>()));
    schema["properties"].update(sections["properties"]);
    schema["properties"]["events"] = listSchema(std::move(event));
    schema["definitions"] = std::move(definitions);
    return schema;
}

} // namespace antenna
