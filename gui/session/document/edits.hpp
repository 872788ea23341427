#pragma once

#include "core/base/names.hpp"
#include "core/scenario/scenario.hpp"
#include "core/scenario/section.hpp"

#include <nlohmann/json.hpp>

// Changes to the groups of a scenario as written. Events name groups by place and agents by number, so these
// keep the events pointing at the same ones.

namespace antenna::gui {

/// A group's `count` as written; 1 if that is missing or no count.
std::uint64_t countOf(const Json& group);

/// One more agent like those of `group`, which may be empty.
Json oneLike(const Section& section, const Json& group);

/// The document with one group replaced by several that inherit its `set` events.
Json withGroupSplit(Json written, const Section& section, std::size_t index, const std::vector<Json>& parts);

/// The document with one more group, which comes before those that events add.
Json withGroupAdded(Json written, const Section& section, const Json& group);

/// The document without a group, and without the events that concern it alone.
Json withoutGroup(Json written, const Section& section, std::size_t index);

// Changes to one agent of a scenario that leave every other agent's name, start and random draws as they are.

/// The written group that an agent comes from.
struct Origin {
    const Section* section = nullptr;
    std::size_t group = 0;
    /// The group's agents have the ids from `first` on.
    AgentId first = 0;
    std::uint32_t count = 0;
};

/// Nothing for an agent that is born or added in mid-run.
std::optional<Origin> originOf(const Scenario& scenario, AgentId agent);

/// A document in which an agent has a group to itself.
struct Parted {
    Json written;
    std::size_t group = 0;
};

/// Splits the agent's group round it. Throws InputError if it has no group that can be split.
Parted withAgentAlone(const Scenario& scenario, const Names& names, AgentId agent);

/// The document in which the agent starts at `position`. One of a counted group becomes a group of its own,
/// between those before it and those after. Throws InputError if its start is not the document's to say.
Json withAgentAt(const Scenario& scenario, const Names& names, AgentId agent, const Json& position);

/// The document without the agent. Its group shrinks if that disturbs no other agent; else an event removes
/// it, on tick 0 or, if it arrives in mid-run, on `shown`.
Json withoutAgent(const Scenario& scenario, const Names& names, AgentId agent, Tick shown);

} // namespace antenna::gui
