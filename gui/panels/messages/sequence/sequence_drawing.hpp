#pragma once

#include "core/history/message_log.hpp"
#include "gui/session/open_run.hpp"
#include "gui/widgets/plot/tick_scale.hpp"

#include <QLineF>

class QFontMetrics;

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

/// An exchange laid out at one size: lifelines across, and an arrow for each row from sending to reading.
class SequenceDrawing {
public:
    SequenceDrawing(const Exchange& exchange, QSizeF size, const QFontMetrics& font);

    const TickScale& scale() const { return scale_; }
    /// That of a message that was never read stops short of its recipient.
    QLineF arrowOf(const LogRow& row) const;
    std::optional<LogRow> rowNear(QPointF point) const;

    void paint(QPainter& painter, const Selection& selection, Tick shownTick) const;

private:
    double yOf(AgentId agent) const;
    void paintLifelines(QPainter& painter, const Selection& selection) const;
    void paintArrow(QPainter& painter, const LogRow& row, bool chosen) const;
    void paintLegend(QPainter& painter) const;

    const Exchange& exchange_;
    TickScale scale_;
    QRectF ruler_;
    QRectF body_;
    QRectF legend_;
    double spacing_;
};

} // namespace antenna::gui
