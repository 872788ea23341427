#pragma once

#include "agents/allocation/blacklist/world_map.hpp"
#include "core/scenario/behaviour.hpp"

namespace antenna {

/// The target's half of BlackList. docs/rules.md numbers its rules.
class BlacklistTarget {
public:
    struct Settings {
        int memory = 10;
        int lease = 0;

        void declare(Declaration& keys);
    };

    Decision decide(const Settings& settings, Situation& situation);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    struct Place {
        AgentId follower;
        /// When its last `following` was read, and when it was sent.
        Tick heard;
        Tick asked;
    };

    void observe(const Settings& settings, const Situation& situation);
    void endLeases(const Settings& settings, Tick tick);
    void answer(const Message& request, Situation& situation);

    WorldMap map_;
    std::vector<Place> roster_;
    /// Those refused on this tick, for the account alone.
    std::vector<AgentId> refused_;
};

Behaviour blacklistTarget();
Behaviour silentTarget();

} // namespace antenna
