#include "core/experiment/experiment.hpp"

#include "core/base/json.hpp"
#include "core/base/shell.hpp"
#include "core/experiment/digest.hpp"
#include "core/experiment/varied_values.hpp"
#include "core/run/run.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace antenna {

Experiment::Experiment(Scenario base, SweepPlan plan) : base_(std::move(base)), plan_(std::move(plan)) {
    plan_.check();
    std::set<std::pair<std::string, std::string>> warned;
    for (const Problem& warning : base_.warnings()) {
        warned.emplace(warning.path, warning.text);
    }
    leaveOutKeysThatStrategiesLack(plan_, base_.catalogue());
    packer_.add(base_.resolvedDocument());
    Digest digest;
    for (std::size_t combination = 0; combination < plan_.combinations(); ++combination) {
        const Scenario scenario = checked(combination);
        digest.addScenario(scenario.resolvedDocument());
        packer_.add(scenario.resolvedDocument());
        for (Problem warning : scenario.warnings()) {
            if (warned.emplace(warning.path, warning.text).second) {
                warning.text += fmt::format(" (with {})", plan_.describe(combination));
                warnings_.push_back(std::move(warning));
            }
        }
        for (Problem& warning : eventsOverriding(plan_, scenario)) {
            if (warned.emplace(warning.path, "").second) {
                warnings_.push_back(std::move(warning));
            }
        }
    }
    digest_ = digest.text();
    requireEveryValueToRun(*this);
}

Manifest Experiment::manifest(Shard shard, const std::string& controller) const {
    Digest files;
    files.addFiles(filesNamedIn(controller));
    return {.title = base_.title(),
            .plan = plan_,
            .shard = shard,
            .madeBy = Version::current(),
            .scenarioDigest = digest_,
            .controller = controller,
            .controllerDigest = controller.empty() ? "" : files.text()};
}

std::optional<RunResult> Experiment::run(RunKey key, const Resources& resources,
                                         const std::function<bool()>& stop) const {
    try {
        Overrides overrides = overridesOf(key.combination);
        overrides.assignments.push_back({"seed", std::to_string(key.seed), "--seeds"});
        overrides.maxMemory = resources.maxMemory;
        Run run(base_.with(overrides), resources);
        play(run, {}, stop);
        if (!run.done()) {
            return std::nullopt;
        }
        return RunResult{.key = key,
                         .fingerprint = run.fingerprint(),
                         .metrics = run.metrics(),
                         .warnings = run.warnings()};
    } catch (const OutOfMemory& error) {
        return RunResult{.key = key, .failure = error.what(), .lackedMemory = true};
    } catch (const std::bad_alloc&) {
        return RunResult{
            .key = key, .failure = "the system has no more memory for this run", .lackedMemory = true};
    } catch (const std::exception& error) {
        // A batch system signals a job's every process, so a controller may have died of the same request.
        return stop && stop() ? std::nullopt : std::optional(RunResult{.key = key, .failure = error.what()});
    }
}

Overrides Experiment::overridesOf(std::size_t combination) const {
    const std::vector<std::size_t> choices = plan_.choicesOf(combination);
    Overrides overrides;
    for (std::size_t index = 0; index < choices.size(); ++index) {
        const Axis& axis = plan_.axes[index];
        const std::string& value = axis.values[choices[index]];
        if (axis.path == Axis::strategy) {
            overrides.strategy = axis.label(choices[index]);
        } else if (plan_.applies(index, choices)) {
            overrides.assignments.push_back({axis.path, value, "--vary"});
        }
    }
    // An object is set before its keys, whatever the order of the axes.
    std::ranges::stable_sort(overrides.assignments, {},
                             [](const Assignment& each) { return stepsOf(each.path).size(); });
    return overrides;
}

Scenario Experiment::checked(std::size_t combination) const {
    try {
        return scenarioOf(combination);
    } catch (const InputError& error) {
        std::vector<Problem> problems = error.problems();
        problems.push_back(
            {.text = fmt::format("found with {}; nothing was run", plan_.describe(combination))});
        throw InputError(std::move(problems));
    }
}

} // namespace antenna
