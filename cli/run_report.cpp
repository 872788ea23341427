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

std::string worstTargets(const Json& targets) {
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
                        cellText((*target)["gaps"]), cellText((*target)["longest_gap"])});
    }
    return textTable(rows);
}

std::string coverageReport(const Json& result) {
    const Json& metrics = result["metrics"];
    std::string text = "\n";
    for (const auto& [name, meaning] :
         {std::pair{"k_coverage", "of the time, a target had K followers or more"},
          {"exact_k", "it had exactly K"},
          {"any_coverage", "it had at least one"},
          {"k_observed", "K or more sensed it, whatever they followed"}}) {
        text += fmt::format("{:<13}{:>7}  {}\n", name, percent(metrics[name]), meaning);
    }
    text += '\n' + worstTargets(result["targets"]) + '\n';
    text += fmt::format("Gaps       {}", cellText(metrics["gaps"]));
    if (metrics["gaps"] != 0) {
        text += fmt::format(": {:.1f} ticks on average, {} at the longest", metrics["mean_gap"].get<double>(),
                            cellText(metrics["longest_gap"]));
    }
    return text + fmt::format("\nHand-offs  {}\n", cellText(metrics["handoffs"]));
}

std::string messageReport(const Json& messages) {
    Rows rows{{"Messages"}};
    for (const auto& type : messages.items()) {
        rows.push_back({"  " + type.key()});
    }
    for (const auto& column : messages.front().items()) {
        if (std::ranges::any_of(messages, [&](const Json& counts) { return counts[column.key()] != 0; })) {
            rows.front().push_back(column.key());
            auto row = rows.begin();
            for (const Json& counts : messages) {
                const Json& count = counts[column.key()];
                (++row)->push_back(column.key() == "bytes" ? byteSize(count.get<std::uint64_t>())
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
        "{}{}, seed {}, {:.2f} s, fingerprint {}\n", counted(result["ticks"].get<std::uint64_t>(), "tick"),
        settings.warmup > 0 ? fmt::format(" (warm-up {})", settings.warmup) : "", settings.seed,
        result["seconds"].get<double>(), result["fingerprint"].get<std::string>());

    if (!result["metrics"]["k_coverage"].is_null()) {
        text += coverageReport(result);
    } else if (scenario.resolved().contains("targets") || scenario.resolved().contains("followers")) {
        text += "\nNo coverage to measure: no target was present after the warm-up.\n";
    }
    if (!result["messages"].empty()) {
        text += messageReport(result["messages"]);
        if (const Json& rate = result["metrics"]["bytes_per_tick"]; !rate.is_null()) {
            text += fmt::format("\nbytes_per_tick  {}, for each follower\n", cellText(rate));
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
