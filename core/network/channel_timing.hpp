#pragma once

#include "core/network/network_settings.hpp"

#include <algorithm>
#include <cmath>

namespace antenna {

/// A number of the channel's time slots.
using SlotTime = std::int64_t;

/// A channel's settings in whole slots. The margins keep a quotient that should be whole from missing by a
/// rounding.
struct ChannelTiming {
    const ChannelSettings& settings;

    SlotTime tick() const { return whole(settings.tickSeconds / settings.slot + 1e-9); }
    SlotTime lifetime() const { return whole(settings.lifetime / settings.slot + 1e-9); }
    double frameSeconds(std::size_t bytes) const {
        return settings.preamble + 8 * (static_cast<double>(bytes) + settings.overhead) / settings.bitrate;
    }
    SlotTime frame(std::size_t bytes) const {
        return std::max<SlotTime>(1, whole(std::ceil(frameSeconds(bytes) / settings.slot - 1e-9)));
    }

private:
    static SlotTime whole(double slots) { return static_cast<SlotTime>(std::min(slots, 1e18)); }
};

} // namespace antenna
