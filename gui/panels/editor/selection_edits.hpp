#pragma once

#include "core/base/names.hpp"
#include "core/scenario/scenario.hpp"
#include "gui/panels/editor/part.hpp"

#include <nlohmann/json.hpp>

#include <vector>

namespace antenna::gui {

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
