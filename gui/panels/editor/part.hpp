#pragma once

#include "core/base/declaration.hpp"
#include "core/base/error.hpp"
#include "core/base/names.hpp"
#include "core/scenario/scenario.hpp"
#include "gui/widgets/forms/entries.hpp"

#include <nlohmann/json.hpp>

#include <optional>
#include <vector>

namespace antenna::gui {

/// One line of a scenario's outline: the top level, the world, the network, a list, or an item of a list.
struct Part {
    KeyPath path;
    std::optional<std::size_t> index;

    static Part obstacles(std::optional<std::size_t> index = {}) { return {{"world", "obstacles"}, index}; }
    static Part events(std::optional<std::size_t> index = {}) { return {{"events"}, index}; }

    friend bool operator==(const Part&, const Part&) = default;
    /// As errors give it: "followers.2".
    std::string name() const;
    /// Null if the document has no such part.
    const Json& in(const Json& document) const;
};

/// The keys of which an event has one.
std::vector<Parameter> eventActions(const Catalogue& catalogue);
/// The keys of a part's form. A list has none.
ParameterTable keysOf(const Part& part, const Catalogue& catalogue, const Json& document);
/// As in "24 × blacklist", "circle 100, 100, 30" and "tick 500: remove F3".
std::string summaryOf(const Part& item, const Catalogue& catalogue, const Json& document);
/// The paths of the problems that lie in a part, relative to it.
std::vector<std::string> faultsIn(const Part& part, const std::vector<Problem>& problems);

/// The document with a part replaced. An item one past the end of its list is added to it.
Json withPart(Json document, const Part& part, const Json& value);
/// The document without an item. A list or object that becomes empty goes too.
Json withoutItem(Json document, const Part& item, const Catalogue& catalogue);

class Document;

/// An event on the shown tick that does `action`, with a likely value for the user to change.
Json newEvent(const Parameter& action, const Document& document);

/// A scenario in which some agents share their groups with no others.
struct SetApart {
    Json written;
    std::vector<Part> groups;
};

/// Every agent keeps its name, start and random draws. A group of recorded tracks cannot be split, and is
/// taken whole; an agent that arrives in mid-run has no group, and is left out. Throws InputError.
SetApart withAgentsApart(Scenario scenario, const Names& names, const std::vector<AgentId>& agents);

/// The document with a key changed in each of the groups that has it, as `model` has.
Json withEntryInEach(Json written, const std::vector<Part>& groups, const Part& model,
                     const Catalogue& catalogue, const KeyPath& path, const Json& value);

} // namespace antenna::gui
