#pragma once

#include "core/scenario/catalogue.hpp"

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

} // namespace antenna::gui
