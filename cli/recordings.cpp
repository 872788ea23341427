#include "cli/commands.hpp"
#include "core/base/text.hpp"
#include "core/history/log_export.hpp"
#include "core/recording/recording.hpp"

#include <fmt/format.h>

namespace antenna::cli {
namespace {

ExitStatus printLog(const Arguments& arguments, const Catalogue& /*catalogue*/) {
    const auto format = static_cast<LogFormat>(placeAmong(
        {"text", "csv", "jsonl"}, arguments.text("--format").value_or("text"), "--format: unknown format"));
    const LogRequest request{arguments.all("--agent"),
                             arguments.all("--from"),
                             arguments.all("--to"),
                             arguments.all("--type"),
                             arguments.all("--hide"),
                             arguments.all("--outcome"),
                             tickRangeIn(arguments.text("--ticks").value_or("-"))};
    const auto history = openRecording(*arguments.text("RECORDING"));
    exportLog(*history, request.filterFor(*history->info()), format, arguments.has("--payloads"),
              [](std::string_view text) {
                  print(text);
                  return true;
              });
    return Done;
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

ExitStatus printExplanation(const Arguments& arguments, const Catalogue& /*catalogue*/) {
    const auto history = openRecording(*arguments.text("RECORDING"));
    const TickRange held = history->ticks();
    const ExplainRequest request{*arguments.text("--target"),
                                 arguments.whole("--tick", static_cast<std::uint64_t>(held.first),
                                                 static_cast<std::uint64_t>(held.last))};
    const Explanation explanation = explain(*history, request);
    print(arguments.has("--json")           ? explanationJson(explanation, history->info()->names)
          : request.tick || explanation.gap ? textOf(explanation)
                                            : request.target + " has no gap in this recording.\n");
    return Done;
}

} // namespace

Command logCommand() {
    return {{"log",
             "Print or export a recording's messages",
             {{.name = "RECORDING", .help = "A file made by `antenna run --record`", .required = true},
              {"--agent", "NAME", "Only rows from or to this agent; each filter but --ticks may be repeated",
               true},
              {"--from", "NAME", "Only rows from this agent", true},
              {"--to", "NAME", "Only rows to this agent", true},
              {"--type", "TYPE", "Only messages of this type", true},
              {"--hide", "TYPE", "No messages of this type", true},
              {"--outcome", "OUTCOME",
               "Only rows that ended so: " + alternatives({outcomeNames.begin(), outcomeNames.end()}), true},
              {"--ticks", "RANGE", "Only messages sent on these ticks: 812, 800-820 or 800-"},
              {"--format", "FORMAT", "text (the default), csv or jsonl"},
              {"--payloads", "", "Add each message's payload to text or CSV; jsonl always has it"}}},
            printLog};
}

Command explainCommand() {
    return {{"explain",
             "Say why a target was short of followers",
             {{.name = "RECORDING", .help = "A file made by `antenna run --record`", .required = true},
              {.name = "--target", .value = "NAME", .help = "The target, as in T3", .required = true},
              {"--tick", "N", "The tick to ask about; by default, the start of the target's longest gap"},
              {"--json", "", "Print one JSON object"}}},
            printExplanation};
}

} // namespace antenna::cli
