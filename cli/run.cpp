#include "agents/external/external.hpp"
#include "cli/commands.hpp"
#include "cli/controller_options.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "cli/report.hpp"
#include "cli/scenario_options.hpp"
#include "core/record/csv_outputs.hpp"
#include "core/record/file/recorder.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna::cli {
namespace {

namespace fs = std::filesystem;

struct Output {
    Option option;
    std::function<std::unique_ptr<Observer>(const fs::path&, const Scenario&)> open;
};

template <class Csv>
std::unique_ptr<Observer> openCsv(const fs::path& path, const Scenario& /*scenario*/) {
    return std::make_unique<Csv>(path);
}

/// If the run fails, it says where the ticks so far have gone.
class TellingRecorder final : public Recorder {
public:
    using Recorder::Recorder;
    ~TellingRecorder() override {
        if (std::uncaught_exceptions() > 0 && holdsTicks()) {
            std::fprintf(stderr, "The ticks recorded so far are in %s\n", draftPath().c_str());
        }
    }
};

std::unique_ptr<Observer> openRecorder(const fs::path& path, const Scenario& scenario) {
    return std::make_unique<TellingRecorder>(path, scenario);
}

std::vector<Output> outputs() {
    return {
        {{"--messages", "FILE", "Write a CSV row for each message and recipient"}, openCsv<MessagesCsv>},
        {{"--positions", "FILE", "Write a CSV row for each agent and tick"}, openCsv<PositionsCsv>},
        {{"--series", "FILE", "Write a CSV row of metrics for each tick"}, openCsv<SeriesCsv>},
        // Last, so that it replaces an earlier recording only if nothing else has failed.
        {{"--record", "FILE", "Record the run for antenna-gui, `log`, `explain` and SQL"}, openRecorder},
    };
}

/// Refuses, before any is opened and so emptied, an output that is also an input or another output, or has no
/// folder.
void checkOutputPaths(const Arguments& arguments, const Scenario& scenario) {
    std::vector<std::pair<fs::path, std::string>> taken{{scenario.source().file, "the scenario"}};
    for (const fs::path& file : scenario.trackFiles()) {
        taken.emplace_back(file, "a track file");
    }
    for (const Output& output : outputs()) {
        const auto path = arguments.text(output.option.name);
        std::error_code ignored;
        if (!path || fs::is_other(*path, ignored)) {
            continue;
        }
        const fs::path whole = fs::weakly_canonical(fs::current_path() / *path, ignored);
        const auto refuse = [&](const std::string& why) {
            throw InputError(Problem{.source = output.option.name, .text = *path + ": " + why});
        };
        if (fs::is_directory(whole, ignored) || !fs::is_directory(whole.parent_path(), ignored)) {
            refuse(fs::is_directory(whole, ignored) ? "is a folder; name a file"
                                                    : "its folder does not exist");
        }
        for (const auto& [other, role] : taken) {
            if (other == whole || fs::equivalent(other, whole, ignored)) {
                refuse("would overwrite " + role);
            }
        }
        taken.emplace_back(whole, "the file of " + output.option.name);
    }
}

ExitStatus runScenario(const Arguments& arguments, const Catalogue& given) {
    const Resources resources = resourcesFrom(arguments);
    std::optional<Interruption> interruption;
    const auto stop = [&] { return interruption && interruption->requested(); };
    const Catalogue catalogue = catalogueForRunning(arguments, given, stop);
    const Scenario scenario = openScenario(arguments, catalogue);
    warnOfIdleController(arguments, 1, [&](std::size_t /*index*/) { return Scenario(scenario); });
    checkOutputPaths(arguments, scenario);
    Run run(scenario, resources);

    interruption.emplace();
    std::vector<std::unique_ptr<Observer>> opened;
    std::vector<Observer*> observers;
    for (const Output& output : outputs()) {
        if (const auto path = arguments.text(output.option.name)) {
            observers.push_back(opened.emplace_back(output.open(*path, scenario)).get());
        }
    }
    Progress progress("tick", static_cast<std::uint64_t>(scenario.settings().ticks));
    try {
        play(run, observers, [&] {
            progress.update(static_cast<std::uint64_t>(run.ticks()));
            return stop();
        });
    } catch (const ControllerFailure& failure) {
        progress.clear();
        fmt::print(stderr, "{}\n", failure.what());
        return stop() ? Interrupted : Failed;
    }
    progress.clear();

    for (const std::string& warning : run.warnings()) {
        fmt::print(stderr, "warning: {}\n", warning);
    }
    if (!run.done()) {
        fmt::print(stderr, "Interrupted after {} of {} ticks.\n", run.ticks(), scenario.settings().ticks);
    }
    if (arguments.has("--json")) {
        printNotes(scenario);
        print(prettyJson(run.result()));
    } else {
        print(readableReport(scenario, run.result()));
    }
    return run.done() ? Done : Interrupted;
}

} // namespace

Command runCommand() {
    std::vector<Option> options{{"--json", "", "Print the result as one JSON object"}};
    for (const Output& output : outputs()) {
        options.push_back(output.option);
    }
    return {"run", "Run a scenario and report its coverage and messages",
            scenarioOptions(singleRunOptions(resourceOptions(controllerOptions(options)))), runScenario};
}

} // namespace antenna::cli
