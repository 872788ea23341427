#include "core/experiment/results.hpp"

#include "core/base/text.hpp"
#include "core/experiment/varied_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace antenna {
namespace {

std::pair<std::ptrdiff_t, std::string_view> placeOfMetric(std::string_view name) {
    static const std::vector<Metric> coverage = CoverageMeter().metrics();
    return {std::ranges::find(coverage, name, &Metric::name) - coverage.begin(), name};
}

} // namespace

void Results::add(const RunResult& result) {
    if (result.failure) {
        if (!runs_.contains(result.key)) {
            failures_[result.key] = *result.failure;
        }
        return;
    }
    for (const Metric& metric : result.metrics) {
        if (columnOf(metric.name) == metrics_.size()) {
            addColumn(metric.name);
        }
    }
    Row row{result.fingerprint, std::vector<std::optional<double>>(metrics_.size())};
    for (const Metric& metric : result.metrics) {
        row.values[columnOf(metric.name)] = metric.value;
    }
    runs_[result.key] = std::move(row);
    failures_.erase(result.key);
    addWarnings(result);
}

void Results::addWarnings(const RunResult& result) {
    std::set<std::string> kinds;
    for (const std::string& text : result.warnings) {
        std::string kind = text;
        std::erase_if(kind, [](char letter) { return letter >= ',' && letter <= '9'; });
        Warning& warning = warnings_[kind];
        if (kinds.insert(kind).second && (warning.runs++ == 0 || result.key < warning.firstRun)) {
            warning.firstRun = result.key;
            warning.text = text;
        }
    }
}

std::vector<std::string> Results::warnings() const {
    std::vector<std::string> lines;
    lines.reserve(warnings_.size());
    for (const auto& [kind, warning] : warnings_) {
        lines.push_back(
            fmt::format("{} (with {}{})", warning.text, plan_.describe(warning.firstRun),
                        warning.runs > 1 ? ", and in " + counted(warning.runs - 1, "other run") : ""));
    }
    for (const Problem& warning : axesWithoutEffect(*this)) {
        lines.push_back(warning.message());
    }
    return lines;
}

RunResult Results::resultOf(RunKey run) const {
    const Row& row = runs_.at(run);
    RunResult result{.key = run, .fingerprint = row.fingerprint};
    for (std::size_t column = 0; column < metrics_.size(); ++column) {
        result.metrics.push_back({metrics_[column], row.values[column]});
    }
    return result;
}

std::optional<double> Results::value(RunKey run, std::string_view metric) const {
    const auto found = runs_.find({plan_.runAs(run.combination), run.seed});
    const std::size_t column = columnOf(metric);
    return found == runs_.end() || column == metrics_.size() ? std::nullopt : found->second.values[column];
}

std::vector<std::uint64_t> Results::seedsOf(std::size_t combination) const {
    combination = plan_.runAs(combination);
    std::vector<std::uint64_t> seeds;
    for (auto run = runs_.lower_bound({combination, 0});
         run != runs_.end() && run->first.combination == combination; ++run) {
        seeds.push_back(run->first.seed);
    }
    return seeds;
}

Estimate Results::summary(std::size_t combination, std::string_view metric) const {
    std::vector<double> sample;
    for (const std::uint64_t seed : seedsOf(combination)) {
        if (const auto found = value({combination, seed}, metric)) {
            sample.push_back(*found);
        }
    }
    return estimateMean(sample);
}

Estimate Results::pairedDifference(std::size_t combination, std::size_t baseline,
                                   std::string_view metric) const {
    std::vector<double> differences;
    for (const std::uint64_t seed : seedsOf(combination)) {
        const auto own = value({combination, seed}, metric);
        const auto other = value({baseline, seed}, metric);
        if (own && other) {
            differences.push_back(*own - *other);
        }
    }
    return estimateMean(differences);
}

void Results::addColumn(const std::string& metric) {
    const auto column =
        std::ranges::lower_bound(metrics_, placeOfMetric(metric), {}, placeOfMetric) - metrics_.begin();
    metrics_.insert(metrics_.begin() + column, metric);
    for (auto& [key, row] : runs_) {
        row.values.insert(row.values.begin() + column, std::nullopt);
    }
}

std::size_t Results::columnOf(std::string_view metric) const {
    return static_cast<std::size_t>(std::ranges::find(metrics_, metric) - metrics_.begin());
}

} // namespace antenna
