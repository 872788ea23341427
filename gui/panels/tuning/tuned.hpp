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

} // namespace antenna::gui
