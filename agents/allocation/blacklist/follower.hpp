#pragma once

#include "agents/allocation/blacklist/map_merger.hpp"
#include "agents/allocation/steering.hpp"
#include "core/scenario/behaviour.hpp"

namespace antenna {

/// The follower's half of BlackList (José M. Vidal, 2000). docs/rules.md numbers its rules.
class BlacklistFollower {
public:
    enum class Share { Targets, Everything };

    struct Settings {
        int memory = 10;
        int blacklistTicks = 30;
        int followingInterval = 5;
        int tellInterval = 1;
        double avoidRadius = 50;
        double standoff = 0;
        Idle idle = Idle::Wander;
        Share share = Share::Targets;

        void declare(Declaration& keys);
        void review(const Review& review) const;
    };

    Decision decide(const Settings& settings, Situation& situation);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    struct Refusal {
        AgentId target;
        Tick tick;
        MessageId message;
    };

    /// The last change of target, for the account alone.
    struct Change {
        enum class Cause : std::uint8_t { None, Found, Nearer, Refused, Forgotten };
        Cause cause = Cause::None;
        AgentId from = nobody;
        Tick tick = -1;
    };

    static void observe(const Settings& settings, const Situation& situation, MapMerger& map);
    void readInbox(const Situation& situation, MapMerger& map);
    MapEntries forget(const Settings& settings, Tick tick, MapMerger& map);
    void tell(const Settings& settings, Situation& situation, MapEntries entries);
    const MapEntry* choose(const Settings& settings, Situation& situation);
    Decision move(const Settings& settings, Situation& situation, const MapEntry* target) const;

    /// The nearest mapped target that is, or is not, blacklisted; the lower id on a tie.
    const MapEntry* nearestTarget(const Situation& situation, bool blacklisted) const;
    /// The same by the shortest way, given the nearest in a straight line, which it is if there is no way to
    /// any.
    const MapEntry* nearestByWay(const Situation& situation, const MapEntry& straight) const;
    void noteChange(AgentId choice, Tick tick);

    WorldMap map_;
    std::vector<Refusal> blacklist_;
    AgentId target_ = nobody;
    Tick lastFollowing_ = 0;
    Change change_;
};

Behaviour blacklistFollower();

} // namespace antenna
