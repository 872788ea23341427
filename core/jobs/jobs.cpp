#include "core/jobs/jobs.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/experiment/sweep_writer.hpp"
#include "core/history/log_export.hpp"
#include "core/jobs/outputs.hpp"
#include "core/run/run_scenario.hpp"

#include <fmt/format.h>

#include <cmath>

namespace antenna {
namespace {

std::vector<AgentId> agentsNamed(const std::vector<std::string>& wanted, const Names& names) {
    std::vector<AgentId> agents(wanted.size());
    std::ranges::transform(wanted, agents.begin(),
                           [&](const std::string& name) { return agentNamed(names, name); });
    return agents;
}

} // namespace

void ScenarioRequest::setSeed(std::string_view text) {
    overrides.assignments.push_back(
        {"seed", std::to_string(wholeNumberIn(text, 0, ~std::uint64_t{0}, "--seed")), "--seed"});
}

void ScenarioRequest::setTicks(std::string_view text) {
    const bool hasUnit = text.size() > 1 && std::isdigit(static_cast<unsigned char>(text.front())) != 0 &&
                         std::isalpha(static_cast<unsigned char>(text.back())) != 0;
    overrides.assignments.push_back(
        {"ticks",
         hasUnit ? std::string(text) : std::to_string(wholeNumberIn(text, 0, limits::ticks, "--ticks")),
         "--ticks"});
}

void ScenarioRequest::setThreads(std::string_view text) {
    constexpr std::uint64_t mostThreads = 1024;
    resources.threads = static_cast<unsigned>(wholeNumberIn(text, 1, mostThreads, "--threads"));
}

void ScenarioRequest::setMaxMemory(std::string_view text) {
    const std::size_t unitAt = std::min(text.find_first_not_of("0123456789. "), text.size());
    const std::string unit = unitAt == text.size() ? "m" : lowerCase(text.substr(unitAt));
    const std::size_t power = std::string_view("bkmgt").find(unit.front());
    const double bytes = parseNumber(trimmed(text.substr(0, unitAt))).value_or(0) * std::pow(1024, power);
    const bool knownUnit = power != std::string_view::npos &&
                           (unit.size() == 1 || unit.substr(1) == "b" || unit.substr(1) == "ib");
    if (!knownUnit || bytes < 1 || bytes > 1e18) {
        throw InputError("--max-memory: must be a size such as 500M or 4G, not " + inQuotes(text));
    }
    overrides.maxMemory = resources.maxMemory = static_cast<std::uint64_t>(bytes);
}

Scenario openScenario(const ScenarioRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    Scenario scenario = request.document ? Scenario::parse(*request.document, catalogue, request.overrides)
                                         : Scenario::open(request.source, catalogue, request.overrides);
    for (const Problem& warning : scenario.warnings()) {
        monitor.warn(warning.message());
    }
    monitor.opened(scenario);
    return scenario;
}

void requireUnchanged(const ScenarioRequest& request) {
    if (request.overrides.strategy || !request.overrides.assignments.empty()) {
        throw InputError("a recording cannot be changed by --seed, --set or --strategy");
    }
}

void warnOfIdleController(const ScenarioRequest& request, FunctionRef<bool()> isUsed, Monitor& monitor) {
    if (request.controller && !isUsed()) {
        monitor.warn("the controller will not be used, as no follower's strategy is \"external\"");
    }
}

RunOutcome playRun(const RunRequest& request, const Catalogue& catalogue, Monitor& monitor) {
    const Scenario scenario = openScenario(request, catalogue, monitor);
    warnOfIdleController(request, [&] { return scenario.hasFollowersOf(Controller::strategy); }, monitor);
    Run run(scenario, request.resources);
    monitor.begin("tick", static_cast<std::uint64_t>(scenario.settings().ticks));
    const auto outputs = openOutputs(request, scenario, [&, saidAt = Tick{-1}]() mutable {
        if (std::exchange(saidAt, run.ticks()) != run.ticks()) {
            monitor.note(fmt::format("Waiting for another program to finish reading {}; close its query.",
                                     request.recording->string()));
        }
        return !monitor.stopped();
    });
    std::vector<Observer*> observers(outputs.size());
    std::ranges::transform(outputs, observers.begin(), &std::unique_ptr<RunOutput>::get);
    // They may not have the names that were asked for.
    const auto sayWhereTheTicksAre = [&] {
        for (const auto& output : outputs) {
            if (const std::filesystem::path place = output->placeOfTicks(); !place.empty()) {
                monitor.note("The ticks so far are in " + place.string());
            }
        }
    };

    try {
        play(run, observers, [&] {
            monitor.advance(static_cast<std::uint64_t>(run.ticks()));
            return monitor.stopped();
        });
    } catch (const std::exception& failure) {
        monitor.end();
        sayWhereTheTicksAre();
        if (monitor.stopped()) {
            throw Stopped(failure.what());
        }
        throw;
    }
    monitor.end();
    for (const std::string& warning : run.warnings()) {
        monitor.warn(warning);
    }
    if (!run.done()) {
        monitor.note(
            fmt::format("Interrupted after {} of {} ticks.", run.ticks(), scenario.settings().ticks));
        sayWhereTheTicksAre();
    }
    return {scenario, run.result(), run.done()};
}

Json runScenario(const Json& scenario, const Catalogue& catalogue, const RunOptions& options) {
    RunRequest request;
    if (scenario.is_string()) {
        request.source = scenario.get<std::string>();
    } else {
        request.document = scenario.dump();
    }
    request.overrides.strategy = options.strategy;
    for (const std::string& assignment : options.set) {
        request.overrides.assignments.push_back(Assignment::parse(assignment));
    }
    request.resources.threads = options.threads;
    Monitor silent;
    return playRun(request, catalogue, silent).result;
}

Sweep::Sweep(SweepRequest request, const Catalogue& catalogue, Monitor& monitor)
    : request_(std::move(request)), monitor_(&monitor),
      experiment_(openScenario(request_, catalogue, monitor), request_.plan),
      manifest_(
          experiment_.manifest(request_.shard, request_.controller ? request_.controller->command : "")) {
    for (const Problem& warning : experiment_.warnings()) {
        monitor.warn(warning.message());
    }
    const auto isUsed = [this] {
        for (std::size_t combination = 0; combination < request_.plan.combinations(); ++combination) {
            if (experiment_.scenarioOf(combination).hasFollowersOf(Controller::strategy)) {
                return true;
            }
        }
        return false;
    };
    warnOfIdleController(request_, isUsed, monitor);
}

Results Sweep::run(const std::function<void(RunQueue&)>& work) const {
    Results results(experiment_.plan());
    if (!request_.folder) {
        const std::vector<RunKey> runs = experiment_.plan().runs(request_.shard);
        if (const std::size_t left =
                doRuns(runs, work, [&](const RunResult& result) { results.add(result); })) {
            throw Stopped(fmt::format("Interrupted after {} of {}.", withCommas(runs.size() - left),
                                      counted(runs.size(), "run")));
        }
    } else {
        requireSameStrategies(*request_.folder, experiment_, manifest_, request_.resources,
                              [this] { return monitor_->stopped(); });
        SweepWriter writer(*request_.folder, manifest_);
        writer.keepScenarios(experiment_);
        const std::vector<RunKey> due = writer.due();
        if (const std::size_t kept = writer.results().runs().size(); kept > 0) {
            monitor_->note(fmt::format("{} holds {} already; {} to do.", request_.folder->string(),
                                       counted(kept, "run"), withCommas(due.size())));
        }
        const std::size_t left = doRuns(due, work, [&](const RunResult& result) { writer.add(result); });
        writer.finish();
        if (left > 0) {
            throw Stopped(
                fmt::format("Interrupted with {} to do. The same command carries on.", counted(left, "run")));
        }
        results = writer.results();
    }
    for (const std::string& warning : results.warnings()) {
        monitor_->warn(warning);
    }
    return results;
}

std::size_t Sweep::doRuns(const std::vector<RunKey>& runs, const std::function<void(RunQueue&)>& work,
                          FunctionRef<void(const RunResult&)> keep) const {
    std::size_t ended = 0;
    LocalQueue queue(runs, [&](const RunResult& result) {
        keep(result);
        monitor_->advance(++ended);
    });
    monitor_->begin("run", runs.size());
    if (work) {
        work(queue);
    } else {
        workThrough(queue, runs.size(), experiment_, request_.resources,
                    [this] { return monitor_->stopped(); });
    }
    monitor_->end();
    return runs.size() - ended;
}

LogFilter LogRequest::filterFor(const RunInfo& info) const {
    LogFilter filter{ticks, agentsNamed(agents, info.names), agentsNamed(senders, info.names),
                     agentsNamed(recipients, info.names)};
    std::vector<bool> shown(info.messageTypes.size(), types.empty());
    for (const auto& [names, option] : {std::pair(&types, "--type"), {&hiddenTypes, "--hide"}}) {
        for (const std::string& type : *names) {
            shown[placeAmong(info.messageTypes, type,
                             option + std::string(": the run sent no message of type"))] = names == &types;
        }
    }
    for (MessageTypeId type = 0; type < shown.size(); ++type) {
        if (!shown[type]) {
            filter.hiddenTypes.push_back(type);
        }
    }
    for (const std::string& outcome : outcomes) {
        filter.outcomes.push_back(static_cast<Outcome>(
            placeAmong({outcomeNames.begin(), outcomeNames.end()}, outcome, "--outcome: unknown outcome")));
    }
    return filter;
}

Explanation explain(const History& history, const ExplainRequest& request) {
    const AgentId target = agentNamed(history.info()->names, request.target);
    const TimelineView timeline = history.timeline();
    const auto found = timeline->rows.find(target);
    if (found == timeline->rows.end() || found->second.present.empty()) {
        throw InputError("--target: " + inQuotes(request.target) +
                         " is never an active target in this recording");
    }
    const TimelineRow& row = found->second;
    const TickRange worst =
        row.gaps.empty() ? row.present.front() : std::ranges::max(row.gaps, {}, &TickRange::size);
    return explain(history, target, request.tick.value_or(worst.first));
}

} // namespace antenna
