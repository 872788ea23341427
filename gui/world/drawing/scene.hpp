#pragma once

#include "core/history/message_log.hpp"
#include "core/space/vec2.hpp"
#include "gui/world/drawing/layers.hpp"

#include <QRectF>

#include <optional>

class QFont;
class QPainter;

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

/// Where each agent was on one tick, by id.
using Positions = std::vector<std::optional<Vec2>>;
Positions positionsOf(const Frame& frame);

/// All that one picture of the world is made from.
struct Scene {
    const Frame& frame;
    const Layers& layers;
    Camera camera;
    /// For the trails, the newest first.
    std::vector<const Positions*> past;
    /// By message type; it may be shorter than the run info's list.
    std::vector<bool> broadcast;

    std::vector<AgentId> selected;
    /// That of the last agent selected, or null.
    const Account* account = nullptr;
    /// The copies of the chosen message.
    std::vector<LogRow> chosenRows;
    /// The target of the chosen gap.
    AgentId gapTarget = nobody;
};

/// Fills the camera's view. It draws only what is in view, and the more that is, the more simply.
void paintScene(QPainter& painter, const Scene& scene);

/// Half the length in pixels of a glyph that has no size of its own: smaller where agents are close.
double markerSize(const Frame& frame, const Camera& camera);
/// The same for a glyph of `size` units, which is kept large enough to make out.
double glyphSize(Glyph glyph, double size, const Camera& camera, double marker);

} // namespace antenna::gui
