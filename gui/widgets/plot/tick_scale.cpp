#include "gui/widgets/plot/tick_scale.hpp"

#include "gui/widgets/plot/plot.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QPainter>

namespace antenna::gui {

void TickScale::paintRuler(QPainter& painter, const QRectF& ruler, double bottom, Tick cursor) const {
    const TickRange shown = ticks();
    for (const double mark :
         roundMarks(shown.first, shown.last, std::max(2, static_cast<int>((right - left) / 90)), true)) {
        const double x = std::floor(xOf(mark + 0.5)) + 0.5;
        painter.setPen(withAlpha(theme().rule, 0.6));
        painter.drawLine(QLineF(x, ruler.bottom(), x, bottom));
        const QString text = QString::number(static_cast<Tick>(mark));
        const double width = painter.fontMetrics().horizontalAdvance(text) + 4;
        if (shown.contains(cursor) && std::abs(middleOf(cursor) - x) < width + 8) {
            continue;
        }
        painter.setPen(theme().faintInk);
        painter.drawText(
            QRectF(std::min(x - width / 2, ruler.right() - width), ruler.top(), width, ruler.height()),
            Qt::AlignCenter, text);
    }
}

void TickScale::paintCursor(QPainter& painter, const QRectF& ruler, double bottom, Tick tick) const {
    if (!ticks().contains(tick)) {
        return;
    }
    const double x = middleOf(tick);
    painter.setPen(QPen(theme().accent, 1.5));
    painter.drawLine(QLineF(x, ruler.center().y(), x, bottom));

    const QString text = QString::number(tick);
    const double width = painter.fontMetrics().horizontalAdvance(text) + 12;
    const QRectF tag(std::min(x - width / 2, ruler.right() - width), ruler.top() + 1, width,
                     ruler.height() - 2);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().accent);
    painter.drawRoundedRect(tag, 4, 4);
    painter.setPen(theme().paper);
    painter.drawText(tag, Qt::AlignCenter, text);
}

} // namespace antenna::gui
