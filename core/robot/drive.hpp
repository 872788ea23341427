#pragma once

#include "core/strategy/situation.hpp"

// What lies between a strategy and the motors: avoidance, wheels and inertia. It needs no engine.
namespace antenna {

/// Another disc, as a robot's short-range sensors find it.
struct NearDisc {
    /// `nobody` for a point of something unknown.
    AgentId id = nobody;
    /// A follower does its share of the avoiding. A target does none.
    Kind kind = Kind::Follower;
    Vec2 offset;
    Vec2 velocity;
    double radius = 0;
};

/// One tick's motion: a turn to `heading`, and then a straight move.
struct Step {
    Vec2 move;
    Vec2 heading{1, 0};
    /// The disc that took more than half of its progress, if one did.
    AgentId givesWayTo = nobody;
    /// See Body.
    std::int8_t detour = 0;
    bool heldUp = false;
    /// Whether its wheels took more than half.
    bool turning = false;
};

/// Steers one agent on one tick. `world` is that for its radius. The discs are targets first, and then
/// followers by rising id.
Step steer(const Decision& decision, const Body& body, const Abilities& abilities, const World& world,
           std::span<const NearDisc> discs);

/// The gaps within which steer() needs to know of a follower, and of a target of this speed and radius.
double followerRange(const Body& body, const Abilities& abilities);
double targetRange(const Abilities& abilities, double speed, double radius);

/// The share of a move that keeps clear of walls, and within its own half of each gap to a follower.
double safeShare(Vec2 move, const Body& body, const Abilities& abilities, const World& world,
                 std::span<const NearDisc> discs);

/// Makes the step, and turns the view toward `face`, or else the way that it moves.
void take(const Step& step, Vec2 face, Body& body, const Abilities& abilities, const World& world);

/// The nearest to a wished move that the body's acceleration allows.
inline Vec2 attainable(Vec2 move, const Body& body, const Abilities& abilities) {
    return abilities.maxAcceleration ? body.velocity + capped(capped(move, abilities.speed) - body.velocity,
                                                              *abilities.maxAcceleration)
                                     : move;
}

/// Where a step along the shortest way ends, if it is no longer than lets the body take the bends ahead.
Vec2 nextOnWay(Vec2 goal, const Body& body, const Abilities& abilities, const World& world);

} // namespace antenna
