#pragma once

#include "core/experiment/plan.hpp"
#include "core/measure/coverage.hpp"
#include "core/measure/statistics.hpp"

#include <map>

namespace antenna {

/// How one run ended.
struct RunResult {
    RunKey key;
    std::string fingerprint;
    /// Those that `antenna run --json` gives, with the totals `messages` and `bytes`.
    std::vector<Metric> metrics;
    /// Why it failed, if it did. It then has no fingerprint and no metrics.
    std::optional<std::string> failure;
    /// Run::warnings().
    std::vector<std::string> warnings;
    /// Whether that is why it failed.
    bool lackedMemory = false;
};

/// The runs of an experiment that have ended so far. Nothing here depends on the order of their coming.
class Results {
public:
    struct Row {
        std::string fingerprint;
        /// One for each of metrics(); nothing where the run had nothing to measure.
        std::vector<std::optional<double>> values;
    };

    explicit Results(SweepPlan plan) : plan_(std::move(plan)) {}

    /// A finished run replaces a failure of the same run, and is never replaced by one.
    void add(const RunResult& result);

    const SweepPlan& plan() const { return plan_; }
    /// Every metric of any run: coverage first, with the headline in front, then the rest by name.
    const std::vector<std::string>& metrics() const { return metrics_; }
    /// The runs that finished.
    const std::map<RunKey, Row>& runs() const { return runs_; }
    const std::map<RunKey, std::string>& failures() const { return failures_; }

    /// The runs' warnings, each once, and the axes that made no difference.
    std::vector<std::string> warnings() const;

    /// The finished run as it was added, but with every one of metrics().
    RunResult resultOf(RunKey run) const;
    /// Nothing if the run has not finished, or has no such value.
    std::optional<double> value(RunKey run, std::string_view metric) const;
    /// The seeds with which a combination has finished, rising.
    std::vector<std::uint64_t> seedsOf(std::size_t combination) const;
    /// Over the finished runs that have a value: the figures of summary.csv.
    Estimate summary(std::size_t combination, std::string_view metric) const;
    /// Of the combination's value less the baseline's, over the seeds on which both have one.
    Estimate pairedDifference(std::size_t combination, std::size_t baseline, std::string_view metric) const;

private:
    struct Warning {
        RunKey firstRun;
        std::string text;
        std::size_t runs = 0;
    };

    void addWarnings(const RunResult& result);
    void addColumn(const std::string& metric);
    std::size_t columnOf(std::string_view metric) const;

    SweepPlan plan_;
    std::vector<std::string> metrics_;
    std::map<RunKey, Row> runs_;
    std::map<RunKey, std::string> failures_;
    /// By their text without its figures, which differ from run to run.
    std::map<std::string, Warning> warnings_;
};

} // namespace antenna
