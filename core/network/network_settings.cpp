#include "core/network/network_settings.hpp"

namespace antenna {

void FadingSettings::declare(Declaration& keys) {
    keys.add("exponent", exponent, "Of path loss with distance.").between(1, 10);
    keys.add("shadowing", shadowing, "The standard deviation of a link's luck, in dB.").between(0, 30);
    keys.add("coherence", coherence, "Ticks for which a pair of agents keeps its luck.").atLeast(1);
    keys.add("wall_loss", wallLoss, "dB for each time that the straight line enters an obstacle.")
        .between(0, 1000);
}

void ChannelSettings::declare(Declaration& keys) {
    keys.add("tick_seconds", tickSeconds, "How long a tick is.").above(0);
    keys.add("bitrate", bitrate, "Bits a second.").above(0).atMost(1e12);
    keys.add("slot", slot, "The unit of waiting, in seconds.").above(0);
    keys.add("preamble", preamble, "Seconds at the start of each frame.").atLeast(0);
    keys.add("overhead", overhead, "Bytes added to each frame, beyond the message's own.").atLeast(0);
    keys.add("lifetime", lifetime, "Seconds that a message may wait for the channel.").above(0);
}

void NetworkSettings::declare(Declaration& keys) {
    keys.add("latency", latency, "Ticks from sending a message to reading it.")
        .between(1, limits::messageDelay);
    keys.add("jitter", jitter, "Each copy is late by up to this many ticks more.")
        .between(0, limits::messageDelay);
    keys.add("loss", loss, "The chance that a copy in range is dropped.").between(0, 1);
    keys.add("burst", burst, "The mean ticks of a link's outage. Default: each copy is lost on its own.")
        .atLeast(1);
    keys.add("budget", budget, "Bytes a tick that each sender earns. Default: no limit.").atLeast(0);
    keys.add("budget_depth", budgetDepth,
             "The most bytes that a sender saves up. Default: 1,500, or budget if more.")
        .atLeast(0);
    keys.object("fading", fading, "Links weaken with distance and walls, and have good or bad luck.");
    keys.object("channel", channel, "Everyone shares the air, so messages queue and collide.");
}

} // namespace antenna
