#pragma once

#include "agents/allocation/relay/plan.hpp"
#include "agents/allocation/relay/track.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna::relay {

/// What one follower knows of the targets and team-mates nearest to it, each by rising id.
struct Knowledge {
    std::vector<Track> tracks;
    std::vector<Plan> mates;

    /// These add a blank one, whose id is `nobody`, if there is none. It must be filled in before the next
    /// call.
    Track& trackFor(AgentId id);
    Plan& mateFor(AgentId id);

    /// Drops what was already old on that tick. The targets' `memory` is in crossings.
    void forget(Tick tick, double memory, double crossing);
    /// This bound is what keeps a follower's work and messages from growing with the team.
    void keepNearest(int most, const Plan& own, const World& world);
    /// Null if there is none.
    const Track* track(AgentId id) const;
};

/// How wrong, in sense radii, one who knows only `old` is about the target's near future.
float surprise(const std::optional<Fix>& old, const Track& track, const Plan& own, const World& world);

/// Gives the route, the forecasts, and a reason for each target in the knowledge.
void giveAccount(const Plan& own, const Knowledge& knowledge, const Telling& telling, Account& account);

} // namespace antenna::relay
