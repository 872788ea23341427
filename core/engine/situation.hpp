#pragma once

#include "core/base/random.hpp"
#include "core/engine/body.hpp"
#include "core/network/radio.hpp"
#include "core/space/world.hpp"

namespace antenna {

/// All that sensing tells of another agent.
struct Observation {
    AgentId id = nobody;
    Kind kind = Kind::Target;
    Vec2 position;
    Vec2 velocity;
    /// Of a target, the followers that it needs.
    int k = 0;
};

class Sensor;

/// What an agent sees on this tick, by rising id. A sensor may err, but looking twice gives one answer.
/// That holds until the same function is called again.
class Senses {
public:
    Senses(Sensor& sensor, const Body& owner) : sensor_(&sensor), owner_(&owner) {}

    std::span<const Observation> targets() const;
    std::span<const Observation> followers() const;
    std::span<const Observation> everyone() const;

private:
    Sensor* sensor_;
    const Body* owner_;
};

/// What a strategy answers.
struct Decision {
    /// Capped at the agent's speed.
    Vec2 move;
    /// The direction to turn toward. If zero, the way it moves.
    Vec2 face;
    AgentId follow = nobody;
    /// Whether `move` is the offset of a point to head for, near or far, as the group's `navigation` says.
    bool navigate = false;
};

/// All that a strategy is given on one tick.
struct Situation {
    Tick tick;
    const Body& self;
    const Abilities& abilities;
    const World& world;
    Senses senses;
    Inbox inbox;
    Radio radio;
    Random random;
    /// Of a target, the followers that it needs.
    int k = 0;

    Vec2 offsetTo(Vec2 point) const { return world.offset(self.position, point); }
    /// Whether the world has obstacles, and its group goes round them by the shortest way.
    bool findsWays() const {
        return abilities.navigation == Navigation::Shortest && !world.obstacles().empty();
    }
    Decision headFor(Vec2 point, AgentId follow = nobody) const {
        return {.move = offsetTo(point), .face = {}, .follow = follow, .navigate = true};
    }
};

} // namespace antenna
