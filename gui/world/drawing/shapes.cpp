#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>

namespace antenna::gui {
namespace {

constexpr std::size_t mostSmoothShapes = 300;
constexpr std::size_t mostLabelledShapes = 40;

/// A pale copy of the agent where it is believed to be, tied to where it is.
void paintGhost(PaintContext& context, const Shape& shape, const QColor& colour) {
    const Body* truth = context.frame.bodies.find(shape.agent);
    const Glyph glyph = truth != nullptr ? context.frame.groupOf(*truth).look.glyph : Glyph::Disc;
    const Vec2 belief = context.world.wraps() ? context.world.inside(shape.points[0]) : shape.points[0];
    if (truth != nullptr && truth->position == belief) {
        // It would only blur the agent, so a ring says that it is known.
        context.forEachSpot(belief, 2 * context.marker, [&](QPointF at) {
            context.canvas.sector(at, context.marker * 1.35, {1, 0}, 360, colour.rgb(), 0, Qt::DotLine);
        });
        return;
    }
    if (truth != nullptr) {
        context.forEachSpan(belief, truth->position, [&](QPointF from, QPointF to) {
            context.canvas.line(from, to, faded(colour.rgb(), 0.8), 1, Qt::DotLine);
        });
    }
    context.forEachSpot(belief, 2 * context.marker, [&](QPointF at) {
        context.canvas.glyph(glyph, at, truth != nullptr ? onScreen(truth->facing) : QPointF(1, 0),
                             context.marker * 1.1, faded(colour.rgb(), 0.22), colour.rgb());
    });
}

/// Returns where a label would go.
QPointF paintShape(PaintContext& context, const Shape& shape, Vec2 shift, const QColor& colour) {
    Canvas& canvas = context.canvas;
    const auto pixel = [&](std::size_t point) { return context.camera.toPixel(shape.points[point] + shift); };
    const std::size_t last = shape.points.size() - 1;
    const double radius = shape.radius * context.camera.scale;
    switch (shape.type) {
    case Shape::Type::Path:
    case Shape::Type::Arrow:
        for (std::size_t point = 0; point < last; ++point) {
            canvas.line(pixel(point), pixel(point + 1), faded(colour.rgb(), 0.9), 1.5);
        }
        if (shape.type == Shape::Type::Arrow && last > 0) {
            const double size = std::min(8.0, QLineF(pixel(last - 1), pixel(last)).length());
            paintArrowHead(canvas.painter(), pixel(last), pixel(last - 1), size, colour);
        }
        return pixel(last);
    case Shape::Type::Ring:
    case Shape::Type::Disc:
        canvas.circle(pixel(0), std::max(radius, 2.0), colour.rgb(),
                      shape.type == Shape::Type::Disc ? faded(colour.rgb(), 0.35) : 0);
        return pixel(0) + QPointF(radius, -radius) * 0.6;
    case Shape::Type::Cross:
        paintCross(canvas.painter(), pixel(0), 4.5, QPen(colour, 1.8, Qt::SolidLine, Qt::RoundCap));
        break;
    case Shape::Type::Ghost:
        break;
    }
    return pixel(0);
}

/// A ghost that sits on its agent needs no name of its own.
bool needsLabel(const PaintContext& context, const Shape& shape) {
    const Body* truth = shape.type == Shape::Type::Ghost ? context.frame.bodies.find(shape.agent) : nullptr;
    return !shape.label.empty() &&
           (truth == nullptr ||
            context.world.distance(truth->position, shape.points[0]) * context.camera.scale > 20);
}

} // namespace

void paintArrowHead(QPainter& painter, QPointF tip, QPointF from, double size, const QColor& colour) {
    const Vec2 way = unit({tip.x() - from.x(), tip.y() - from.y()}) * size;
    const QPointF base = tip - QPointF(way.x, way.y);
    const QPointF side = QPointF(-way.y, way.x) * 0.42;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, base + side, base - side});
}

void paintCross(QPainter& painter, QPointF at, double size, const QPen& pen) {
    painter.setPen(pen);
    painter.drawLine(at + QPointF(-size, -size), at + QPointF(size, size));
    painter.drawLine(at + QPointF(-size, size), at + QPointF(size, -size));
}

void paintShapes(PaintContext& context, const std::vector<Shape>& shapes) {
    context.canvas.setHasty(shapes.size() > mostSmoothShapes);
    for (const Shape& shape : shapes) {
        if (shape.points.empty()) {
            continue;
        }
        const QColor colour = theme().of(shape.colour);
        if (shape.type == Shape::Type::Ghost) {
            paintGhost(context, shape, colour);
        }
        Box box{shape.points[0], shape.points[0]};
        for (const Vec2 point : shape.points) {
            box = box.including(point);
        }
        const double reach = shape.radius + 8 / context.camera.scale;
        context.forEachImage(box.grown({reach, reach}), [&](Vec2 shift) {
            const QPointF spot = paintShape(context, shape, shift, colour);
            if (shapes.size() <= mostLabelledShapes && needsLabel(context, shape)) {
                // A ring round an agent speaks of it, however crowded it is there.
                context.label(spot, 6, qt(shape.label), colour,
                              shape.type == Shape::Type::Ring &&
                                  context.frame.bodies.find(shape.agent) != nullptr &&
                                  &shapes == &context.frame.scenery.shapes);
            }
        });
    }
}

} // namespace antenna::gui
