#include "core/scenario/reading/network_review.hpp"

#include "core/base/text.hpp"
#include "core/network/channel_timing.hpp"
#include "core/network/message.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

void reviewChannel(const ChannelSettings& channel, const Review& review) {
    constexpr SlotTime mostSlots = 1'000'000'000;
    const ChannelTiming timing{channel};
    if (timing.tick() < 1) {
        review.error("slot", fmt::format("is longer than a tick, which lasts {:g} s (tick_seconds)",
                                         channel.tickSeconds));
    } else if (timing.tick() > mostSlots) {
        review.error("slot", "is so short that a tick would pass the limit of " + counted(mostSlots, "slot"));
    }
    if (const double shortest = timing.frameSeconds(Message::headerBytes); shortest > channel.lifetime) {
        review.error("bitrate",
                     fmt::format("is so low that an empty message, with its overhead and preamble, takes "
                                 "{:.3g} s, which is more than the lifetime of {:g} s",
                                 shortest, channel.lifetime));
    }
    if (channel.lifetime > channel.tickSeconds * limits::messageDelay) {
        review.error("lifetime", "must be at most the limit of " + counted(limits::messageDelay, "tick"));
    }
}

} // namespace

void reviewNetworkKeys(const Review& review) {
    const NetworkSettings& network = review.network;
    if (network.latency + network.jitter > limits::messageDelay) {
        review.error("", "latency + jitter must be at most the limit of " +
                             counted(limits::messageDelay, "tick"));
    }
    // Between two outages a link is up for a tick at least.
    if (network.burst && network.loss < 1 && *network.burst * (1 - network.loss) < network.loss - 1e-9) {
        review.error(
            "burst",
            fmt::format("is too short for a loss of {:g}: outages must last at least {:.4g} ticks on average",
                        network.loss, network.loss / (1 - network.loss)));
    }
    if (network.channel) {
        reviewChannel(*network.channel, review.inside("channel"));
    }
}

} // namespace antenna
