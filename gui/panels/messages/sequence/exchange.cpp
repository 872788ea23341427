#include "gui/panels/messages/sequence/exchange.hpp"

#include <set>

namespace antenna::gui {
namespace {

constexpr std::size_t mostUnchosen = 6;

/// The agent in most of the rows that involve someone in `group`, or in most rows if that is empty.
AgentId closestTo(const std::set<AgentId>& group, const std::vector<LogRow>& rows) {
    std::map<AgentId, std::size_t> counts;
    for (const LogRow& row : rows) {
        if (group.empty() || group.contains(row.from) || group.contains(row.to)) {
            ++counts[row.from];
            ++counts[row.to];
        }
    }
    std::erase_if(counts,
                  [&](const auto& count) { return count.first == nobody || group.contains(count.first); });
    return counts.empty()
               ? nobody
               : std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

} // namespace

Exchange Exchange::gather(const History& history, const ExchangeQuery& query) {
    const std::span chosen = std::span(query.agents).last(std::min(query.agents.size(), mostLifelines));
    // Messages sent before the first tick may still be on their way.
    const Tick earliest =
        query.ticks.first - std::min(history.timeline()->longestDelay, 10 * query.ticks.size());
    const auto rowsOf = [&](const std::set<AgentId>& those) {
        std::vector<LogRow> found;
        forEachLogPage(history,
                       {.ticks = {earliest, query.ticks.last},
                        .agents = {those.begin(), those.end()},
                        .hiddenTypes = query.hiddenTypes},
                       [&](TickRange /*page*/, std::span<const LogRow> rows) {
                           std::ranges::copy_if(rows, std::back_inserter(found), [&](const LogRow& row) {
                               return std::max(row.sent, row.read) >= query.ticks.first;
                           });
                           return found.size() < 200 * mostRows;
                       });
        return found;
    };
    std::set<AgentId> agents(chosen.begin(), chosen.end());
    Exchange exchange{.ticks = query.ticks, .rows = rowsOf(agents), .hiddenTypes = query.hiddenTypes};
    while (chosen.size() < 2 && agents.size() < chosen.size() + mostUnchosen) {
        const AgentId next = closestTo(agents, exchange.rows);
        if (next == nobody) {
            break;
        }
        agents.insert(next);
    }
    if (agents.size() > chosen.size()) {
        // Those that were added talk among themselves too.
        exchange.rows = rowsOf(agents);
    }
    std::erase_if(exchange.rows, [&](const LogRow& row) {
        return !agents.contains(row.from) || (row.to != nobody && !agents.contains(row.to));
    });
    exchange.leftOut = exchange.rows.size() - std::min(exchange.rows.size(), mostRows);
    exchange.rows.resize(exchange.rows.size() - exchange.leftOut);

    const TimelineView timeline = history.timeline();
    exchange.info = history.info();
    for (const AgentId agent : agents) {
        Lifeline& lifeline = exchange.lifelines.emplace_back(Lifeline{agent});
        if (const auto row = timeline->rows.find(agent); row != timeline->rows.end()) {
            std::ranges::copy_if(row->second.gaps, std::back_inserter(lifeline.gaps),
                                 [&](TickRange gap) { return !gap.within(query.ticks).empty(); });
        }
    }
    // A rewind may have taken a type back meanwhile.
    std::erase_if(exchange.rows,
                  [&](const LogRow& row) { return row.type >= exchange.info->messageTypes.size(); });
    return exchange;
}

} // namespace antenna::gui
