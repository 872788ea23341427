#include "cli/controller_options.hpp"

#include "agents/external/external.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

namespace antenna::cli {

std::vector<Option> controllerOptions(std::vector<Option> more) {
    more.insert(more.begin(),
                {{.name = "--controller",
                  .value = "COMMAND",
                  .help = "A program that decides for the followers whose strategy is \"external\""},
                 {.name = "--controller-timeout",
                  .value = "SECONDS",
                  .help = "How long it may take over one tick (default: 10)"}});
    return more;
}

Catalogue catalogueForRunning(const Arguments& arguments, const Catalogue& catalogue,
                              std::function<bool()> interrupted) {
    if (!arguments.has("--controller")) {
        return withoutController(catalogue);
    }
    Controller controller{.command = *arguments.text("--controller"),
                          .accounts = arguments.has("--record"),
                          .giveUp = std::move(interrupted)};
    if (const auto text = arguments.text("--controller-timeout")) {
        // withController refuses what is not a sound number of seconds.
        controller.timeout = parseNumber(*text).value_or(0);
    }
    return withController(catalogue, controller);
}

void warnOfIdleController(const Arguments& arguments, std::size_t scenarios,
                          FunctionRef<Scenario(std::size_t)> scenarioAt) {
    if (!arguments.has("--controller")) {
        return;
    }
    for (std::size_t index = 0; index < scenarios; ++index) {
        if (needsController(scenarioAt(index))) {
            return;
        }
    }
    fmt::print(stderr, "{}\n", idleControllerWarning);
}

} // namespace antenna::cli
