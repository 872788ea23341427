#pragma once

#include "core/engine/simulation.hpp"
#include "core/experiment/manifest.hpp"
#include "core/experiment/results.hpp"
#include "core/scenario/pack.hpp"

namespace antenna {

/// A plan and the scenario that it varies, with every combination checked. Threads may share one.
class Experiment {
public:
    /// Throws InputError for the first combination that is not a sound scenario, or in which one varied
    /// value undoes another.
    Experiment(Scenario base, SweepPlan plan);

    const Scenario& base() const { return base_; }
    const SweepPlan& plan() const { return plan_; }
    /// Those of the combinations that the base scenario does not have, each once, and the events that
    /// override a varied value.
    const std::vector<Problem>& warnings() const { return warnings_; }
    /// `controller` is an outside controller's command, or empty.
    Manifest manifest(Shard shard = {}, const std::string& controller = {}) const;

    /// It has the files of every combination.
    const Packer& packer() const { return packer_; }

    Scenario scenarioOf(std::size_t combination) const { return base_.with(overridesOf(combination)); }
    Overrides overridesOf(std::size_t combination) const;
    /// A run that fails says so in its result. Nothing if `stop` cut it short.
    std::optional<RunResult> run(RunKey key, const Resources& resources = {},
                                 const std::function<bool()>& stop = {}) const;

private:
    Scenario checked(std::size_t combination) const;

    Scenario base_;
    SweepPlan plan_;
    std::vector<Problem> warnings_;
    std::string digest_;
    Packer packer_;
};

} // namespace antenna
