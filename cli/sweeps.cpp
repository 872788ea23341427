#include "agents/external/external.hpp"
#include "cli/commands.hpp"
#include "cli/ranks.hpp"
#include "cli/report.hpp"
#include "core/base/text.hpp"
#include "core/experiment/merging.hpp"
#include "core/experiment/summaries.hpp"
#include "core/run/run.hpp"

#include <fmt/format.h>

namespace antenna::cli {
namespace {

std::vector<Option> experimentOptions(std::vector<Option> own) {
    own.push_back({"--seeds", "N", "Run seeds 1 to N, or FIRST:LAST (default: 10)"});
    return joined({scenarioOptions(), own, runningOptions()});
}

SweepRequest sweepRequestFrom(const Arguments& arguments, std::vector<Axis> axes, Terminal& terminal) {
    return {requestFrom(arguments, terminal),
            {std::move(axes), Seeds::parse(arguments.text("--seeds").value_or("10"))},
            Shard::parse(arguments.text("--shard").value_or("1/1")),
            arguments.text("--out")};
}

ExitStatus reportFolder(const std::filesystem::path& folder, const Manifest& manifest,
                        const Results& results) {
    print(folderReport(folder, manifest, results));
    if (results.failures().empty()) {
        return Done;
    }
    const auto remedy = [&](RunKey run) {
        return "To see it again: " + rerunCommand(folder, manifest, run) + "\n";
    };
    fmt::print(stderr, "{}See {}.\n", failureReport(results, remedy),
               (folder / SweepFolder::failuresFile).string());
    return Failed;
}

ExitStatus runSweep(const Arguments& arguments, const Catalogue& given) {
    std::vector<Axis> axes;
    std::ranges::transform(arguments.all("--vary"), std::back_inserter(axes), Axis::parse);
    Terminal terminal;
    const SweepRequest request = sweepRequestFrom(arguments, std::move(axes), terminal);
    const Catalogue catalogue = withController(given, request.controller);
    const Sweep sweep(request, catalogue, terminal);

    const std::optional<Cluster> cluster = Cluster::join();
    if (cluster && cluster->size() == 1 && request.shard.of == 1) {
        cluster->leave();
        throw InputError(
            "this is one of several ranks, but MPI cannot join it to the others, so each would do "
            "the whole sweep; use the mpirun that antenna was built with, or --shard I/N");
    }
    if (!cluster && !arguments.has("--shard") && Cluster::isOneOfSeveralTasks()) {
        throw InputError(
            "this is one of several tasks that srun started without MPI, so each would do the whole "
            "sweep; use mpirun or srun --mpi=pmix, or give each task its --shard I/N (1/1 for all of it)");
    }
    if (!cluster) {
        return reportFolder(*request.folder, sweep.manifest(), sweep.run());
    }

    // A launcher starts a rank for each core, unless told otherwise.
    const Resources resources{std::max(request.resources.threads, 1U), request.resources.maxMemory};
    const Rank rank{*cluster, sweep.experiment(), sweep.manifest(), resources,
                    [&] { return terminal.stopped(); }};
    ExitStatus status = Done;
    if (cluster->rank() == 0) {
        status = reportFolder(*request.folder, sweep.manifest(),
                              sweep.run([&](RunQueue& queue) { rank.lead(queue); }));
    } else {
        terminal.begin("run", 0);
        rank.assist();
    }
    if (terminal.stopped()) {
        return Interrupted;
    }
    cluster->leave();
    return status;
}

ExitStatus mergeShards(const Arguments& arguments, const Catalogue& catalogue) {
    Terminal terminal;
    const std::vector<std::string> folders = arguments.all("DIR");
    const Merger merger({folders.begin(), folders.end()});
    if (const auto lack = merger.lack(); lack && arguments.has("--partial")) {
        terminal.warn(*lack);
    } else if (lack) {
        throw InputError(*lack + "; finish them and name every folder, or merge the rest with --partial");
    }
    const std::filesystem::path out = *arguments.text("--out");
    const Results results = merger.writeTo(out, catalogue);
    for (const std::string& warning : results.warnings()) {
        terminal.warn(warning);
    }
    return reportFolder(out, merger.manifest(), results);
}

ExitStatus compareStrategies(const Arguments& arguments, const Catalogue& given) {
    const std::string metric = arguments.text("--metric").value_or("k_coverage");
    Terminal terminal;
    const SweepRequest request = sweepRequestFrom(
        arguments,
        {Axis::fromList(std::string(Axis::strategy), *arguments.text("--strategies"), "--strategies")},
        terminal);
    const Catalogue catalogue = withController(given, request.controller);
    const Sweep sweep(request, catalogue, terminal);
    // A strategy may measure what it likes, so only a finished run can tell whether the metric is misspelt.
    if (arguments.has("--metric") && helpOfMetric(metric, &catalogue).empty()) {
        std::vector<std::string> known;
        for (std::size_t strategy = 0; strategy < request.plan.combinations(); ++strategy) {
            const auto run = sweep.experiment().run({strategy, request.plan.seeds.first}, request.resources);
            std::ranges::transform(run.value_or(RunResult()).metrics, std::back_inserter(known),
                                   &Metric::name);
        }
        placeAmong(known, metric, "--metric: unknown metric");
    }
    const Results results = sweep.run();
    const Scenario& base = sweep.experiment().base();
    if (arguments.has("--json")) {
        print(prettyJson(comparisonJson(base, results)));
    } else {
        print(fmt::format("{}: {}, {}\n\n{}", printable(base.title()),
                          counted(static_cast<std::uint64_t>(base.settings().ticks), "tick"),
                          request.plan.seeds.text(), comparisonReport(results, metric)));
    }
    fmt::print(stderr, "{}", failureReport(results));
    return results.failures().empty() ? Done : Failed;
}

} // namespace

Command sweepCommand() {
    return {{"sweep", "Run every combination of some values over many seeds, on all cores or under mpirun",
             experimentOptions(
                 {{.name = "--vary",
                   .value = "PATH=A,B,C",
                   .help = "Values for a path, or for \"strategy\"; any may be a range, as in 8:32:4",
                   .repeats = true},
                  {.name = "--out",
                   .value = "DIR",
                   .help = "The folder for the results; a sweep there carries on, and can take more seeds",
                   .required = true},
                  {.name = "--strategy", .value = "TYPE", .help = "The strategy of every follower group"},
                  {.name = "--shard",
                   .value = "I/N",
                   .help = "Do only the Ith of N shares of the runs; see merge"}})},
            runSweep};
}

Command mergeCommand() {
    return {{"merge",
             "Join the shards of a sweep",
             {{.name = "DIR", .help = "The shards' folders", .repeats = true, .required = true},
              {.name = "--out", .value = "DIR", .help = "The folder for the whole sweep", .required = true},
              {.name = "--partial",
               .help = "Merge although runs are missing; antenna sweep can finish the result"}}},
            mergeShards};
}

Command compareCommand() {
    return {
        {"compare", "Compare follower strategies on the same seeds, with 95% intervals",
         experimentOptions(
             {{.name = "--strategies",
               .value = "A,B,C",
               .help = "Types, or JSON objects with their parameters; the first is the baseline",
               .required = true},
              {.name = "--metric", .value = "NAME", .help = "What the table compares (default: k_coverage)"},
              {.name = "--json", .help = "Print every metric, as one JSON object"}})},
        compareStrategies};
}

} // namespace antenna::cli
