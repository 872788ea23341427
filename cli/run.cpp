#include "cli/run.hpp"

#include "cli/commands.hpp"
#include "cli/controller_options.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/scenario_options.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna::cli {
namespace {

void sayWhereTheTicksAre(const RunFiles& files) {
    for (const std::filesystem::path& place : files.placesOfTicks()) {
        fmt::print(stderr, "The ticks so far are in {}\n", place.string());
    }
}

ExitStatus runScenario(const Arguments& arguments, const Catalogue& given) {
    const Resources resources = resourcesFrom(arguments);
    RunFileOptions asked = filesAskedFor(arguments);
    const bool printsTable = asked.messages == "-" || asked.positions == "-" || asked.series == "-";
    if (printsTable && arguments.has("--json")) {
        throw InputError("--json and a table named \"-\" cannot both go to standard output");
    }
    std::optional<Interruption> interruption;
    const auto stop = [&] { return interruption && interruption->requested(); };
    const Catalogue catalogue = catalogueForRunning(arguments, given, stop);
    const Scenario scenario = openScenario(arguments, catalogue);
    warnOfIdleController(arguments, 1, [&](std::size_t /*index*/) { return Scenario(scenario); });
    Run run(scenario, resources);

    interruption.emplace();
    Progress progress("tick", static_cast<std::uint64_t>(scenario.settings().ticks));
    asked.waiting = [&, saidAt = Tick{-1}]() mutable {
        if (std::exchange(saidAt, run.ticks()) != run.ticks()) {
            progress.clear();
            fmt::print(stderr, "Waiting for another program to finish reading {}; close its query.\n",
                       asked.recording->string());
        }
        return !stop();
    };
    const RunFiles files(asked, scenario);
    try {
        play(run, files.observers(), [&] {
            progress.update(static_cast<std::uint64_t>(run.ticks()));
            return stop();
        });
    } catch (const std::exception& failure) {
        progress.clear();
        sayWhereTheTicksAre(files);
        if (!stop()) {
            throw;
        }
        fmt::print(stderr, "{}\n", failure.what());
        return Interrupted;
    }
    progress.clear();

    for (const std::string& warning : run.warnings()) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    if (!run.done()) {
        fmt::print(stderr, "Interrupted after {} of {} ticks.\n", run.ticks(), scenario.settings().ticks);
        sayWhereTheTicksAre(files);
    }
    if (arguments.has("--json")) {
        printNotes(scenario);
        print(prettyJson(run.result()));
    } else if (printsTable) {
        fmt::print(stderr, "{}", readableReport(scenario, run.result()));
    } else {
        print(readableReport(scenario, run.result()));
    }
    return run.done() ? Done : Interrupted;
}

} // namespace

RunFileOptions filesAskedFor(const Arguments& arguments) {
    return {.messages = arguments.text("--messages"),
            .positions = arguments.text("--positions"),
            .series = arguments.text("--series"),
            .recording = arguments.text("--record"),
            .force = arguments.has("--force"),
            .controller = arguments.text("--controller").value_or("")};
}

Command runCommand() {
    const std::vector<Option> options{
        {"--json", "", "Print the result as one JSON object"},
        {"--messages", "FILE", "Write a CSV row for each message and recipient; - is standard output"},
        {"--positions", "FILE", "Write a CSV row for each agent and tick"},
        {"--series", "FILE", "Write a CSV row of metrics for each tick"},
        {"--force", "", "Let those three replace a file that Antenna did not write"},
        {"--record", "FILE", "Record the run for antenna-gui, `log`, `explain` and SQL"}};
    return {"run", "Run a scenario and report its coverage and messages",
            scenarioOptions(singleRunOptions(resourceOptions(controllerOptions(options)))), runScenario};
}

} // namespace antenna::cli
