#pragma once

#include "core/scenario/scenario.hpp"

#include <optional>

namespace antenna::gui {

/// Something that a click in the world can do to a run: add one agent, or cause a model's event there.
struct Poke {
    /// A section's or an event's.
    std::string name;
    /// The group that the new agent is like, if the section has any.
    std::optional<std::size_t> group;
    std::string caption;
    std::string help;

    friend bool operator==(const Poke&, const Poke&) = default;
    /// The event for a click at `position` that takes effect on `tick`, without the tick.
    Json event(const Scenario& scenario, Tick tick, const Json& position) const;
};

/// One for each different kind of group in the scenario, an obstacle, each point-valued event, and each
/// unused section.
std::vector<Poke> pokesFor(const Scenario& scenario);

} // namespace antenna::gui
