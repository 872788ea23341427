#pragma once

#include "cli/terminal.hpp"
#include "core/jobs/options.hpp"

namespace antenna::cli {

struct Command : Usage {
    std::function<ExitStatus(const Arguments&, const Catalogue&)> run;
};

Command runCommand();
Command sweepCommand();
Command mergeCommand();
Command compareCommand();
Command checkCommand();
Command listCommand();
Command schemaCommand();
Command logCommand();
Command explainCommand();
Command pageCommand();
Command verifyCommand();
Command packCommand();
Command nodeCommand();
Command assembleCommand();

/// SCENARIO, --set and --ticks.
std::vector<Option> scenarioOptions();
/// --threads, --max-memory and the controller's options.
std::vector<Option> runningOptions();
/// What they ask for. A controller is asked for accounts only if they are recorded.
ScenarioRequest requestFrom(const Arguments& arguments, Terminal& terminal);

} // namespace antenna::cli
