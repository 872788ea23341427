#pragma once

#include "cli/command.hpp"
#include "core/base/function_ref.hpp"
#include "core/scenario/scenario.hpp"

// The options of the commands that can start an outside controller.
namespace antenna::cli {

/// --controller and --controller-timeout, followed by `more`.
std::vector<Option> controllerOptions(std::vector<Option> more);

/// The catalogue in which `external` is the controller given or, with none, is refused.
Catalogue catalogueForRunning(const Arguments& arguments, const Catalogue& catalogue,
                              std::function<bool()> interrupted);

inline constexpr const char* idleControllerWarning =
    "warning: --controller: it will not be started, as no follower's strategy is \"external\"; "
    "set that in the scenario or on the command line";

/// Warns if a controller was given and none of the scenarios has a follower for it.
void warnOfIdleController(const Arguments& arguments, std::size_t scenarios,
                          FunctionRef<Scenario(std::size_t)> scenarioAt);

} // namespace antenna::cli
