#pragma once

#include "gui/session/selection.hpp"
#include "gui/widgets/plot/tick_scale.hpp"

class QFontMetrics;

namespace antenna::gui {

/// Where the timeline's parts lie: a ruler, the coverage under it, and then the lanes, which scroll.
struct TimelineLayout {
    TickScale scale;
    QRectF ruler;
    QRectF coverage;
    QRectF lanes;
    double laneHeight = 1;
    double scrolled = 0;

    TimelineLayout(QSizeF size, const QFontMetrics& font, std::size_t laneCount, double labelWidth);

    QRectF laneBox(std::size_t lane) const {
        return {lanes.left(), lanes.top() + static_cast<double>(lane) * laneHeight - scrolled, lanes.width(),
                laneHeight};
    }
    std::size_t laneAt(double y) const {
        return static_cast<std::size_t>(std::max(0.0, (y - lanes.top() + scrolled) / laneHeight));
    }
};

/// What the timeline draws.
struct TimelineScene {
    const Timeline& timeline;
    const RunInfo& info;
    const Selection& selection;
    Tick tick;
};

void paintTimeline(QPainter& painter, const TimelineLayout& layout, const TimelineScene& scene);
/// Fills `bounds` from the right with the meaning of the lanes' marks, as far as they fit.
void paintLaneLegend(QPainter& painter, const QRectF& bounds);

} // namespace antenna::gui
