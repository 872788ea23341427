#pragma once

#include "gui/session/open_run.hpp"
#include "gui/session/summary.hpp"
#include "gui/widgets/plot/tick_scale.hpp"

#include <vector>

class QFontMetrics;

namespace antenna::gui {

/// Where the timeline's parts lie: a ruler, the coverage under it, and then the rows, which scroll.
struct TimelineLayout {
    TickScale scale;
    QRectF ruler;
    QRectF coverage;
    QRectF rows;
    double rowHeight = 1;
    double scrolled = 0;

    TimelineLayout(QSizeF size, const QFontMetrics& font, std::size_t rowCount, double labelWidth);

    QRectF rowBox(std::size_t row) const {
        return {rows.left(), rows.top() + static_cast<double>(row) * rowHeight - scrolled, rows.width(),
                rowHeight};
    }
    std::size_t rowAt(double y) const {
        return static_cast<std::size_t>(std::max(0.0, (y - rows.top() + scrolled) / rowHeight));
    }
};

/// What the timeline draws.
struct TimelineScene {
    const Timeline& timeline;
    const RunInfo& info;
    const Selection& selection;
    Tick tick;
    const std::vector<EventMark>& events;
};

void paintTimeline(QPainter& painter, const TimelineLayout& layout, const TimelineScene& scene);
/// Fills `bounds` from the right with the meaning of the rows' marks, as far as they fit.
void paintRowLegend(QPainter& painter, const QRectF& bounds);

} // namespace antenna::gui
