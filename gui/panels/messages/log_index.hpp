#pragma once

#include "core/history/message_log.hpp"

#include <deque>

namespace antenna::gui {

/// Numbers the rows of a filtered log, and fetches them by number. It holds a count for each page of the
/// log, and only a few pages' rows, so its size hardly depends on the log's.
class LogIndex {
public:
    using Rows = std::shared_ptr<const std::vector<LogRow>>;

    struct Page {
        TickRange ticks;
        int size = 0;
        /// Kept if they are few: a screenful of such rows would take many pages to fetch.
        Rows rows;
        /// The number of its first row.
        int start = 0;

        static Page of(TickRange ticks, std::span<const LogRow> rows);
    };

    /// Views cannot number many more.
    static constexpr int mostRows = 30'000'000;

    LogIndex() = default;
    LogIndex(std::shared_ptr<const History> history, LogFilter filter)
        : history_(std::move(history)), filter_(std::move(filter)) {}

    const std::shared_ptr<const History>& history() const { return history_; }
    const LogFilter& filter() const { return filter_; }
    int size() const { return pages_.empty() ? 0 : pages_.back().start + pages_.back().size; }

    /// The first tick of the page that holds a tick, or else that tick.
    Tick startOfPage(Tick tick) const;
    /// The rows of the pages that end before a tick.
    int rowsBefore(Tick tick) const;
    /// Replaces the pages from a tick on.
    void replaceFrom(Tick tick, std::vector<Page> pages);
    /// Forgets the rows sent before a tick, which the history has dropped. Returns how many.
    int dropBefore(Tick tick);

    /// Nothing if the history has changed under that row, or is damaged there.
    std::optional<LogRow> row(int number) const;
    /// The number of the first row that does not come before this one, by tick, message and recipient.
    int placeOf(const LogRow& row) const;

private:
    std::vector<Page>::const_iterator firstEndingFrom(Tick tick) const;
    Rows rowsOf(const Page& page) const;
    void renumber(std::size_t from);

    std::shared_ptr<const History> history_;
    LogFilter filter_;
    /// None is empty.
    std::vector<Page> pages_;
    mutable std::deque<std::pair<TickRange, Rows>> recent_;
};

} // namespace antenna::gui
