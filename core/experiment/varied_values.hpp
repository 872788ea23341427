#pragma once

#include "core/experiment/experiment.hpp"

// Whether the values that label an experiment's rows are those that ran, and made a difference.
namespace antenna {

/// Throws InputError if one axis undoes a value of another.
void requireEveryValueToRun(const Experiment& experiment);

/// Fills in each axis's `notFor`. A key that none of the varied strategies has is left to be refused.
void leaveOutKeysThatStrategiesLack(SweepPlan& plan, const Catalogue& catalogue);

/// For each axis, the first event of one combination's scenario that sets its key anew.
std::vector<Problem> eventsOverriding(const SweepPlan& plan, const Scenario& scenario);

/// The axes whose values all gave the same runs, seed by seed.
std::vector<Problem> axesWithoutEffect(const Results& results);

} // namespace antenna
