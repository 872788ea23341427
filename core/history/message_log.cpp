#include "core/history/message_log.hpp"

#include <algorithm>

namespace antenna {
namespace {

/// About how many messages, and at most how many ticks, make a page.
constexpr MessageId pageMessages = 2000;
constexpr Tick pageTicks = 2000;

template <class Item>
bool isListed(const std::vector<Item>& items, Item item) {
    return std::ranges::find(items, item) != items.end();
}

template <class Item>
bool isAllowed(const std::vector<Item>& items, Item item) {
    return items.empty() || isListed(items, item);
}

/// The tick on which a message was sent; one past the timeline's end if it has not been.
Tick tickOfSending(const Timeline& timeline, MessageId id) {
    const auto moment = std::ranges::upper_bound(timeline.moments, id, {}, &Timeline::Moment::messagesSent);
    return timeline.first + static_cast<Tick>(moment - timeline.moments.begin());
}

Tick endOfPage(const Timeline& timeline, Tick first) {
    if (!timeline.ticks().contains(first)) {
        return first;
    }
    const Tick filled = tickOfSending(timeline, timeline.at(first).messagesSent + pageMessages) - 1;
    // Each page reads on until its messages have settled, so slow networks get longer pages.
    return std::max(first + timeline.longestDelay / 4, std::min(filled, first + pageTicks));
}

} // namespace

bool LogFilter::passes(const Settlement& row) const {
    return ticks.contains(row.sent) && !isListed(hiddenTypes, row.type) && isAllowed(outcomes, row.outcome) &&
           isAllowed(senders, row.from) && isAllowed(recipients, row.to) &&
           (isAllowed(agents, row.from) || isListed(agents, row.to));
}

std::vector<LogRow> logRows(const History& history, const LogFilter& filter) {
    const TickRange held = history.ticks();
    const TickRange sent = filter.ticks.within(held);
    if (sent.empty()) {
        return {};
    }
    const Tick lastSettling = std::min(held.last, sent.last + history.timeline()->longestDelay);

    std::vector<LogRow> rows;
    // A row for each message sent, by id, which stands only if no outcome of that message turns up.
    std::vector<Settlement> pending;
    const auto settle = [&](const Settlement& row, Tick tick) {
        if (!sent.contains(row.sent) || pending.empty()) {
            return;
        }
        const auto place = static_cast<std::size_t>(row.message - pending.front().message);
        if (place < pending.size()) {
            pending[place].outcome = Outcome::Delivered;
        }
        if (filter.passes(row)) {
            rows.push_back({row, row.outcome == Outcome::Delivered ? tick : -1});
        }
    };

    for (Tick tick = sent.first; tick <= lastSettling; ++tick) {
        const auto traffic = history.traffic(tick);
        if (!traffic) {
            continue;
        }
        for (const SentMessage& message :
             std::span(traffic->sent).first(tick <= sent.last ? traffic->sent.size() : 0)) {
            pending.push_back(
                {message.id, tick, message.type, message.from, message.to, Outcome::InFlight, message.bytes});
        }
        for (const Settlement& row : traffic->settled) {
            settle(row, tick);
        }
    }
    if (const auto ending = history.ending()) {
        for (const Settlement& row : ending->unsettled) {
            settle(row, -1);
        }
    }
    for (const Settlement& row : pending) {
        if (row.outcome == Outcome::InFlight && filter.passes(row)) {
            rows.push_back({row});
        }
    }

    std::ranges::stable_sort(rows, {}, [](const LogRow& row) { return std::pair(row.message, row.to); });
    return rows;
}

void forEachLogPage(const History& history, const LogFilter& filter,
                    FunctionRef<bool(TickRange, std::span<const LogRow>)> visit) {
    const TickRange whole = filter.ticks.within(history.ticks());
    LogFilter page = filter;
    for (Tick first = whole.first; first <= whole.last; first = page.ticks.last + 1) {
        page.ticks = {first, std::min(whole.last, endOfPage(*history.timeline(), first))};
        if (!visit(page.ticks, logRows(history, page))) {
            return;
        }
    }
}

std::optional<MessageRecord> findMessage(const History& history, MessageId id) {
    const Tick tick = tickOfSending(*history.timeline(), id);
    const auto frame = history.frame(tick);
    if (!frame) {
        return std::nullopt;
    }
    const auto message = std::ranges::lower_bound(frame->traffic.sent, id, {}, &SentMessage::id);
    if (message == frame->traffic.sent.end() || message->id != id) {
        return std::nullopt;
    }

    MessageRecord record{*message, message->payloadJson(frame->info->world, frame->info->names),
                         logRows(history, {.ticks = {tick, tick}, .senders = {message->from}})};
    std::erase_if(record.rows, [&](const LogRow& row) { return row.message != id; });

    std::vector<Tick> readOn;
    for (const LogRow& row : record.rows) {
        if (row.read >= 0 && !isListed(readOn, row.read)) {
            readOn.push_back(row.read);
        }
    }
    for (const Tick read : readOn) {
        const auto traffic = history.traffic(read);
        for (std::size_t place = 0; traffic && place < traffic->sent.size(); ++place) {
            if (traffic->sent[place].answers == id) {
                record.replies.push_back(traffic->sent[place].id);
            }
        }
    }
    std::ranges::sort(record.replies);
    return record;
}

} // namespace antenna
