#pragma once

#include "core/history/message_log.hpp"

namespace antenna {

/// A row, with its names looked up and its message at hand.
struct LogLine {
    const LogRow& row;
    const std::string& type;
    std::string from;
    std::string to;
    const SentMessage& message;
    /// JSON on one line, or empty.
    const std::string& payload;
};

/// Goes through the filtered log a page at a time, until either function returns false.
void forEachLogLine(const History& history, const LogFilter& filter, bool payloads,
                    FunctionRef<bool(const LogLine&)> visit, FunctionRef<bool()> endPage);

enum class LogFormat { Text, Csv, JsonLines };

/// Gives `write` the filtered log a page at a time, until it returns false. JSON Lines always has payloads.
void exportLog(const History& history, const LogFilter& filter, LogFormat format, bool payloads,
               FunctionRef<bool(std::string_view)> write);

/// Reads "812", "800-820", "800-" or "-820". Nothing if it is none of those, or runs backwards.
std::optional<TickRange> parseTickRange(std::string_view text);

/// The same for the option --ticks. Throws InputError.
TickRange tickRangeIn(std::string_view text);

/// Throws InputError, saying what names there are, unless an agent has this one.
AgentId agentNamed(const Names& names, std::string_view name);

} // namespace antenna
