#pragma once

#include "core/engine/neighbourhood.hpp"

namespace antenna {

class Sensor;

/// The targets that each follower sees on this tick. Both its strategy and the metrics need them, so
/// they are found once, beforehand.
class TargetsInSight {
public:
    void find(const WorldState& state, bool anyTargets, std::span<Sensor> sensors, Workers& workers);

    std::span<const Slot> of(std::size_t follower) const {
        const Slot* found = shares_[follower / Workers::chunkSize].targets.data();
        return {found + (follower % Workers::chunkSize == 0 ? 0 : ends_[follower - 1]),
                found + ends_[follower]};
    }

private:
    struct alignas(64) Share {
        std::vector<Slot> targets;
    };

    /// One for each chunk of the table. ends_ is by slot, and counts within the chunk's share.
    std::vector<Share> shares_;
    std::vector<std::uint32_t> ends_;
};

/// Works out what agents see: within the radius and the view cone, active, and not hidden by an
/// obstacle. There is one for each thread.
class alignas(64) Sensor {
public:
    Sensor(const WorldState& state, Neighbourhood& neighbourhood, const TargetsInSight& inSight)
        : state_(&state), neighbourhood_(&neighbourhood), inSight_(&inSight) {}

    /// The slots of one kind that are truly in view, in no order to rely on. They hold until the next call.
    std::span<const Slot> look(const Body& seer, Kind kind);

    /// See Senses.
    std::span<const Observation> targets(const Body& seer) { return observe(seer, 0, 1, targets_); }
    std::span<const Observation> followers(const Body& seer) { return observe(seer, 1, 2, followers_); }
    std::span<const Observation> everyone(const Body& seer) {
        return observe(seer, 0, state_->info().kinds.size(), everyone_);
    }

private:
    std::size_t slotOf(const Body& body) const {
        return static_cast<std::size_t>(&body - &state_->bodies()[0]);
    }
    std::span<Slot> inRange(const Body& seer, Kind kind, double radius);
    /// Observes the kinds from `first` up to `end`.
    std::span<const Observation> observe(const Body& seer, std::size_t first, std::size_t end,
                                         std::vector<Observation>& seen);
    void spoil(std::vector<Observation>& seen, const Body& seer, const SensorFigures& errors) const;

    const WorldState* state_;
    Neighbourhood* neighbourhood_;
    const TargetsInSight* inSight_;
    std::vector<Slot> scratch_ = std::vector<Slot>(bitsInRow);
    std::vector<Observation> targets_;
    std::vector<Observation> followers_;
    std::vector<Observation> everyone_;
};

} // namespace antenna
