#pragma once

#include "agents/allocation/relay/knowledge.hpp"

namespace antenna::relay {

/// A follower's talk. News is worth as much as it corrects what team-mates predict, and bytes have a price
/// that rises as the follower runs short of them. It speaks when a message is worth its price.
class Gossip {
public:
    /// Merges the inbox into the knowledge, and notes what its neighbours have presumably missed.
    void listen(Knowledge& knowledge, const Plan& own, const Situation& now);
    /// `rate` is the most bytes a tick that it means to spend, on average.
    void speak(Knowledge& knowledge, const Plan& own, double rate, Situation& now);

    /// How long the last message took.
    Tick delay() const { return delay_; }

private:
    /// Earns this tick's bytes, and returns the worth that one must buy.
    double priceOfAByte(double rate, const Radio& radio);

    std::optional<Plan> announced_;
    double savings_ = 0;
    /// The share of its rate that a busy channel leaves it.
    double pace_ = 1;
    Tick delay_ = 0;
};

} // namespace antenna::relay
