#pragma once

#include "core/scenario/scenario.hpp"

#include <optional>

namespace antenna::gui {

/// The network, one group, or every group of a section.
struct Tunable {
    std::string name;
    /// Nothing for the network, and for every group.
    std::optional<std::size_t> group;

    bool isNetwork() const { return name == "network"; }
    /// How its paths begin in a `set` event: "network.", "flocks.2." or "flocks.*.".
    std::string prefix() const;
    /// Its keys in a document. The first group speaks for all.
    const Json& in(const Json& document) const;
};

/// How many of the scenario's events have happened by the end of `tick`.
std::size_t eventsDue(const Scenario& scenario, Tick tick);

/// Its keys in `document`, the scenario's written or resolved one, with the `set` events up to `tick`
/// applied.
Json tunedAt(const Scenario& scenario, const Json& document, const Tunable& tunable, Tick tick);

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
