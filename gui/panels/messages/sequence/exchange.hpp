#pragma once

#include "core/record/history/message_log.hpp"

namespace antenna::gui {

/// What a sequence chart asks for.
struct ExchangeQuery {
    TickRange ticks;
    /// With fewer than two, those that they talk to most are added; with none, the busiest.
    std::vector<AgentId> agents;
    std::vector<MessageTypeId> hiddenTypes;

    friend bool operator==(const ExchangeQuery&, const ExchangeQuery&) = default;
};

/// The messages among a few agents over a few ticks.
struct Exchange {
    static constexpr std::size_t mostLifelines = 16;
    static constexpr std::size_t mostRows = 3000;

    struct Lifeline {
        AgentId agent = nobody;
        /// Of a target.
        std::vector<TickRange> gaps;
    };

    TickRange ticks;
    std::shared_ptr<const RunInfo> info = std::make_shared<const RunInfo>();
    /// By rising id, which puts targets first.
    std::vector<Lifeline> lifelines;
    std::vector<LogRow> rows;
    /// Rows past `mostRows`.
    std::size_t leftOut = 0;
    std::vector<MessageTypeId> hiddenTypes;

    static Exchange gather(const History& history, const ExchangeQuery& query);
};

} // namespace antenna::gui
