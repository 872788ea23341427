#pragma once

#include "gui/panels/messages/sequence/exchange.hpp"
#include "gui/session/selection.hpp"
#include "gui/widgets/plot/tick_scale.hpp"

#include <QLineF>

class QFontMetrics;

namespace antenna::gui {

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
