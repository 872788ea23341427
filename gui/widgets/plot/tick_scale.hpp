#pragma once

#include "core/history/timeline.hpp"

#include <QRectF>

class QPainter;

namespace antenna::gui {

/// Time along the x axis. Tick t is the stretch from t to t + 1.
struct TickScale {
    double left = 0;
    double right = 1;
    /// The times at those two pixels.
    double begin = 0;
    double end = 1;

    double pixelsPerTick() const { return (right - left) / (end - begin); }
    double xOf(double time) const { return left + (time - begin) * pixelsPerTick(); }
    double middleOf(Tick tick) const { return xOf(tick + 0.5); }
    double timeAt(double x) const { return begin + (x - left) / pixelsPerTick(); }
    /// The nearest tick that is on the scale.
    Tick tickAt(double x) const {
        return static_cast<Tick>(std::floor(std::clamp(timeAt(x), begin, end - 1e-6)));
    }
    TickRange ticks() const { return {tickAt(left), tickAt(right)}; }

    /// Numbers the ticks within `ruler`, but for those under the cursor's tag, and rules lines down to
    /// `bottom`.
    void paintRuler(QPainter& painter, const QRectF& ruler, double bottom, Tick cursor) const;
    /// Marks the shown tick with a tag in the ruler and a line below it.
    void paintCursor(QPainter& painter, const QRectF& ruler, double bottom, Tick tick) const;
};

} // namespace antenna::gui
