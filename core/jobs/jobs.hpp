#pragma once

#include "core/experiment/run_queue.hpp"
#include "core/explain/explanation.hpp"
#include "core/history/message_log.hpp"
#include "core/jobs/monitor.hpp"

// What the command line, the window and Python can ask for. A front end fills in a request and shows the
// result. Bad input throws InputError, and a job that is cut short throws Stopped.
namespace antenna {

/// An outside program that decides for the followers whose strategy is `external`. It is only ever named
/// by the user: no file that Antenna opens can start a program.
struct Controller {
    static constexpr const char* strategy = "external";

    /// A line for /bin/sh, as in "python3 mine.py". Each run starts it anew, when it first needs it.
    std::string command;
    /// The seconds that it may take over one tick.
    double timeout = 10;
    /// Whether it is asked for accounts, which the inspector and recordings show.
    bool accounts = true;
    /// Optional. Asked, on the run's thread, while an answer is over a second late: true ends the wait.
    std::function<bool()> giveUp;
};

struct ScenarioRequest {
    /// A file, or a built-in scenario's name.
    std::string source;
    /// JSON text, in its place.
    std::optional<std::string> document;
    Overrides overrides;
    Resources resources;
    std::optional<Controller> controller;

    /// These read a number or a size as the user gave it.
    void setSeed(std::string_view text);
    void setTicks(std::string_view text);
    void setThreads(std::string_view text);
    void setMaxMemory(std::string_view text);
};

/// The job `check`, with which the others begin.
Scenario openScenario(const ScenarioRequest& request, const Catalogue& catalogue, Monitor& monitor);
/// For a request whose source is a recording. Throws InputError if it has overrides.
void requireUnchanged(const ScenarioRequest& request);
/// Warns unless there is no controller, or `isUsed` says that a follower has its strategy.
void warnOfIdleController(const ScenarioRequest& request, FunctionRef<bool()> isUsed, Monitor& monitor);

struct RunRequest : ScenarioRequest {
    std::optional<std::filesystem::path> messages;
    std::optional<std::filesystem::path> positions;
    std::optional<std::filesystem::path> series;
    std::optional<std::filesystem::path> recording;
    /// Lets a table replace any file that the run does not read.
    bool force = false;
    std::optional<std::filesystem::path> detections;
    std::optional<std::filesystem::path> estimates;
};

struct RunOutcome {
    Scenario scenario;
    /// See Run::result.
    Json result;
    /// False if it was stopped between two ticks.
    bool done = true;
};

RunOutcome playRun(const RunRequest& request, const Catalogue& catalogue, Monitor& monitor);

/// A comparison is a sweep of one axis, the strategy.
struct SweepRequest : ScenarioRequest {
    SweepPlan plan;
    Shard shard;
    /// Where its results are kept, and carried on from.
    std::optional<std::filesystem::path> folder;
};

class Sweep {
public:
    /// Checks every combination.
    Sweep(SweepRequest request, const Catalogue& catalogue, Monitor& monitor);

    const Experiment& experiment() const { return experiment_; }
    const Manifest& manifest() const { return manifest_; }

    /// Does the runs that are due: here, or by `work` if that is given.
    Results run(const std::function<void(RunQueue&)>& work = {}) const;

private:
    /// Returns how many were left undone.
    std::size_t doRuns(const std::vector<RunKey>& runs, const std::function<void(RunQueue&)>& work,
                       FunctionRef<void(const RunResult&)> keep) const;

    SweepRequest request_;
    Monitor* monitor_;
    Experiment experiment_;
    Manifest manifest_;
};

/// Which of a recording's messages are wanted, by name. An empty list sets no condition.
struct LogRequest {
    std::vector<std::string> agents;
    std::vector<std::string> senders;
    std::vector<std::string> recipients;
    std::vector<std::string> types;
    std::vector<std::string> hiddenTypes;
    std::vector<std::string> outcomes;
    TickRange ticks = TickRange::all();

    LogFilter filterFor(const RunInfo& info) const;
};

struct ExplainRequest {
    std::string target;
    /// By default, the start of its longest gap.
    std::optional<Tick> tick;
};

Explanation explain(const History& history, const ExplainRequest& request);

} // namespace antenna
