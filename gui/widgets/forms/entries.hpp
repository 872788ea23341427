#pragma once

#include "core/base/declaration.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
class Catalogue;
}

namespace antenna::gui {

/// The keys that lead from an object to one of its values.
using KeyPath = std::vector<std::string>;

/// As in "strategy.memory".
std::string dotted(const KeyPath& path);
/// An object's value for a key. Null if it has none, or is no object.
const Json& valueIn(const Json& object, const std::string& key);
const Json& valueAt(const Json& object, const KeyPath& path);

/// One line of a form. A behaviour's value is the name of its type, and an object's is whether it is there;
/// their own keys are the entries that follow.
struct FormEntry {
    KeyPath path;
    /// A behaviour has its family's names as `choices`.
    Parameter parameter;
    /// Null if the key is left out.
    Json written;
    /// What holds while the key is left out. Null if nothing does.
    Json fallback;
    /// It stands for the keys that an open table does not have yet. Its path is that of the table.
    bool newKey = false;

    bool hasKeys() const {
        return parameter.type == Parameter::Type::Object || parameter.type == Parameter::Type::Behaviour;
    }
    const Json& value() const { return written.is_null() ? fallback : written; }
};

/// The entries of an object as it is written, which need not be valid. `resolved` may be null; it supplies
/// the defaults that depend on the rest of the scenario.
std::vector<FormEntry> entriesOf(const ParameterTable& table, const Catalogue& catalogue, const Json& written,
                                 const Json& resolved = {});

/// The object with one entry changed, or left out if `value` is null. Nothing else is spelt out: what
/// becomes empty goes, and a type without keys stays a bare name.
Json withEntry(const ParameterTable& table, const Catalogue& catalogue, Json written, const KeyPath& path,
               const Json& value);

} // namespace antenna::gui
