#pragma once

#include "agents/allocation/relay/gossip.hpp"
#include "agents/allocation/relay/pilot.hpp"
#include "core/engine/team.hpp"

namespace antenna::relay {

/// The protocol: gossip sightings and plans, plan round the plans of others, and agree on names.
class Follower {
public:
    struct Settings : PilotSettings {
        double memory = 4;
        double talk = 100;

        void declare(Declaration& keys) {
            PilotSettings::declare(keys);
            keys.add("memory", memory, "Crossings until it forgets a target that no one has seen.")
                .atLeast(0);
            keys.add("talk", talk,
                     "The most bytes a tick that it sends, on average. A budget or a busy channel lowers "
                     "that.")
                .atLeast(0);
        }
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    Picture picture_;
    Pilot pilot_;
    SensorModel sensor_;
    Gossip gossip_;
};

} // namespace antenna::relay
