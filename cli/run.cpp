#include "agents/external/external.hpp"
#include "cli/commands.hpp"
#include "cli/report.hpp"
#include "node/rehearsal.hpp"

#include <cstdio>

namespace antenna::cli {
namespace {

/// Its report says what was read.
struct ReportingTerminal final : Terminal {
    void opened(const Scenario& /*scenario*/) override {}
};

ExitStatus runOnce(const Arguments& arguments, const Catalogue& given) {
    ReportingTerminal terminal;
    const RunRequest request{requestFrom(arguments, terminal), arguments.text("--messages"),
                             arguments.text("--positions"),    arguments.text("--series"),
                             arguments.text("--record"),       arguments.has("--force"),
                             arguments.text("--detections"),   arguments.text("--estimates")};
    const bool printsTable = request.messages == "-" || request.positions == "-" || request.series == "-" ||
                             request.detections == "-" || request.estimates == "-";
    if (printsTable && arguments.has("--json")) {
        throw InputError("--json and a table named \"-\" cannot both go to standard output");
    }
    const Catalogue catalogue = withController(given, request.controller);
    const auto rehearsal =
        arguments.has("--nodes") ? std::make_unique<node::Rehearsal>(request, catalogue) : nullptr;
    const auto [scenario, result, done] =
        playRun(request, rehearsal ? rehearsal->catalogue() : catalogue, terminal);
    if (arguments.has("--json")) {
        terminal.Terminal::opened(scenario);
        print(prettyJson(result));
    } else if (printsTable) {
        std::fputs(readableReport(scenario, result).c_str(), stderr);
    } else {
        print(readableReport(scenario, result));
    }
    return done ? Done : Interrupted;
}

ExitStatus check(const Arguments& arguments, const Catalogue& catalogue) {
    Terminal terminal;
    print(prettyJson(
        openScenario(requestFrom(arguments, terminal), catalogue, terminal).resolvedDocument().json));
    return Done;
}

} // namespace

Command runCommand() {
    const std::vector<Option> options{
        {"--json", "", "Print the result as one JSON object"},
        {"--messages", "FILE", "Write a CSV row for each message and recipient; - is standard output"},
        {"--positions", "FILE", "Write a CSV row for each agent and tick"},
        {"--series", "FILE", "Write a CSV row of metrics for each tick"},
        {"--detections", "FILE", "Write a CSV row for each point of an anonymous sensor"},
        {"--estimates", "FILE", "Write a CSV row for each estimate of a target that is made from them"},
        {"--force", "", "Let those five replace a file that Antenna did not write"},
        {"--nodes", "", "Rehearse: each follower is a process, and its messages are datagrams on loopback"},
        {"--record", "FILE", "Record the run for antenna-gui, `log`, `explain` and SQL"}};
    return {{"run", "Run a scenario and report its coverage and messages",
             joined({scenarioOptions(), singleRunOptions(), runningOptions(), options})},
            runOnce};
}

Command checkCommand() {
    return {{"check", "Check a scenario, and print it with every default filled in",
             joined({scenarioOptions(), singleRunOptions()})},
            check};
}

} // namespace antenna::cli
