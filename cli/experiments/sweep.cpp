#include "cli/commands.hpp"
#include "cli/controller_options.hpp"
#include "cli/experiments/experiment_options.hpp"
#include "cli/experiments/folder_report.hpp"
#include "cli/experiments/ranks.hpp"
#include "cli/interruption.hpp"
#include "cli/progress.hpp"
#include "cli/scenario_options.hpp"
#include "core/base/text.hpp"
#include "core/experiment/sweep_writer.hpp"

#include <fmt/core.h>

namespace antenna::cli {
namespace {

/// Opens the folder, lets `work` do the runs that it lacks, and closes it in good order.
ExitStatus fillFolder(const std::filesystem::path& folder, const Experiment& experiment,
                      const Manifest& manifest, FunctionRef<void(RunQueue&, std::size_t runs)> work) {
    SweepWriter writer(folder, manifest);
    writer.keepScenarios(experiment);

    const std::vector<RunKey> due = writer.due();
    if (const std::size_t kept = writer.results().runs().size(); kept > 0) {
        fmt::print(stderr, "{} holds {} already; {} to do.\n", folder.string(), counted(kept, "run"),
                   withCommas(due.size()));
    }
    Progress progress("run", due.size());
    std::size_t ended = 0;
    LocalQueue queue(due, [&](const RunResult& result) {
        writer.add(result);
        progress.update(++ended);
    });
    work(queue, due.size());
    progress.clear();
    writer.finish();

    if (ended < due.size()) {
        fmt::print(stderr, "Interrupted with {} to do. The same command carries on.\n",
                   counted(due.size() - ended, "run"));
        return Interrupted;
    }
    return reportFolder(folder, manifest, writer.results());
}

ExitStatus runSweep(const Arguments& arguments, const Catalogue& given) {
    std::vector<Axis> axes;
    for (const std::string& text : arguments.all("--vary")) {
        axes.push_back(Axis::parse(text));
    }
    const Shard shard = Shard::parse(arguments.text("--shard").value_or("1/1"));
    const std::filesystem::path folder = *arguments.text("--out");
    Resources resources = resourcesFrom(arguments);
    std::optional<Interruption> interruption;
    const auto stop = [&] { return interruption && interruption->requested(); };
    const Catalogue catalogue = catalogueForRunning(arguments, given, stop);
    const Experiment experiment = openExperiment(arguments, catalogue, std::move(axes));
    const Manifest manifest = experiment.manifest(shard, arguments.text("--controller").value_or(""));

    const std::optional<Cluster> cluster = Cluster::join();
    if (cluster && cluster->size() == 1 && shard.of == 1) {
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
    interruption.emplace();
    if (!cluster || cluster->rank() == 0) {
        requireSameStrategies(folder, experiment, manifest, resources, stop);
    }
    if (!cluster) {
        return fillFolder(folder, experiment, manifest, [&](RunQueue& queue, std::size_t runs) {
            workThrough(queue, runs, experiment, resources, stop);
        });
    }

    // A launcher starts a rank for each core, unless told otherwise.
    resources.threads = std::max(resources.threads, 1U);
    const Rank rank{*cluster, experiment, manifest, resources, stop};
    ExitStatus status = Done;
    if (cluster->rank() == 0) {
        status = fillFolder(folder, experiment, manifest,
                            [&](RunQueue& queue, std::size_t /*runs*/) { rank.lead(queue); });
    } else {
        rank.assist();
    }
    if (stop() || status == Interrupted) {
        return Interrupted;
    }
    cluster->leave();
    return status;
}

} // namespace

Command sweepCommand() {
    return {"sweep", "Run every combination of some values over many seeds, on all cores or under mpirun",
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
                  .help = "Do only the Ith of N shares of the runs; see merge"}}),
            runSweep};
}

} // namespace antenna::cli
