#include "gui/widgets/forms/entries.hpp"

#include "core/base/text.hpp"
#include "core/scenario/section.hpp"

#include <fmt/ranges.h>

#include <span>

namespace antenna::gui {
namespace {

using Type = Parameter::Type;

Json fallbackOf(const Parameter& parameter) {
    return parameter.fallback ? *parameter.fallback : Json();
}

const Json& typeIn(const Json& behaviour) {
    return behaviour.is_string() ? behaviour : valueIn(behaviour, "type");
}

Json defaultType(const Parameter& parameter, const Catalogue& catalogue) {
    if (parameter.fallback && typeIn(*parameter.fallback).is_string()) {
        return typeIn(*parameter.fallback);
    }
    const std::vector<std::string> names = catalogue.namesIn(parameter.family);
    return names.empty() ? Json() : Json(names.front());
}

bool thereByDefault(const Parameter& object) {
    return object.fallback && !object.fallback->is_null() && *object.fallback != false;
}

/// An object or a behaviour in its long form, whichever way it is written.
Json spelledOut(const Parameter& parameter, const Json& written) {
    if (written.is_object()) {
        return written;
    }
    const std::string key = parameter.type == Type::Behaviour ? "type" : parameter.shorthand;
    return written.is_string() && !key.empty() ? Json::object({{key, written}}) : Json::object();
}

/// The shortest way to write an object or a behaviour. Null if leaving it out says the same.
Json shortened(const Parameter& parameter, const Catalogue& catalogue, Json keys) {
    if (parameter.type == Type::Object) {
        if (keys.empty()) {
            return thereByDefault(parameter) ? Json() : Json(true);
        }
        const Json& only = valueIn(keys, parameter.shorthand);
        return keys.size() == 1 && only.is_string() ? only : keys;
    }
    const Json usual = defaultType(parameter, catalogue);
    const Json type = keys.value("type", usual);
    keys.erase("type");
    if (keys.empty()) {
        return type == usual && !parameter.needed ? Json() : type;
    }
    Json typeFirst = Json::object({{"type", type}});
    typeFirst.update(keys);
    return typeFirst;
}

/// Null if the parameter has no keys of its own.
const ParameterTable* keysBelow(const Parameter& parameter, const Catalogue& catalogue, const Json& written) {
    if (parameter.type != Type::Behaviour) {
        return parameter.table.get();
    }
    const Json type = typeIn(written).is_null() ? defaultType(parameter, catalogue) : typeIn(written);
    const Behaviour* behaviour =
        type.is_string() ? catalogue.behaviour(parameter.family, lowerCase(type.get<std::string>()))
                         : nullptr;
    return behaviour ? &behaviour->parameters : nullptr;
}

Parameter undeclared(const std::string& name) {
    return {.name = name, .help = "Passed on as it is written.", .type = Type::Custom};
}

struct EntryLister {
    const Catalogue& catalogue;
    std::vector<FormEntry> entries;

    void listTable(const ParameterTable& table, const KeyPath& path, const Json& written,
                   const Json& resolved) {
        for (const Parameter& parameter : table.parameters) {
            list(parameter, path, valueIn(written, parameter.name), valueIn(resolved, parameter.name));
        }
        if (!table.open) {
            return;
        }
        for (const auto& [key, value] : written.items()) {
            if (key != "type" && !table.find(key)) {
                list(undeclared(key), path, value, {});
            }
        }
        entries.push_back({.path = path,
                           .parameter = {.name = "new key", .help = "Adds a key.", .type = Type::Text},
                           .newKey = true});
    }

    void list(const Parameter& parameter, KeyPath path, const Json& written, const Json& resolved) {
        path.push_back(parameter.name);
        FormEntry entry{path, parameter, written, fallbackOf(parameter)};
        if (parameter.type == Type::Behaviour) {
            entry.parameter.choices = catalogue.namesIn(parameter.family);
            entry.fallback = defaultType(parameter, catalogue);
            entry.written = written.is_object() ? written.value("type", entry.fallback) : written;
        } else if (parameter.type == Type::Object) {
            entry.fallback = thereByDefault(parameter);
            entry.written = written.is_null() ? Json() : Json(written != false);
        } else if (written.is_null() && !resolved.is_null()) {
            entry.fallback = resolved;
        }
        const ParameterTable* below = keysBelow(parameter, catalogue, written);
        const bool there = entry.value() != false;
        entries.push_back(std::move(entry));
        if (below && there) {
            const std::size_t first = entries.size();
            listTable(*below, path, spelledOut(parameter, written), resolved);
            for (FormEntry& inner : std::span(entries).subspan(first)) {
                inner.parameter.live = inner.parameter.live && parameter.live;
            }
        }
    }
};

/// The behaviour as another type, with those of its keys that the new type has too.
Json retyped(const Parameter& parameter, const Catalogue& catalogue, const Json& written, const Json& type) {
    const ParameterTable* table = keysBelow(parameter, catalogue, type);
    const Json before = spelledOut(parameter, written);
    Json keys = Json::object({{"type", type}});
    for (const auto& [key, value] : before.items()) {
        if (table && table->find(key)) {
            keys[key] = value;
        }
    }
    return shortened(parameter, catalogue, std::move(keys));
}

Json chosen(const Parameter& parameter, const Catalogue& catalogue, const Json& written, const Json& value) {
    if (value.is_null()) {
        return value;
    }
    switch (parameter.type) {
    case Type::Behaviour:
        return retyped(parameter, catalogue, written, value);
    case Type::Object:
        return value == thereByDefault(parameter) ? Json() : value;
    case Type::Flag:
    case Type::Choice:
        return value == fallbackOf(parameter) ? Json() : value;
    default:
        // A typed value stays even if it is the usual default: tracks, for one, bring defaults of their own.
        return value;
    }
}

void changeEntry(const ParameterTable& table, const Catalogue& catalogue, Json& object,
                 std::span<const std::string> path, const Json& value) {
    const std::string& key = path.front();
    const Parameter parameter = table.find(key) ? *table.find(key) : undeclared(key);
    Json result = valueIn(object, key);
    if (path.size() == 1) {
        result = chosen(parameter, catalogue, result, value);
    } else if (const ParameterTable* below = keysBelow(parameter, catalogue, result)) {
        Json keys = spelledOut(parameter, result);
        changeEntry(*below, catalogue, keys, path.subspan(1), value);
        result = shortened(parameter, catalogue, std::move(keys));
    }
    if (result.is_null()) {
        object.erase(key);
    } else {
        object[key] = std::move(result);
    }
}

} // namespace

std::string dotted(const KeyPath& path) {
    return fmt::format("{}", fmt::join(path, "."));
}

const Json& valueIn(const Json& object, const std::string& key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

const Json& valueAt(const Json& object, const KeyPath& path) {
    const Json* value = &object;
    for (const std::string& key : path) {
        value = &valueIn(*value, key);
    }
    return *value;
}

std::vector<FormEntry> entriesOf(const ParameterTable& table, const Catalogue& catalogue, const Json& written,
                                 const Json& resolved) {
    EntryLister lister{catalogue};
    lister.listTable(table, {}, written, resolved);
    return std::move(lister.entries);
}

Json withEntry(const ParameterTable& table, const Catalogue& catalogue, Json written, const KeyPath& path,
               const Json& value) {
    if (!written.is_object()) {
        written = Json::object();
    }
    changeEntry(table, catalogue, written, path, value);
    return written;
}

} // namespace antenna::gui
