#include "cli/commands.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/record/explain/explanation.hpp"
#include "core/record/file/recording.hpp"
#include "core/record/history/log_export.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna::cli {
namespace {

std::string explanationText(const Explanation& explanation) {
    std::string text = explanation.headline + ".\n";
    if (explanation.gap) {
        text += describeGap(explanation) + ".\n";
    }
    text += explanation.findings.empty() ? "" : "\n";
    for (const Finding& finding : explanation.findings) {
        text += fmt::format("  {}. [tick {}{}]\n", finding.text, finding.tick,
                            finding.message < 0 ? "" : fmt::format(", message #{}", finding.message));
    }
    if (explanation.unlisted > 0) {
        text += fmt::format("  {}.\n", describeUnlisted(explanation));
    }
    return text;
}

std::string explanationJson(const Explanation& explanation, const Names& names) {
    Json result = {
        {"target", names.of(explanation.target)},
        {"tick", explanation.tick},
        {"k", explanation.cover ? Json(explanation.cover->k) : Json()},
        {"covering", Json::array()},
        {"gap", explanation.gap ? Json{explanation.gap->ticks.first, explanation.gap->ticks.last} : Json()},
        {"gap_is_older", explanation.gapIsOlder},
        {"headline", explanation.headline},
        {"findings", Json::array()},
        {"unlisted", explanation.unlisted}};
    for (const AgentId follower : explanation.covering) {
        result["covering"].push_back(names.of(follower));
    }
    for (const Finding& finding : explanation.findings) {
        result["findings"].push_back(
            {{"agent", finding.agent == nobody ? Json() : Json(names.of(finding.agent))},
             {"cause", finding.cause},
             {"text", finding.text},
             {"tick", finding.tick},
             {"message", finding.message < 0 ? Json() : Json(finding.message)}});
    }
    return jsonText(result, 2) + "\n";
}

/// The first tick of the target's longest gap.
Tick worstTickOf(const TimelineRow& row) {
    return row.gaps.empty() ? row.present.front().first
                            : std::ranges::max(row.gaps, {}, &TickRange::size).first;
}

ExitStatus printExplanation(const Arguments& arguments, const Catalogue& /*catalogue*/) {
    const auto history = openRecording(*arguments.text("RECORDING"));
    const auto info = history->info();
    const std::string name = *arguments.text("--target");
    const AgentId target = agentNamed(info->names, name);

    const TimelineView timeline = history->timeline();
    const auto row = timeline->rows.find(target);
    if (row == timeline->rows.end() || row->second.present.empty()) {
        throw InputError(Problem{.source = "--target",
                                 .text = inQuotes(name) + " is never an active target in this recording"});
    }
    const TickRange held = history->ticks();
    const auto tick = arguments.whole("--tick", static_cast<std::uint64_t>(held.first),
                                      static_cast<std::uint64_t>(held.last));

    const Explanation explanation =
        explain(*history, target, tick ? static_cast<Tick>(*tick) : worstTickOf(row->second));
    if (!tick && row->second.gaps.empty() && !arguments.has("--json")) {
        print(name + " has no gap in this recording.\n");
        return Done;
    }
    print(arguments.has("--json") ? explanationJson(explanation, info->names) : explanationText(explanation));
    return Done;
}

} // namespace

Command explainCommand() {
    return {"explain",
            "Say why a target was short of followers",
            {{.name = "RECORDING", .help = "A file made by `antenna run --record`", .required = true},
             {.name = "--target", .value = "NAME", .help = "The target, as in T3", .required = true},
             {"--tick", "N", "The tick to ask about; by default, the start of the target's longest gap"},
             {"--json", "", "Print one JSON object"}},
            printExplanation};
}

} // namespace antenna::cli
