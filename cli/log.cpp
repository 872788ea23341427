#include "cli/log.hpp"

#include "cli/commands.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/record/file/recording.hpp"
#include "core/record/history/log_export.hpp"

namespace antenna::cli {
namespace {

/// The place of a word in a list.
std::size_t choiceOf(const std::string& option, const std::string& word,
                     const std::vector<std::string>& known, const std::string& complaint) {
    const auto found = std::ranges::find(known, word);
    if (found == known.end()) {
        throw InputError(Problem{.source = option,
                                 .text = complaint + " " + inQuotes(word) +
                                         (known.empty() ? "" : suggestion(word, known))});
    }
    return static_cast<std::size_t>(found - known.begin());
}

std::vector<AgentId> agentsGiven(const Arguments& arguments, const std::string& option, const Names& names) {
    std::vector<AgentId> agents;
    for (const std::string& name : arguments.all(option)) {
        agents.push_back(agentNamed(names, name));
    }
    return agents;
}

ExitStatus printLog(const Arguments& arguments, const Catalogue& /*catalogue*/) {
    const auto format = static_cast<LogFormat>(choiceOf(
        "--format", arguments.text("--format").value_or("text"), {"text", "csv", "jsonl"}, "unknown format"));
    const auto history = openRecording(*arguments.text("RECORDING"));
    exportLog(*history, logFilterFrom(arguments, *history->info()), format, arguments.has("--payloads"),
              [](std::string_view text) {
                  print(text);
                  return true;
              });
    return Done;
}

} // namespace

LogFilter logFilterFrom(const Arguments& arguments, const RunInfo& info) {
    LogFilter filter{.agents = agentsGiven(arguments, "--agent", info.names),
                     .senders = agentsGiven(arguments, "--from", info.names),
                     .recipients = agentsGiven(arguments, "--to", info.names)};

    std::vector<bool> shown(info.messageTypes.size(), !arguments.has("--type"));
    for (const std::string option : {"--type", "--hide"}) {
        for (const std::string& type : arguments.all(option)) {
            shown[choiceOf(option, type, info.messageTypes, "the run sent no message of type")] =
                option == "--type";
        }
    }
    for (MessageTypeId type = 0; type < shown.size(); ++type) {
        if (!shown[type]) {
            filter.hiddenTypes.push_back(type);
        }
    }

    for (const std::string& outcome : arguments.all("--outcome")) {
        filter.outcomes.push_back(static_cast<Outcome>(
            choiceOf("--outcome", outcome, {outcomeNames.begin(), outcomeNames.end()}, "unknown outcome")));
    }
    if (const auto text = arguments.text("--ticks")) {
        const auto ticks = parseTickRange(*text);
        if (!ticks) {
            throw InputError(
                Problem{.source = "--ticks",
                        .text = inQuotes(*text) + " is not a range of ticks; write 812, 800-820 or 800-"});
        }
        filter.ticks = *ticks;
    }
    return filter;
}

Command logCommand() {
    return {"log",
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
             {"--payloads", "", "Add each message's payload to text or CSV; jsonl always has it"}},
            printLog};
}

} // namespace antenna::cli
