#pragma once

#include "agents/allocation/baselines/reports.hpp"
#include "agents/allocation/steering.hpp"

namespace antenna::baselines {

/// The best known bid for one of a target's K places.
struct Bid {
    AgentId target = nobody;
    int place = 0;
    AgentId bidder = nobody;
    Tick stamp = 0;
    double value = 0;

    auto lot() const { return std::pair(target, place); }
    /// A bidder's newer bid replaces its older one. Otherwise the higher wins, or the lower id.
    bool beats(const Bid& other) const {
        return bidder == other.bidder ? stamp > other.stamp
               : value != other.value ? value > other.value
                                      : bidder < other.bidder;
    }
};

/// What a bidder knows.
struct Bids {
    static const MessageType type;

    /// By rising target, and then place.
    std::vector<Bid> bids;
    std::vector<Sighted> targets;

    /// All of it, or else the newest that fits a message.
    void broadcast(Situation& now) const;
    /// False for bytes that are no such message.
    bool read(const Message& message, const World& world);
};

} // namespace antenna::baselines
