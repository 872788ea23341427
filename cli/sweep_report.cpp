#include "cli/report.hpp"

#include "cli/terminal.hpp"
#include "core/base/shell.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace antenna::cli {
namespace {

using TextRow = std::vector<std::string>;

std::string figure(std::optional<double> value, bool withSign = false) {
    if (!value) {
        return "-";
    }
    const double size = std::abs(*value);
    const char* sign = *value < 0 ? "-" : withSign ? "+" : "";
    if (size >= 1000 && size < 1e18) {
        return sign + withCommas(static_cast<std::uint64_t>(std::llround(size)));
    }
    return fmt::format("{}{:.{}f}", sign, size, size < 10 ? 3 : 1);
}

std::string countFigure(std::optional<double> value) {
    return value ? withCommas(static_cast<std::uint64_t>(std::llround(*value))) : "-";
}

std::string intervalText(const Estimate& estimate, bool withSign = false) {
    return estimate.low
               ? fmt::format("[{}, {}]", figure(estimate.low, withSign), figure(estimate.high, withSign))
               : "-";
}

/// The first metric that any run has a value of, which is `k_coverage` wherever there are targets.
std::string headlineOf(const Results& results) {
    for (const std::string& metric : results.metrics()) {
        // Where nobody follows or talks these are zero, not empty, and a model's own metrics say more.
        const bool isCost = metric == "follower_distance" || metric == "handoffs" || metric == "messages" ||
                            metric == "bytes";
        const auto hasIt = [&](const auto& run) { return results.value(run.first, metric).has_value(); };
        if (!isCost && std::ranges::any_of(results.runs(), hasIt)) {
            return metric;
        }
    }
    return "k_coverage";
}

/// One metric's mean and interval for each of the combinations, or the first of many.
std::string summaryReport(const Results& results, const std::vector<std::size_t>& combinations) {
    constexpr std::size_t mostShown = 40;
    const SweepPlan& plan = results.plan();
    const std::string metric = headlineOf(results);
    std::vector<TextRow> rows(1);
    for (const Axis& axis : plan.axes) {
        rows[0].push_back(axis.path);
    }
    rows[0].insert(rows[0].end(), {"runs", metric, "95% interval"});
    for (const std::size_t combination :
         std::span(combinations).first(std::min(mostShown, combinations.size()))) {
        TextRow& row = rows.emplace_back();
        while (row.size() < plan.axes.size()) {
            row.push_back(plan.label(row.size(), combination));
        }
        const Estimate estimate = results.summary(combination, metric);
        row.insert(row.end(), {withCommas(results.seedsOf(combination).size()), figure(estimate.mean),
                               intervalText(estimate)});
    }
    const std::size_t hidden = combinations.size() - (rows.size() - 1);
    return textTable(rows) + (hidden > 0 ? fmt::format("... and {} more\n", withCommas(hidden)) : "");
}

} // namespace

std::string comparisonReport(const Results& results, const std::string& metric) {
    const Axis& axis = results.plan().axes.front();
    std::vector<TextRow> rows{{axis.path, "runs", metric, "95% interval", "difference", "95% interval", "",
                               "exact_k", "messages", "bytes"}};
    for (std::size_t index = 0; index < axis.values.size(); ++index) {
        const Estimate own = results.summary(index, metric);
        const Estimate difference = index > 0 ? results.pairedDifference(index, 0, metric) : Estimate();
        rows.push_back({axis.label(index), withCommas(results.seedsOf(index).size()), figure(own.mean),
                        intervalText(own), figure(difference.mean, true), intervalText(difference, true),
                        difference.excludesZero() ? "*" : "", figure(results.summary(index, "exact_k").mean),
                        countFigure(results.summary(index, "messages").mean),
                        countFigure(results.summary(index, "bytes").mean) +
                            (results.summary(index, "claimed").mean ? " (claimed)" : "")});
    }
    std::string text = textTable(rows);
    if (results.plan().seeds.count == 1) {
        text += "\nOne seed gives no interval.\n";
    } else if (axis.values.size() > 1) {
        text +=
            fmt::format("\nDifferences are from {}, seed by seed; * marks one whose interval leaves out 0.\n",
                        axis.label(0));
    }
    return text;
}

std::string folderReport(const std::filesystem::path& folder, const Manifest& manifest,
                         const Results& results) {
    const bool whole = manifest.shard.of == 1;
    std::string text =
        fmt::format("{}: {}, {}{}\n\n", printable(manifest.title), counted(results.runs().size(), "run"),
                    manifest.plan.seeds.text(), whole ? "" : ", shard " + manifest.shard.text());
    if (!results.runs().empty()) {
        text += summaryReport(results, manifest.plan.combinationsIn(manifest.shard));
        text += fmt::format("\nEvery metric:   {} and {}\n", (folder / SweepFolder::runsFile).string(),
                            SweepFolder::summaryFile);
        if (whole && manifest.plan.strategyAxis()) {
            text += fmt::format("Seed by seed:   {}\n", (folder / SweepFolder::differencesFile).string());
        }
        text += whole ? fmt::format("Plots:          antenna-gui {}\n", shellWord(folder.string()))
                      : fmt::format("Join the {} shards with antenna merge.\n", manifest.shard.of);
        text += fmt::format("One run again:  {}\n",
                            rerunCommand(folder, manifest, results.runs().begin()->first));
    }
    return text;
}

} // namespace antenna::cli
