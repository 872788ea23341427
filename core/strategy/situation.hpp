#pragma once

#include "core/base/random.hpp"
#include "core/base/types.hpp"
#include "core/space/vec2.hpp"
#include "core/space/world.hpp"
#include "core/strategy/message.hpp"

#include <optional>

namespace antenna {

using GroupId = std::uint32_t;

/// An agent's true state at the start of a tick.
struct Body {
    Vec2 position;
    /// Its move over the last tick; on its first, its starting velocity.
    Vec2 velocity;
    /// The direction of its last move that was not zero, or of its wheels, as a unit vector.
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
    /// What is left of its battery, from 1 to 0.
    float charge = 1;
};

/// How an agent heads for a point: sliding along whatever it meets, or by the shortest way round.
enum class Navigation : std::uint8_t { Straight, Shortest };

/// Whether it moves any way, or turns and then goes straight ahead.
enum class Drive : std::uint8_t { Holonomic, Differential };

/// What turns nameless points into targets: tracks whose ids team-mates agree on; tracks of its own; nothing;
/// tracks that the strategy's talk brings to agree; or whatever another process has.
enum class Tracking : std::uint8_t { Shared, Local, None, SharedByStrategy, Elsewhere };

/// A sensor's data sheet.
struct SensorFigures {
    /// Standard deviations, on each axis.
    double noise = 0;
    double velocityNoise = 0;
    /// The chance that an agent in view is not reported.
    double miss = 0;
    /// Whether it gives targets as bare points, and how many points of nothing it adds on a tick.
    bool anonymous = false;
    Tracking tracking = Tracking::Shared;
    double falseAlarms = 0;
    /// Of the agent's idea of its own place: the standard deviation on each axis, and the correlation time.
    double ownError = 0;
    double ownErrorTicks = 100;

    bool errs() const { return noise > 0 || velocityNoise > 0 || miss > 0; }
    /// Whether a strategy is given more than noisy copies of the truth.
    bool misleads() const { return anonymous || ownError > 0; }
};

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
    Drive drive = Drive::Holonomic;
    /// Of a differential drive, in degrees a tick.
    double maxYawRate = 180;
    /// 0 for a point.
    double radius = 0;
    SensorFigures sensor = {};

    bool findsWays(const World& world) const {
        return navigation == Navigation::Shortest && !world.obstacles().empty();
    }
};

/// All that sensing tells of another agent.
struct Observation {
    AgentId id = nobody;
    Kind kind = Kind::Target;
    Vec2 position;
    Vec2 velocity;
    /// Of a target, the followers that it needs.
    int k = 0;
};

/// What an agent sees on this tick, by rising id. A sensor may err, but looking twice gives one answer.
/// That holds until the same function is called again.
class Senses {
public:
    virtual ~Senses() = default;

    virtual std::span<const Observation> targets() const = 0;
    virtual std::span<const Observation> followers() const = 0;
    virtual std::span<const Observation> everyone() const = 0;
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

    /// Calls visit(name, field) for each. Controllers and Python strategies give them under these names.
    void forEachField(const auto& visit) {
        visit("move", move);
        visit("face", face);
        visit("follow", follow);
        visit("navigate", navigate);
    }
};

class Perception;

/// Numbers that strategies report, each under its name.
using Measures = std::vector<std::pair<std::string, double>>;

/// All that a strategy is given on one tick.
struct Situation {
    Tick tick;
    const Body& self;
    const Abilities& abilities;
    const World& world;
    const Senses& senses;
    Inbox inbox;
    Radio& radio;
    Random random;
    /// Of a target, the followers that it needs; of a follower, the scenario's K.
    int k = 0;
    /// Null unless its sensor is anonymous. See core/robot/perception.hpp.
    Perception* perception = nullptr;
    /// Null where no one gathers them.
    Measures* measures = nullptr;

    /// The mean of all that is reported under a name, from the warm-up on, is a metric of the run.
    void measure(std::string_view name, double value) const {
        if (measures != nullptr) {
            measures->emplace_back(name, value);
        }
    }

    Vec2 offsetTo(Vec2 point) const { return world.offset(self.position, point); }
    /// Whether the world has obstacles, and its group goes round them by the shortest way.
    bool findsWays() const { return abilities.findsWays(world); }
    Decision headFor(Vec2 point, AgentId follow = nobody) const {
        return {.move = offsetTo(point), .face = {}, .follow = follow, .navigate = true};
    }
};

/// A full-speed move that first turns by a uniform angle of up to `turn` degrees either way.
inline Vec2 randomStep(Situation& situation, double turn) {
    return rotated(situation.self.heading, situation.random.uniform(-turn, turn)) * situation.abilities.speed;
}

} // namespace antenna
