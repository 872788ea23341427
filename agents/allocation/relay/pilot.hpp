#pragma once

#include "agents/allocation/relay/search_map.hpp"
#include "agents/allocation/relay/tuning.hpp"
#include "core/base/declaration.hpp"

namespace antenna::relay {

struct PilotSettings {
    double horizon = 2.5;
    double replan = 0.3;
    double explore = 0.023;
    int neighbours = 20;
    double standoff = 0;

    void declare(Declaration& keys) {
        keys.add("horizon", horizon,
                 "How far ahead it plans, in crossings: the time that it takes to travel its sense_radius.")
            .between(0.1, 20);
        keys.add("replan", replan,
                 "Crossings between plans while nothing changes. Fewer cost more time and cover better.")
            .between(0, 10);
        keys.add("explore", explore, "The worth of searching unseen ground, beside 1 for completing a team.")
            .between(0, 1);
        keys.add("neighbours", neighbours,
                 "It keeps this many of the nearest targets in mind, and as many team-mates, or 4 K if that "
                 "is more.")
            .atLeast(1);
        keys.add("standoff", standoff, "It keeps this far from the target that it watches.")
            .in(Dimension::Length)
            .atLeast(0);
    }
};

/// Plans one follower's route from a knowledge, however that was come by, and flies it.
class Pilot {
public:
    const Plan& plan() const { return plan_; }

    /// Call first on each tick.
    void locate(const Situation& now) {
        plan_.describe(now.self, now.abilities, now.tick);
        plan_.onMap = now.findsWays();
        settling_ = now.abilities.sensor.anonymous ? tuning::settling : 0;
    }
    /// The more that has changed since its last plan, the sooner.
    bool dueToPlan(const Knowledge& knowledge, const World& world) const;
    void replan(const PilotSettings& settings, const Knowledge& knowledge, const World& world,
                Random& random);
    /// This tick's move and facing, which also go into the plan.
    Decision steer(const PilotSettings& settings, const Knowledge& knowledge, AgentId named,
                   const Abilities& abilities, const World& world);

private:
    Plan plan_;
    /// On a map, the way that the plan's route stands for.
    Way course_;
    SearchMap searched_;
    Tick due_ = 0;
    Tick settling_ = 0;
    /// What the plan took for granted: the targets, by rising id, and the team-mates who share its own.
    std::vector<std::pair<AgentId, Fix>> assumed_;
    std::ptrdiff_t partners_ = 0;
    /// The target that needs it at once, which it may not see yet.
    AgentId watched_ = nobody;
};

} // namespace antenna::relay
