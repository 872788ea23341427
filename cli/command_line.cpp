#include "cli/command_line.hpp"

#include "agents/catalogue.hpp"
#include "cli/commands.hpp"

namespace antenna {

std::vector<Option> cli::scenarioOptions() {
    return {{"SCENARIO", "",
             std::string("A file, or a built-in scenario's name (default: ") + defaultScenario + ")"},
            setOption(),
            {"--ticks", "N", "Run this many ticks"}};
}

std::vector<Option> cli::runningOptions() {
    return joined({{{"--threads", "N", "Use at most this many threads (default: every core)"},
                    {"--max-memory", "SIZE",
                     "Stop a run before it uses more, as in 500M or 4G (default: most of the job's)"}},
                   controllerOptions()});
}

ScenarioRequest cli::requestFrom(const Arguments& arguments, Terminal& terminal) {
    ScenarioRequest request =
        scenarioRequestFrom(arguments, arguments.text("SCENARIO").value_or(defaultScenario));
    if (request.controller) {
        request.controller->accounts = arguments.has("--record");
        request.controller->giveUp = [&terminal] { return terminal.stopped(); };
    }
    return request;
}

int runCommandLine(int argc, char** argv, const Catalogue& catalogue) {
    using namespace cli;
    return exitStatusOf([&] {
        const std::vector commands{runCommand(),     sweepCommand(),   mergeCommand(),  compareCommand(),
                                   checkCommand(),   listCommand(),    schemaCommand(), logCommand(),
                                   explainCommand(), pageCommand(),    verifyCommand(), packCommand(),
                                   nodeCommand(),    assembleCommand()};
        const Invocation invocation =
            parseCommandLine(argc, argv, std::vector<Usage>(commands.begin(), commands.end()));
        print(invocation.answer);
        return invocation.command ? commands[*invocation.command].run(invocation.arguments, catalogue) : Done;
    });
}

} // namespace antenna
