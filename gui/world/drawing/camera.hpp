#pragma once

#include "core/space/vec2.hpp"

#include <QRectF>

namespace antenna::gui {

/// Maps the world, y up, to a widget's logical pixels, y down.
struct Camera {
    QSizeF size{1, 1};
    /// The point of the world in the middle of the view.
    Vec2 centre;
    /// Pixels to one unit of the world.
    double scale = 1;

    /// Shows all of `box`, with a margin in pixels.
    static Camera fitting(const Box& box, QSizeF size, double margin) {
        const double across = std::max(1.0, size.width() - 2 * margin) / box.size().x;
        const double down = std::max(1.0, size.height() - 2 * margin) / box.size().y;
        return {size, box.centre(), std::min(across, down)};
    }

    QPointF toPixel(Vec2 point) const {
        return {size.width() / 2 + (point.x - centre.x) * scale,
                size.height() / 2 - (point.y - centre.y) * scale};
    }
    QRectF toPixels(const Box& box) const { return QRectF(toPixel(box.low), toPixel(box.high)).normalized(); }
    Vec2 toWorld(QPointF pixel) const {
        return centre + Vec2{pixel.x() - size.width() / 2, size.height() / 2 - pixel.y()} / scale;
    }
    Box visible() const { return {toWorld({0, size.height()}), toWorld({size.width(), 0})}; }
};

} // namespace antenna::gui
