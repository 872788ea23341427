#include "core/experiment/summaries.hpp"

#include "core/base/text.hpp"

#include <fmt/format.h>

namespace antenna {
namespace {

Json estimateJson(const Estimate& estimate) {
    return {{"mean", jsonOrNull(estimate.mean)},
            {"low", jsonOrNull(estimate.low)},
            {"high", jsonOrNull(estimate.high)},
            {"count", estimate.count}};
}

} // namespace

Json comparisonJson(const Scenario& base, const Results& results) {
    const Axis& axis = results.plan().axes.front();
    Json strategies = Json::array();
    for (std::size_t index = 0; index < axis.values.size(); ++index) {
        Json metrics = Json::object();
        Json differences = index > 0 ? Json::object() : Json();
        for (const std::string& metric : results.metrics()) {
            metrics[metric] = estimateJson(results.summary(index, metric));
            if (index > 0) {
                differences[metric] = estimateJson(results.pairedDifference(index, 0, metric));
            }
        }
        Json failures = Json::array();
        for (const auto& [run, error] : results.failures()) {
            if (run.combination == index) {
                failures.push_back({{"seed", run.seed}, {"error", error}});
            }
        }
        strategies.push_back({{"strategy", axis.label(index)},
                              {"runs", results.seedsOf(index).size()},
                              {"metrics", metrics},
                              {"difference", differences},
                              {"failures", failures}});
    }
    return {{"scenario", base.title()},
            {"ticks", base.settings().ticks},
            {"seeds", results.plan().seeds.count},
            {"first_seed", results.plan().seeds.first},
            {"strategies", strategies}};
}

std::string rowsJson(const Results& results) {
    const SweepPlan& plan = results.plan();
    std::string rows;
    for (const auto& [run, kept] : results.runs()) {
        Json row = Json::object();
        const std::vector<std::size_t> choices = plan.choicesOf(run.combination);
        for (const std::size_t choice : choices) {
            const Axis& axis = plan.axes[row.size()];
            const std::string value = plan.applies(row.size(), choices) ? axis.values[choice] : "null";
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

std::string failureReport(const Results& results, const std::function<std::string(RunKey)>& remedy) {
    constexpr std::size_t mostShown = 3;
    std::string text;
    std::size_t shown = 0;
    for (const auto& [run, error] : results.failures()) {
        if (shown++ < mostShown) {
            text += fmt::format("The run with {} failed: {}\n{}", results.plan().describe(run), error,
                                remedy ? remedy(run) : "");
        }
    }
    return shown == 0 ? ""
                      : fmt::format("{}{} failed, and no mean includes {}.\n", text, counted(shown, "run"),
                                    shown == 1 ? "it" : "them");
}

} // namespace antenna
