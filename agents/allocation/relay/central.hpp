#pragma once

#include "agents/allocation/relay/matching.hpp"
#include "agents/allocation/relay/pilot.hpp"
#include "core/engine/population.hpp"

namespace antenna::relay {

/// The yardstick: relay's planner, given every target's true state and every plan as soon as it is
/// made, with one matching for the whole team.
class Central final : public Population {
public:
    using Settings = PilotSettings;

    void configure(std::size_t row, const Json& settings) override { setRow(rows_, row, settings); }
    void admit(std::size_t /*row*/, Body& /*body*/, Entrance& /*entrance*/) override {
        agents_.emplace_back();
    }
    void rearrange(std::span<const std::uint32_t> order) override { reorder(agents_, order); }
    void decide(Turn& turn) override;
    void account(std::size_t member, const WorldState& state, Account& account) const override;

private:
    struct Agent {
        Pilot pilot;
        Picture picture;
        std::vector<AgentId> seen;
    };

    void trackTargets(Turn& turn);
    void match();
    void paint(Agent& agent, const Settings& settings, Turn& turn);

    std::vector<Settings> rows_;
    std::vector<Agent> agents_;
    /// By id.
    std::vector<Track> tracks_;
    /// By slot; null for an agent of another strategy.
    std::vector<const Plan*> plans_;
    Matching matching_;
    std::vector<std::pair<AgentId, std::size_t>> sightings_;
    std::vector<Slot> near_;
    /// Shared, so that no follower keeps room for more than its nearest.
    Picture inReach_;
    std::vector<Slot> scratch_;
};

} // namespace antenna::relay
