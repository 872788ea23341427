#include "cli/commands.hpp"
#include "cli/controller_options.hpp"
#include "cli/experiments/experiment_options.hpp"
#include "cli/experiments/reports.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "cli/scenario_options.hpp"
#include "cli/text_table.hpp"
#include "core/base/text.hpp"
#include "core/experiment/run_queue.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna::cli {
namespace {

std::string comparedMetric(const Arguments& arguments) {
    std::vector<std::string> known{"messages", "bytes"};
    for (const Metric& metric : CoverageMeter().metrics()) {
        known.push_back(metric.name);
    }
    std::string metric = arguments.text("--metric").value_or("k_coverage");
    if (std::ranges::find(known, metric) == known.end()) {
        throw InputError(Problem{.source = "--metric",
                                 .text = "unknown metric " + inQuotes(metric) + suggestion(metric, known)});
    }
    return metric;
}

ExitStatus compareStrategies(const Arguments& arguments, const Catalogue& given) {
    const std::string metric = comparedMetric(arguments);
    const Resources resources = resourcesFrom(arguments);
    std::optional<Interruption> interruption;
    const auto stop = [&] { return interruption && interruption->requested(); };
    const Catalogue catalogue = catalogueForRunning(arguments, given, stop);
    const Experiment experiment = openExperiment(
        arguments, catalogue,
        {Axis::fromList(std::string(Axis::strategy), *arguments.text("--strategies"), "--strategies")});

    const std::vector<RunKey> runs = experiment.plan().runs();
    Results results(experiment.plan());
    interruption.emplace();
    Progress progress("run", runs.size());
    std::size_t ended = 0;
    LocalQueue queue(runs, [&](const RunResult& result) {
        results.add(result);
        progress.update(++ended);
    });
    workThrough(queue, runs.size(), experiment, resources, stop);
    progress.clear();
    if (ended < runs.size()) {
        fmt::print(stderr, "Interrupted after {} of {}.\n", withCommas(ended), counted(runs.size(), "run"));
        return Interrupted;
    }

    const Scenario& base = experiment.base();
    const Seeds& seeds = experiment.plan().seeds;
    if (arguments.has("--json")) {
        print(prettyJson(comparisonJson(base, results)));
    } else {
        print(fmt::format("{}: {}, {}\n\n{}", printable(base.title()),
                          counted(static_cast<std::uint64_t>(base.settings().ticks), "tick"), seeds.text(),
                          comparisonReport(results, metric)));
    }
    fmt::print(stderr, "{}{}", warningReport(results), failureReport(results));
    return results.failures().empty() ? Done : Failed;
}

} // namespace

Command compareCommand() {
    return {
        "compare", "Compare follower strategies on the same seeds, with 95% intervals",
        experimentOptions(
            {{.name = "--strategies",
              .value = "A,B,C",
              .help = "Types, or JSON objects with their parameters; the first is the baseline",
              .required = true},
             {.name = "--metric", .value = "NAME", .help = "What the table compares (default: k_coverage)"},
             {.name = "--json", .help = "Print every metric, as one JSON object"}}),
        compareStrategies};
}

} // namespace antenna::cli
