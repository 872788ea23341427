#pragma once

#include "core/base/types.hpp"
#include "core/space/vec2.hpp"

#include <optional>

namespace antenna {

using GroupId = std::uint32_t;

/// An agent's true state at the start of a tick.
struct Body {
    Vec2 position;
    /// Its move over the last tick; on its first, its starting velocity.
    Vec2 velocity;
    /// The direction of its last move that was not zero, as a unit vector.
    Vec2 heading{1, 0};
    /// Where its view cone points, as a unit vector.
    Vec2 facing{1, 0};
    AgentId id = nobody;
    GroupId group = 0;
    /// Counts within its kind, and keys its random streams.
    std::uint32_t number = 0;
    /// The target that it named last.
    AgentId following = nobody;
    Kind kind = Kind::Target;
    /// An inactive agent moves, but is neither sensed nor counted.
    bool active = true;
    /// See Arrival::detour.
    std::int8_t detour = 0;
    /// Whether an obstacle took more than half of its last move's progress.
    bool heldUp = false;
};

/// How an agent heads for a point: sliding along whatever it meets, or by the shortest way round.
enum class Navigation : std::uint8_t { Straight, Shortest };

/// What the engine allows the agents of a group.
struct Abilities {
    double speed = 0;
    double senseRadius = 0;
    double senseAngle = 360;
    double commRadius = 0;
    double maxTurn = 180;
    /// The most by which a move can differ from the last.
    std::optional<double> maxAcceleration = std::nullopt;
    Navigation navigation = Navigation::Straight;
};

} // namespace antenna
