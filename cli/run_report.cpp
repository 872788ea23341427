#include "cli/report.hpp"

#include "cli/terminal.hpp"
#include "core/base/text.hpp"
#include "core/measure/coverage.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <set>

namespace antenna::cli {
namespace {

using Rows = std::vector<std::vector<std::string>>;

std::string percent(const Json& share) {
    return fmt::format("{:.1f}%", 100 * share.get<double>());
}

std::string cellText(const Json& value) {
    if (value.is_number_integer() && value >= 0) {
        return withCommas(value.get<std::uint64_t>());
    }
    if (value.is_number()) {
        return fmt::format(fmt::runtime(std::abs(value.get<double>()) < 1000 ? "{:.4g}" : "{:.0f}"),
                           value.get<double>());
    }
    return value.is_string() ? value.get<std::string>() : value.is_null() ? "-" : value.dump();
}

/// Ticks, as seconds if the scenario has units.
std::string timeText(const Json& ticks, const Scenario& scenario) {
    return scenario.hasUnits() ? cellText(ticks.get<double>() * scenario.settings().secondsPerTick()) + " s"
                               : cellText(ticks);
}

std::string worstTargets(const Json& targets, const Scenario& scenario) {
    constexpr std::size_t mostShown = 5;
    std::vector<const Json*> worst;
    for (const Json& target : targets) {
        worst.push_back(&target);
    }
    std::ranges::stable_sort(worst, {},
                             [](const Json* target) { return (*target)["k_coverage"].get<double>(); });
    worst.resize(std::min(worst.size(), mostShown));
    Rows rows{
        {fmt::format("Worst of {}", counted(targets.size(), "target")), "k_coverage", "gaps", "longest"}};
    for (const Json* target : worst) {
        rows.push_back({"  " + cellText((*target)["name"]), percent((*target)["k_coverage"]),
                        cellText((*target)["gaps"]), timeText((*target)["longest_gap"], scenario)});
    }
    return textTable(rows);
}

std::string coverageReport(const Json& result, const Scenario& scenario) {
    const Json& metrics = result["metrics"];
    std::string text = "\n";
    for (const auto& [name, meaning] :
         {std::pair{"k_coverage", "of the time, a target had K followers or more"},
          {"exact_k", "it had exactly K"},
          {"any_coverage", "it had at least one"},
          {"k_observed", "K or more sensed it, whatever they followed"}}) {
        text += fmt::format("{:<13}{:>7}  {}\n", name, percent(metrics[name]), meaning);
    }
    text += '\n' + worstTargets(result["targets"], scenario) + '\n';
    text += fmt::format("Gaps       {}", cellText(metrics["gaps"]));
    if (metrics["gaps"] != 0) {
        text +=
            fmt::format(": {} on average, {} at the longest",
                        scenario.hasUnits() ? timeText(metrics["mean_gap"], scenario)
                                            : fmt::format("{:.1f} ticks", metrics["mean_gap"].get<double>()),
                        timeText(metrics["longest_gap"], scenario));
    }
    return text + fmt::format("\nHand-offs  {}\n", cellText(metrics["handoffs"]));
}

std::string messageReport(const Json& messages) {
    Rows rows{{"Messages"}};
    for (const auto& type : messages.items()) {
        rows.push_back({"  " + type.key()});
    }
    for (const auto& column : messages.front().items()) {
        if (column.key() != "claimed" &&
            std::ranges::any_of(messages, [&](const Json& counts) { return counts[column.key()] != 0; })) {
            rows.front().push_back(column.key());
            auto row = rows.begin();
            for (const Json& counts : messages) {
                const Json& count = counts[column.key()];
                (++row)->push_back(column.key() == "bytes"
                                       ? byteSize(count.get<std::uint64_t>()) +
                                             (counts.contains("claimed") ? " claimed" : "")
                                       : cellText(count));
            }
        }
    }
    return '\n' + textTable(rows);
}

/// What a model added to the result: an object of values, or a list of such objects.
std::string modelReport(const std::string& title, const Json& value) {
    Rows rows;
    for (const auto& item : value.items()) {
        if (value.is_object()) {
            rows.push_back({"  " + item.key(), cellText(item.value())});
            continue;
        }
        rows.resize(std::max<std::size_t>(rows.size(), 1) + 1);
        for (const auto& cell : item.value().items()) {
            const char* indent = rows.back().empty() ? "  " : "";
            if (rows.size() == 2) {
                rows.front().push_back(indent + cell.key());
            }
            rows.back().push_back(indent + cellText(cell.value()));
        }
    }
    return rows.empty() ? "" : fmt::format("\n{}\n{}", title, textTable(rows));
}

} // namespace

std::string readableReport(const Scenario& scenario, const Json& result) {
    const ScenarioSettings& settings = scenario.settings();
    std::string text = printable(scenario.title()) + '\n';
    for (const std::string& note : scenario.notes()) {
        text += printable(note) + '\n';
    }
    text += fmt::format(
        "{}{}{}, seed {}, {:.2f} s, fingerprint {}\n",
        scenario.hasUnits() ? timeText(result["ticks"], scenario) + " in " : "",
        counted(result["ticks"].get<std::uint64_t>(), "tick"),
        settings.warmup > 0
            ? fmt::format(" (warm-up {})", scenario.hasUnits() ? timeText(settings.warmup, scenario)
                                                               : std::to_string(settings.warmup))
            : "",
        settings.seed, result["seconds"].get<double>(), result["fingerprint"].get<std::string>());

    if (!result["metrics"]["k_coverage"].is_null()) {
        text += coverageReport(result, scenario);
    } else if (scenario.resolved().contains("targets") || scenario.resolved().contains("followers")) {
        text += "\nNo coverage to measure: no target was present after the warm-up.\n";
    }
    if (!result["messages"].empty()) {
        text += messageReport(result["messages"]);
        if (const Json& rate = result["metrics"]["bytes_per_tick"]; !rate.is_null()) {
            const bool claimed = std::ranges::any_of(
                result["messages"], [](const Json& counts) { return counts.contains("claimed"); });
            text += fmt::format(
                "\nbytes_per_tick  {}{}{}, for each follower\n", cellText(rate),
                scenario.hasUnits()
                    ? fmt::format(" ({} B/s)", cellText(rate.get<double>() / settings.secondsPerTick()))
                    : "",
                claimed ? " claimed" : "");
        }
    }

    Json modelMetrics = result["metrics"];
    for (const Metric& metric : CoverageMeter().metrics()) {
        modelMetrics.erase(metric.name);
    }
    text += modelReport("metrics", modelMetrics);
    const std::set<std::string> shown{"seed",    "ticks",   "fingerprint", "seconds",
                                      "metrics", "targets", "messages",    "warnings"};
    for (const auto& part : result.items()) {
        text += shown.contains(part.key()) ? "" : modelReport(part.key(), part.value());
    }
    return text;
}

} // namespace antenna::cli
