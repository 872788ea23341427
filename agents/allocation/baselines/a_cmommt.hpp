#pragma once

#include "agents/allocation/baselines/reports.hpp"
#include "agents/allocation/steering.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna::baselines {

/// Parker's A-CMOMMT: a follower moves along the sum of its targets' pulls and its team-mates' pushes.
class ACmommt {
public:
    struct Settings {
        double d1 = 0.15;
        double d2 = 0.3;
        double d3 = 1;
        double prediction = 1.15;
        double r1 = 0.5;
        double r2 = 0.75;
        double sharedWeight = 0.25;
        Cadence cadence{.memory = 2};
        double standoff = 0;
        Idle idle = Idle::Wander;

        void declare(Declaration& keys);
        void review(const Review& review) const;
        /// From -1 to 1, at a distance in sense radii.
        double pull(double distance) const;
        double push(double distance) const;
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    struct Tracked {
        AgentId id = nobody;
        Vec2 position;
        Vec2 velocity;
        int k = 0;
        Tick stamp = 0;
        /// How many team-mates see it, and how many of those are nearer to it.
        int watchers = 0;
        int nearer = 0;
        double pull = 0;
    };

    void track(const Settings& settings, const Situation& now);
    const Tracked* choose(const Situation& now) const;

    Reports reports_;
    std::vector<Tracked> tracked_;
    Vec2 force_;
    AgentId named_ = nobody;
};

} // namespace antenna::baselines
