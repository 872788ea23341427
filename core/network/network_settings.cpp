#include "core/network/network_settings.hpp"

#include "core/base/text.hpp"
#include "core/strategy/message.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

void reviewChannel(const ChannelSettings& channel, const Review& review) {
    constexpr SlotTime mostSlots = 1'000'000'000;
    const ChannelTiming timing{channel};
    if (timing.tick() < 1) {
        review.error("slot", fmt::format("is longer than a tick, which lasts {:g} s (tick_seconds)",
                                         timing.tickSeconds()));
    } else if (timing.tick() > mostSlots) {
        review.error("slot", "is so short that a tick would pass the limit of " + counted(mostSlots, "slot"));
    }
    if (const double shortest = timing.frameSeconds(Message::headerBytes); shortest > channel.lifetime) {
        review.error("bitrate",
                     fmt::format("is so low that an empty message, with its overhead and preamble, takes "
                                 "{:.3g} s, which is more than the lifetime of {:g} s",
                                 shortest, channel.lifetime));
    }
    if (channel.lifetime > timing.tickSeconds() * limits::messageDelay) {
        review.error("lifetime", "must be at most the limit of " + counted(limits::messageDelay, "tick"));
    }
}

} // namespace

void FadingSettings::declare(Declaration& keys) {
    keys.add("exponent", exponent, "Of path loss with distance.").between(1, 10);
    keys.add("shadowing", shadowing, "The standard deviation of a link's luck, in dB.").between(0, 30);
    keys.add("coherence", coherence, "Ticks for which a pair of agents keeps its luck.")
        .in(Dimension::Time)
        .atLeast(1);
    keys.add("wall_loss", wallLoss, "dB for each time that the straight line enters an obstacle.")
        .between(0, 1000);
}

void ChannelSettings::declare(Declaration& keys) {
    // docs/radio.md says where these figures come from.
    static const std::array<ChannelSettings, 4> radios{{{},
                                                        {.slot = 13e-6, .preamble = 40e-6},
                                                        {.bitrate = 250e3,
                                                         .slot = 320e-6,
                                                         .preamble = 192e-6,
                                                         .overhead = 11,
                                                         .mtu = 116,
                                                         .quietSlots = 1,
                                                         .window = 8},
                                                        {.bitrate = 1e6,
                                                         .slot = 20e-6,
                                                         .preamble = 192e-6,
                                                         .overhead = 43,
                                                         .mtu = 250,
                                                         .quietSlots = 3,
                                                         .window = 32}}};
    std::size_t type = 0;
    keys.choice("type", type, {"802.11a", "802.11p", "802.15.4", "esp-now"},
                "The radio whose figures are the defaults. Its name alone will do for the channel.");
    *this = radios[type];
    const auto add = [&]<class Number>(const char* name, Number& field, const char* help) -> Parameter& {
        std::optional<Number> given;
        Parameter& parameter = keys.add(name, given, fmt::format("{} Default: the type's.", help));
        field = given.value_or(field);
        return parameter;
    };
    add("bitrate", bitrate, "Bits a second.").in(Dimension::Bitrate).above(0).atMost(1e12);
    add("slot", slot, "The unit of waiting, in seconds.").in(Dimension::Seconds).above(0);
    add("preamble", preamble, "Seconds at the start of each frame.").in(Dimension::Seconds).atLeast(0);
    add("overhead", overhead, "Bytes added to each frame, beyond the message's own.")
        .in(Dimension::Bytes)
        .atLeast(0);
    keys.add("lifetime", lifetime, "Seconds that a message may wait for the channel.")
        .in(Dimension::Seconds)
        .above(0);
    keys.add("tick_seconds", tickSeconds, "Another place for the scenario's own `tick_seconds`.")
        .in(Dimension::Seconds)
        .above(0);
}

NetworkSettings NetworkSettings::from(const Json& checked, double tickSeconds) {
    auto network = settingsFrom<NetworkSettings>(checked);
    if (network.channel && !network.channel->tickSeconds) {
        network.channel->tickSeconds = tickSeconds;
    }
    return network;
}

void NetworkSettings::declare(Declaration& keys) {
    keys.add("latency", latency, "Ticks from sending a message to reading it.")
        .in(Dimension::Time)
        .between(1, limits::messageDelay);
    keys.add("jitter", jitter, "Each copy is late by up to this many ticks more.")
        .in(Dimension::Time)
        .between(0, limits::messageDelay);
    keys.add("loss", loss, "The chance that a copy in range is dropped.").between(0, 1);
    keys.add("burst", burst, "The mean ticks of a link's outage. Default: each copy is lost on its own.")
        .in(Dimension::Time)
        .atLeast(1);
    keys.add("budget", budget, "Bytes a tick that each sender earns. Default: no limit.")
        .in(Dimension::ByteRate)
        .atLeast(0);
    keys.add("budget_depth", budgetDepth,
             "The most bytes that a sender saves up. Default: 1,500, or budget if more.")
        .in(Dimension::Bytes)
        .atLeast(0);
    keys.add("mtu", mtu, "The largest message, with its header. Default: the channel's, or no limit.")
        .in(Dimension::Bytes)
        .atLeast(Message::headerBytes);
    keys.object("fading", fading, "Links weaken with distance and walls, and have good or bad luck.");
    keys.object("channel", channel, "Everyone shares the air, so messages queue and collide.")
        .shortFor("type");
}

void NetworkSettings::review(const Review& review) const {
    if (latency + jitter > limits::messageDelay) {
        review.error("", "latency + jitter must be at most the limit of " +
                             counted(limits::messageDelay, "tick"));
    }
    // Between two outages a link is up for a tick at least.
    if (burst && loss < 1 && *burst * (1 - loss) < loss - 1e-9) {
        review.error(
            "burst",
            fmt::format("is too short for a loss of {:g}: outages must last at least {:.4g} ticks on average",
                        loss, loss / (1 - loss)));
    }
    if (budgetDepth && !budget) {
        review.warn("budget_depth",
                    R"(does nothing without a "budget"; to limit the size of a message, set "mtu")");
    }
    if (channel) {
        reviewChannel(*channel, review.inside("channel"));
    }
}

} // namespace antenna
