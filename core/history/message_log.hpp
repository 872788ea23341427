#pragma once

#include "core/base/function_ref.hpp"
#include "core/history/history.hpp"

// The message log has a row for each message and recipient, by message and then by recipient. A message
// of which nothing is known yet has one `in_flight` row, which for a broadcast has no recipient.
namespace antenna {

struct LogRow : Settlement {
    /// The tick on which it was delivered, or -1.
    Tick read = -1;
};

/// A row passes if it meets every condition. An empty list sets none.
struct LogFilter {
    /// The tick of sending.
    TickRange ticks = TickRange::all();
    /// One of these is the sender or the recipient.
    std::vector<AgentId> agents;
    std::vector<AgentId> senders;
    std::vector<AgentId> recipients;
    std::vector<MessageTypeId> hiddenTypes;
    std::vector<Outcome> outcomes;

    friend bool operator==(const LogFilter&, const LogFilter&) = default;
    bool passes(const Settlement& row) const;
};

/// The cost is in proportion to the traffic of the filter's ticks, so ask for a few at a time: a range
/// of ticks is a page of the log.
std::vector<LogRow> logRows(const History& history, const LogFilter& filter);

/// Goes through a log of any length in little memory, a page at a time, until `visit` returns false.
/// Every tick is in one page, even if the page has no rows.
void forEachLogPage(const History& history, const LogFilter& filter,
                    FunctionRef<bool(TickRange, std::span<const LogRow>)> visit);

/// All that is known of one message.
struct MessageRecord {
    SentMessage message;
    /// JSON text, or empty.
    std::string payload;
    std::vector<LogRow> rows;
    /// The messages that answer it, sent on the ticks on which it was read.
    std::vector<MessageId> replies;
};

/// Nothing if the history does not hold the tick on which it was sent.
std::optional<MessageRecord> findMessage(const History& history, MessageId id);

} // namespace antenna
