#pragma once

#include "agents/forager/forager_settings.hpp"
#include "agents/swarm/nearby.hpp"
#include "core/base/random.hpp"

namespace antenna {

/// Feelers and sniffs go ahead, to the left and to the right, in that order.
inline constexpr std::array<double, 3> sides{0, 1, -1};

/// What one forager remembers, and what it sensed on this tick.
struct Blackboard {
    bool laden = false;
    bool goingToFood = false;
    /// The way that it is turning to get clear: 1 for left, -1 for right, or 0.
    double avoiding = 0;
    /// Piles that it has eaten from and still smells.
    std::vector<AgentId> ignored;
    Tick sinceHomeOrPickup = 0;
    Tick sinceFed = 0;

    /// The way that it faced as it sensed.
    Vec2 forward;
    Nearby pile;
    double feelerReach = 0;
    std::array<bool, 3> touching{};
};

/// The trails round one home. Either may be missing.
struct Trails {
    std::optional<Pheromone> toFood;
    std::optional<Pheromone> toHome;
};

/// One ant's tick, as the leaves of its tree see it and change it.
struct ForagerTick {
    const ForagerSettings& settings;
    const World& world;
    const Trails& trails;
    Vec2 position;
    Blackboard& board;
    Random random;

    /// In degrees, to the left.
    double turn = 0;
    bool moves = false;

    void turnBy(double degrees) { turn = std::clamp(turn + degrees, -settings.maxTurn, settings.maxTurn); }
    void turnToward(Vec2 offset) { turnBy(angleBetween(board.forward, offset) - turn); }
    Vec2 toHome() const { return world.offset(position, *settings.home); }

    /// Sets the blackboard's feelers.
    void feel();
};

} // namespace antenna
