#include "agents/catalogue.hpp"
#include "cli/experiments/reports.hpp"
#include "cli/run.hpp"
#include "cli/scenario_options.hpp"
#include "core/base/text.hpp"
#include "core/experiment/run_queue.hpp"
#include "core/experiment/sweep_writer.hpp"
#include "python/bindings/bindings.hpp"
#include "python/bindings/job.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <pybind11/stl.h>

namespace antenna::python {
namespace {

std::string runOne(py::object request) {
    Job job(std::move(request));
    const Resources resources = cli::resourcesFrom(job.arguments());
    const Scenario scenario = job.scenario();
    job.warnOfIdleController(1, [&](std::size_t /*index*/) { return Scenario(scenario); });
    RunFileOptions asked = cli::filesAskedFor(job.arguments());

    asked.waiting = [&] { return !job.stopped(); };

    std::optional<Run> run;
    std::optional<RunFiles> files;
    job.showProgress("tick", static_cast<std::uint64_t>(scenario.settings().ticks));
    try {
        job.work([&] {
            run.emplace(scenario, resources);
            play(*run, files.emplace(asked, scenario).observers(), [&] {
                job.setDone(static_cast<std::uint64_t>(run->ticks()));
                return job.stopped();
            });
        });
    } catch (const std::exception&) {
        for (const auto& place : files ? files->placesOfTicks() : std::vector<std::filesystem::path>()) {
            Job::say("The ticks so far are in " + place.string());
        }
        throw;
    }
    for (const std::string& warning : run->warnings()) {
        job.warn(warning);
    }
    return jsonText(run->result());
}

Experiment experimentOf(Job& job, std::vector<Axis> axes) {
    const Scenario base = job.scenario();
    Experiment experiment = job.made(
        [&] { return Experiment(base, {std::move(axes), Seeds::parse(*job.arguments().text("--seeds"))}); });
    for (const Problem& warning : experiment.warnings()) {
        job.warn(warning.message());
    }
    job.warnOfIdleController(experiment.plan().combinations(),
                             [&](std::size_t combination) { return experiment.scenarioOf(combination); });
    return experiment;
}

void doRuns(Job& job, const Experiment& experiment, const std::vector<RunKey>& runs,
            FunctionRef<void(const RunResult&)> keep) {
    const Resources resources = cli::resourcesFrom(job.arguments());
    std::size_t ended = 0;
    LocalQueue queue(runs, [&](const RunResult& result) {
        keep(result);
        job.setDone(++ended);
    });
    const auto task = [&] {
        workThrough(queue, runs.size(), experiment, resources, [&] { return job.stopped(); });
    };
    job.showProgress("run", runs.size());
    if (resources.threads == 1) {
        job.work(task);
    } else {
        job.workAside(task);
    }
}

void warnOfResults(const Job& job, const Results& results) {
    for (const std::string& warning : results.warnings()) {
        job.warn(warning);
    }
    job.warn(cli::failureReport(results));
}

Results resultsOf(Job& job, const Experiment& experiment, Shard shard = {}) {
    Results results(experiment.plan());
    doRuns(job, experiment, experiment.plan().runs(shard),
           [&](const RunResult& result) { results.add(result); });
    warnOfResults(job, results);
    return results;
}

std::string compareAll(py::object request) {
    Job job(std::move(request));
    const Experiment experiment = experimentOf(
        job,
        {Axis::fromList(std::string(Axis::strategy), *job.arguments().text("--strategies"), "--strategies")});
    return jsonText(cli::comparisonJson(experiment.base(), resultsOf(job, experiment)));
}

std::string rowsOf(const Results& results) {
    const Plan& plan = results.plan();
    std::string rows;
    for (const auto& [run, kept] : results.runs()) {
        Json row = Json::object();
        for (const std::size_t choice : plan.choicesOf(run.combination)) {
            const Axis& axis = plan.axes[row.size()];
            const std::string& value = axis.values[choice];
            row[axis.path] = Json::accept(value) ? Json::parse(value) : Json(value);
        }
        row["seed"] = run.seed;
        row["fingerprint"] = kept.fingerprint;
        for (std::size_t column = 0; column < kept.values.size(); ++column) {
            row[results.metrics()[column]] = jsonOrNull(kept.values[column]);
        }
        rows += (rows.empty() ? "" : ",") + jsonText(row);
    }
    return "[" + rows + "]";
}

std::string sweepAll(py::object request) {
    Job job(std::move(request));
    const cli::Arguments& arguments = job.arguments();
    std::vector<Axis> axes;
    std::ranges::transform(arguments.all("--vary"), std::back_inserter(axes), Axis::parse);
    const Shard shard = Shard::parse(arguments.text("--shard").value_or("1/1"));
    const Experiment experiment = experimentOf(job, std::move(axes));
    if (!arguments.has("--out")) {
        return rowsOf(resultsOf(job, experiment, shard));
    }

    const std::filesystem::path out = *arguments.text("--out");
    const Manifest manifest = experiment.manifest(shard, arguments.text("--controller").value_or(""));
    const Resources resources = cli::resourcesFrom(arguments);
    job.work(
        [&] { requireSameStrategies(out, experiment, manifest, resources, [&] { return job.stopped(); }); });
    SweepWriter writer(out, manifest);
    writer.keepScenarios(experiment);
    try {
        doRuns(job, experiment, writer.due(), [&](const RunResult& result) { writer.add(result); });
    } catch (const py::error_already_set&) {
        writer.finish();
        throw;
    }
    writer.finish();
    warnOfResults(job, writer.results());
    return rowsOf(writer.results());
}

} // namespace

void bindExperiments(py::module_& module) {
    module.def("run", runOne);
    module.def("compare", compareAll);
    module.def("sweep", sweepAll);
    module.def("built_in_strategies", [] { return builtInCatalogue().namesIn(families::followerStrategy); });
}

} // namespace antenna::python
