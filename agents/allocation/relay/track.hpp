#pragma once

#include "core/base/function_ref.hpp"
#include "core/strategy/situation.hpp"

namespace antenna::relay {

/// The usual size of a squared error, unmoved by the odd bounce: the mean of the medians of small batches.
class UsualError {
public:
    void add(double squared);
    double value() const { return value_; }

private:
    std::array<float, 7> batch_{};
    std::size_t filled_ = 0;
    int batches_ = 0;
    double value_ = 0;
};

/// What a follower has learned of its own sensor. It starts by trusting it.
class SensorModel {
public:
    /// Give it each tick's reports. `surelyInView` says where a target could not have been out of sight.
    void learn(std::span<const Observation> reports, const World& world,
               FunctionRef<bool(Vec2)> surelyInView);

    /// Variances, on each axis.
    double placeNoise() const { return placeNoise_; }
    double velocityNoise() const { return velocityNoise_; }
    /// For so many ticks running, a target in view may well go unreported.
    Tick patience() const { return patience_; }

private:
    std::vector<Observation> last_;
    UsualError step_;
    UsualError speed_;
    double placeNoise_ = 0;
    double velocityNoise_ = 0;
    double expected_ = 0;
    double missed_ = 0;
    Tick patience_ = 0;
};

/// Where a target was on one tick, and how it moved.
struct Fix {
    Vec2 position;
    Vec2 velocity;
    Tick stamp = 0;

    /// Where it is if it has not turned.
    Vec2 positionAt(Tick tick, const World& world) const {
        return tick == stamp ? position : world.inside(position + velocity * (tick - stamp));
    }
};

struct MapPaths;

/// The best estimate of a target, as of its newest known sighting.
struct Track : Fix {
    AgentId id = nobody;
    int k = 0;
    /// The variance of its turns, in square radians a tick. The first guess is eight degrees a tick.
    float twist = 0.02F;
    /// How many turns that figure rests on.
    std::uint32_t turnsSeen = 0;
    /// A bit for each forecast path on which someone would have seen it since.
    std::uint32_t ruledOut = 0;
    /// Its paths, for a follower that finds its way among obstacles. Else they are those of a random walk.
    std::shared_ptr<const MapPaths> ways;
    /// When this follower last saw it itself.
    std::optional<Tick> seenAt;

    /// The newest fix that has been on the air nearby, and the worth of passing that on to those who missed
    /// it.
    std::optional<Fix> said;
    float unshared = 0;

    /// Takes a sighting through a Kalman filter, and learns how much the target turns.
    void see(const Observation& seen, Tick tick, const SensorModel& sensor, const World& world);
    /// Takes the newer estimate and the better founded twist.
    void merge(const Track& heard, const SensorModel& sensor);

private:
    /// False if the sighting is too far from what it expected.
    bool filter(const Observation& seen, Tick tick, const SensorModel& sensor, const World& world);
    void learnTwist(const World& world);

    /// The estimate's variances on each axis, and their covariance.
    double placeDoubt_ = 0;
    double velocityDoubt_ = 0;
    double bothDoubt_ = 0;
    /// How many sightings the speed rests on.
    int speedsSeen_ = 0;
    /// The estimate from which the next turn is measured.
    std::optional<Fix> beforeTurn_;
};

} // namespace antenna::relay
