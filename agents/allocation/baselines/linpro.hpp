#pragma once

#include "agents/allocation/baselines/reports.hpp"

namespace antenna::baselines {

/// FF-LinPro (Pianini, Pettinari, Casadei and Esterle, 2022): each follower solves the assignment for
/// its own neighbourhood and does its own part, and the rest explore down a force field.
class LinPro {
public:
    struct Settings {
        double standoff = 0;
        bool eager = false;
        Cadence cadence{.memory = 2};

        void declare(Declaration& keys) {
            keys.add("standoff", standoff,
                     "It keeps this far from its target, and its view is centred there.")
                .atLeast(0);
            cadence.declare(keys, "Ticks for which a silent neighbour's last report stands.");
            keys.add("eager", eager,
                     "Unlike the original, it assigns afresh on every tick, and reports where its view will "
                     "be next.");
        }
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    /// The neighbours and this follower are numbered together, by rising id.
    const Reports::Neighbour& neighbourAt(std::size_t member) const {
        return reports_.neighbours()[member - (member > self_ ? 1 : 0)];
    }
    void reassign(Vec2 ownCentre, bool always, const Situation& now);
    Decision watch(int target, double standoff, const Situation& now) const;
    Decision explore(const Situation& now);

    Reports reports_;
    std::size_t self_ = 0;
    std::vector<int> targetOf_;
    /// The neighbours, and then the targets.
    std::vector<AgentId> assignedAmong_;
    Vec2 goal_;
};

} // namespace antenna::baselines
