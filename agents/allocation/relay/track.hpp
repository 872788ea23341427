#pragma once

#include "core/robot/filter.hpp"
#include "core/strategy/situation.hpp"

namespace antenna::relay {

/// For so many ticks running, a target in view may well go unreported. A tracker fills such gaps itself.
Tick patienceOf(const SensorFigures& sensor);

struct MapPaths;

/// The best estimate of a target, as of its newest known sighting.
struct Track : FilteredFix {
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

    /// Takes a tracker's estimate as it is, and learns how much the target turns.
    void take(const Observation& seen, const FilteredFix& estimate, const World& world);
    /// Takes a sighting through the filter, and learns how much the target turns.
    void see(const Observation& seen, Tick tick, const SensorFigures& sensor, const World& world);
    /// Takes the newer estimate and the better founded twist.
    void merge(const Track& heard, const SensorFigures& sensor);

private:
    /// False if the sighting is too far from what it expected.
    bool filter(const Observation& seen, Tick tick, const SensorFigures& sensor, const World& world);
    void note(const Observation& seen, const World& world);
    void learnTwist(const World& world);

    /// How many sightings the speed rests on.
    int speedsSeen_ = 0;
    /// The estimate from which the next turn is measured.
    std::optional<Fix> beforeTurn_;
};

} // namespace antenna::relay
