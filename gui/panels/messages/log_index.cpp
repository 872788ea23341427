#include "gui/panels/messages/log_index.hpp"

#include "core/base/error.hpp"

namespace antenna::gui {
namespace {

constexpr std::size_t fewRows = 64;
constexpr std::size_t recentPages = 4;

} // namespace

LogIndex::Page LogIndex::Page::of(TickRange ticks, std::span<const LogRow> rows) {
    return {ticks, static_cast<int>(rows.size()),
            rows.size() <= fewRows ? std::make_shared<const std::vector<LogRow>>(rows.begin(), rows.end())
                                   : nullptr};
}

std::vector<LogIndex::Page>::const_iterator LogIndex::firstEndingFrom(Tick tick) const {
    return std::ranges::lower_bound(pages_, tick, {}, [](const Page& page) { return page.ticks.last; });
}

Tick LogIndex::startOfPage(Tick tick) const {
    const auto page = firstEndingFrom(tick);
    return page == pages_.end() ? tick : std::min(tick, page->ticks.first);
}

int LogIndex::rowsBefore(Tick tick) const {
    const auto page = firstEndingFrom(tick);
    return page == pages_.end() ? size() : page->start;
}

void LogIndex::replaceFrom(Tick tick, std::vector<Page> pages) {
    pages_.erase(firstEndingFrom(tick), pages_.end());
    std::erase_if(recent_, [&](const auto& fetched) { return fetched.first.last >= tick; });
    const std::size_t kept = pages_.size();
    std::ranges::move(pages, std::back_inserter(pages_));
    renumber(kept);
}

int LogIndex::dropBefore(Tick tick) {
    if (pages_.empty() || pages_.front().ticks.first >= tick) {
        return 0;
    }
    const int before = size();
    pages_.erase(pages_.begin(), firstEndingFrom(tick));
    if (!pages_.empty() && pages_.front().ticks.first < tick) {
        Page& cut = pages_.front();
        const Page rest{{tick, cut.ticks.last}};
        cut.size = std::min(cut.size, static_cast<int>(rowsOf(rest)->size()));
        cut.ticks = rest.ticks;
        cut.rows = nullptr;
    }
    std::erase_if(pages_, [](const Page& page) { return page.size == 0; });
    renumber(0);
    return before - size();
}

void LogIndex::renumber(std::size_t from) {
    for (std::size_t place = from; place < pages_.size(); ++place) {
        pages_[place].start = place == 0 ? 0 : pages_[place - 1].start + pages_[place - 1].size;
    }
}

std::optional<LogRow> LogIndex::row(int number) const {
    if (number < 0 || number >= size()) {
        return std::nullopt;
    }
    const Page& page = *std::prev(std::ranges::upper_bound(pages_, number, {}, &Page::start));
    const Rows rows = rowsOf(page);
    const auto place = static_cast<std::size_t>(number - page.start);
    return place < rows->size() ? std::optional((*rows)[place]) : std::nullopt;
}

int LogIndex::placeOf(const LogRow& row) const {
    const auto page = firstEndingFrom(row.sent);
    if (page == pages_.end()) {
        return size();
    }
    const auto order = [](const LogRow& each) { return std::tuple(each.sent, each.message, each.to); };
    const Rows rows = rowsOf(*page);
    const auto place = std::ranges::lower_bound(*rows, order(row), {}, order) - rows->begin();
    return page->start + std::min(static_cast<int>(place), page->size);
}

LogIndex::Rows LogIndex::rowsOf(const Page& page) const {
    if (page.rows) {
        return page.rows;
    }
    if (const auto known = std::ranges::find(recent_, page.ticks, &std::pair<TickRange, Rows>::first);
        known != recent_.end()) {
        return known->second;
    }
    LogFilter filter = filter_;
    filter.ticks = page.ticks;
    Rows rows;
    try {
        rows = std::make_shared<const std::vector<LogRow>>(logRows(*history_, filter));
    } catch (const InputError&) {
        // The file was whole when this page was counted. Blank rows are all that a painter can do.
        rows = std::make_shared<const std::vector<LogRow>>();
    }
    recent_.emplace_front(page.ticks, rows);
    recent_.resize(std::min(recent_.size(), recentPages));
    return rows;
}

} // namespace antenna::gui
