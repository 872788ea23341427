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

/// The consensus-based auction of Choi, Brunet and How, with K places at each target.
class Auction {
public:
    struct Settings {
        Cadence cadence{.memory = 10};
        double standoff = 0;
        Idle idle = Idle::Wander;

        void declare(Declaration& keys) {
            cadence.declare(keys, "Ticks until a bid or a sighting expires, unless it is renewed.");
            keys.add("standoff", standoff, "The distance that it keeps from its target.").atLeast(0);
            declareIdle(keys, idle);
        }
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    void learn(const Settings& settings, const Situation& now);
    void merge(const Bid& bid);
    std::span<const Bid> bidsFor(AgentId target) const;
    /// Its bid for the cheapest of the target's places, if that would win.
    std::optional<Bid> offer(const Sighted& target, const Situation& now) const;
    void renewOrBid(const Situation& now);
    /// All that it knows, or else the newest that fits a message.
    void broadcast(Situation& now) const;

    /// By rising target, and then place.
    std::vector<Bid> bids_;
    std::vector<Sighted> targets_;
    std::optional<Bid> held_;
};

} // namespace antenna::baselines
