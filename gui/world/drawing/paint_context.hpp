#pragma once

#include "gui/world/drawing/canvas.hpp"
#include "gui/world/drawing/scene.hpp"

namespace antenna::gui {

/// What the layers of one painting share.
struct PaintContext {
    /// An agent in view. On a torus, one that straddles an edge has a sprite on each side.
    struct Sprite {
        const Body* body = nullptr;
        const Appearance* appearance = nullptr;
        const Cover* cover = nullptr;
        QPointF at;
        double size = 0;
        QRgb colour = 0;
        /// Whether it is drawn as the disc that it is, with `size` as its radius.
        bool toScale = false;
    };

    PaintContext(QPainter& painter, const Scene& subject);

    /// Calls `draw(shift)` for each whole turn of a torus that brings the box into view; between walls, for
    /// no shift alone. The canvas clips at the world's edge, so what crosses it comes out in pieces.
    template <class Draw>
    void forEachImage(const Box& box, const Draw& draw) const {
        if (!world.wraps() || (world.bounds().contains(box.low) && world.bounds().contains(box.high))) {
            if (box.overlaps(visible)) {
                draw(Vec2{});
            }
            return;
        }
        for (const double across : {0.0, -1.0, 1.0}) {
            for (const double up : {0.0, -1.0, 1.0}) {
                const Vec2 shift{across * world.size().x, up * world.size().y};
                const Box image{box.low + shift, box.high + shift};
                if (image.overlaps(visible) && image.overlaps(world.bounds())) {
                    draw(shift);
                }
            }
        }
    }

    /// Calls `draw(pixel)` for each image of a point that is within `margin` pixels of the view.
    template <class Draw>
    void forEachSpot(Vec2 point, double margin, const Draw& draw) const {
        const double reach = margin / camera.scale;
        forEachImage(Box{point, point}.grown({reach, reach}),
                     [&](Vec2 shift) { draw(camera.toPixel(point + shift)); });
    }

    /// Calls `draw(pixel, pixel)` for each image of the shortest line between two points.
    template <class Draw>
    void forEachSpan(Vec2 from, Vec2 to, const Draw& draw) const {
        const Vec2 end = from + world.offset(from, to);
        forEachImage(Box{from, from}.including(end),
                     [&](Vec2 shift) { draw(camera.toPixel(from + shift), camera.toPixel(end + shift)); });
    }

    /// Text beside a point, `clearance` pixels off. Unless it is `needed`, it is left
    /// out where it would hide an agent or another label.
    void label(QPointF at, double clearance, const QString& text, const QColor& colour, bool needed = false);

    /// Keeps labels off a box.
    void reserve(const QRectF& box) { taken_.push_back(box); }

    const Scene& scene;
    const Frame& frame;
    const World& world;
    const Camera& camera;
    Box visible;
    Canvas canvas;
    double marker;
    std::vector<Sprite> sprites;

private:
    void gatherSprites();

    /// What labels must keep clear of.
    std::vector<QRectF> taken_;
};

/// On the screen y runs down.
inline QPointF onScreen(Vec2 way) {
    return {way.x, -way.y};
}

void paintArrowHead(QPainter& painter, QPointF tip, QPointF from, double size, const QColor& colour);
void paintCross(QPainter& painter, QPointF at, double size, const QPen& pen);
/// A ring of K arcs, as many of them bold as there are followers; a surplus adds a second ring.
void paintCoverRing(QPainter& painter, QPointF at, double radius, const Cover& cover);

/// A number on a badge, which it returns.
QRectF paintCount(QPainter& painter, QPointF at, int count, const QColor& colour);

// The layers, from the bottom up.
void paintGround(PaintContext& context);
void paintFields(PaintContext& context);
void paintRadii(PaintContext& context);
void paintObstacles(PaintContext& context);
void paintTrails(PaintContext& context);
void paintShapes(PaintContext& context, const std::vector<Shape>& shapes);
void paintLinks(PaintContext& context);
void paintMessages(PaintContext& context);
void paintAgents(PaintContext& context);
void paintHeaps(PaintContext& context);
void paintSelection(PaintContext& context);
void paintChosenMessage(PaintContext& context);
void paintNames(PaintContext& context);
void paintScaleBar(PaintContext& context);

} // namespace antenna::gui
