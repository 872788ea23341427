#pragma once

#include "cli/command.hpp"
#include "core/engine/simulation.hpp"
#include "core/scenario/scenario.hpp"

// The options of the commands that take a scenario.
namespace antenna::cli {

/// SCENARIO, --set and --ticks, followed by `more`.
std::vector<Option> scenarioOptions(std::vector<Option> more);
/// --seed and --strategy, for the commands that deal with a single run, followed by `more`.
std::vector<Option> singleRunOptions(std::vector<Option> more);
/// --threads and --max-memory, followed by `more`.
std::vector<Option> resourceOptions(std::vector<Option> more);

/// What --strategy, --set, --seed and --ticks change.
Overrides overridesFrom(const Arguments& arguments);
/// Opens the scenario with whichever of those options were given, and prints its warnings.
Scenario openScenario(const Arguments& arguments, const Catalogue& catalogue);
/// Says on standard error what was read from track files.
void printNotes(const Scenario& scenario);
Resources resourcesFrom(const Arguments& arguments);

} // namespace antenna::cli
