#pragma once

#include "core/engine/neighbourhood.hpp"
#include "core/engine/sensor.hpp"

namespace antenna {

/// The measuring phase: writes into the frame who follows, senses and covers whom, from the true state.
class CoveragePass {
public:
    void take(Frame& frame, const Turn& turn, const TargetsInSight& inSight);
    /// Of all followers' ticks so far, those on which an obstacle held them up.
    double heldUpShare() const { return static_cast<double>(heldUp_) / static_cast<double>(followerTicks_); }

private:
    struct alignas(64) Share {
        std::vector<Sighting> sightings;
        std::vector<Cover> covers;
        double followerDistance = 0;
        std::uint64_t digest = 0;
        std::uint64_t heldUp = 0;
    };

    static void takeShare(Frame& frame, const Turn& turn, const Chunk& chunk, const TargetsInSight& inSight,
                          Share& share);

    /// One for each chunk of the table.
    std::vector<Share> shares_;
    /// By target id, its place in the frame's covers.
    std::vector<std::uint32_t> coverOf_;
    std::uint64_t heldUp_ = 0;
    std::uint64_t followerTicks_ = 0;
};

} // namespace antenna
