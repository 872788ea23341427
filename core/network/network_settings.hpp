#pragma once

#include "core/base/declaration.hpp"
#include "core/strategy/behaviour.hpp"

#include <algorithm>
#include <cmath>

namespace antenna {

struct FadingSettings {
    double exponent = 3;
    /// These two are in dB.
    double shadowing = 4;
    double wallLoss = 0;
    int coherence = 10;

    void declare(Declaration& keys);
};

/// The defaults are 802.11a's. Times are in seconds.
struct ChannelSettings {
    double bitrate = 6e6;
    double slot = 9e-6;
    double preamble = 20e-6;
    int overhead = 20;
    int mtu = 2304;
    /// The slots for which a sender must have heard nothing, and how many counts it draws one from.
    int quietSlots = 4;
    int window = 16;
    double lifetime = 0.5;
    std::optional<double> tickSeconds = std::nullopt;

    void declare(Declaration& keys);
};

struct NetworkSettings {
    int latency = 1;
    int jitter = 0;
    double loss = 0;
    std::optional<double> burst = std::nullopt;
    std::optional<double> budget = std::nullopt;
    std::optional<double> budgetDepth = std::nullopt;
    std::optional<FadingSettings> fading = std::nullopt;
    std::optional<ChannelSettings> channel = std::nullopt;
    std::optional<int> mtu = std::nullopt;

    /// `tickSeconds` is the scenario's.
    static NetworkSettings from(const Json& checked, double tickSeconds);
    /// The most that an allowance can grow to.
    double deepestAllowance() const {
        constexpr double usual = 1500;
        return budget ? budgetDepth.value_or(std::max(usual, *budget)) : HUGE_VAL;
    }
    /// With its header.
    double largestMessage() const { return mtu ? *mtu : channel ? channel->mtu : HUGE_VAL; }

    void declare(Declaration& keys);
    void review(const Review& review) const;
};

/// A number of the channel's time slots.
using SlotTime = std::int64_t;

/// A channel's settings in whole slots. The margins keep a quotient that should be whole from missing by a
/// rounding.
struct ChannelTiming {
    const ChannelSettings& settings;

    double tickSeconds() const { return settings.tickSeconds.value_or(usualTickSeconds); }
    SlotTime tick() const { return whole(tickSeconds() / settings.slot + 1e-9); }
    SlotTime lifetime() const { return whole(settings.lifetime / settings.slot + 1e-9); }
    double frameSeconds(std::size_t bytes) const {
        return settings.preamble + 8 * (static_cast<double>(bytes) + settings.overhead) / settings.bitrate;
    }
    SlotTime frame(std::size_t bytes) const {
        return std::max<SlotTime>(1, whole(std::ceil(frameSeconds(bytes) / settings.slot - 1e-9)));
    }

private:
    static SlotTime whole(double count) { return static_cast<SlotTime>(std::min(count, 1e18)); }
};

} // namespace antenna
