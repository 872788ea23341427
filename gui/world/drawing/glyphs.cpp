#include "gui/world/drawing/canvas.hpp"

#include <QPainter>
#include <QPainterPath>

#include <array>

namespace antenna::gui {
namespace {

/// From -1 to 1 along x, with its front at +1.
struct Silhouette {
    QPainterPath body;
    QPainterPath limbs;
    /// Drawn paler, over the body.
    QPainterPath wings;
};

/// A closed outline from its upper half, which runs from the nose to the tail.
QPainterPath mirroredOutline(std::initializer_list<QPointF> half) {
    QPolygonF outline(half);
    for (auto point = std::rbegin(half); point != std::rend(half); ++point) {
        outline << QPointF(point->x(), -point->y());
    }
    QPainterPath path;
    path.addPolygon(outline);
    path.closeSubpath();
    return path;
}

void addLimbPair(QPainterPath& limbs, QPointF root, QPointF joint, QPointF tip) {
    for (const double side : {1.0, -1.0}) {
        limbs.moveTo(root.x(), side * root.y());
        limbs.lineTo(joint.x(), side * joint.y());
        limbs.lineTo(tip.x(), side * tip.y());
    }
}

Silhouette antFigure(double head, QSizeF abdomen) {
    Silhouette ant;
    ant.body.setFillRule(Qt::WindingFill);
    ant.body.addEllipse({0.42 + head, 0}, head, head * 0.95);
    ant.body.addEllipse({0.15, 0}, 0.32, 0.17);
    ant.body.addEllipse({-0.1 - abdomen.width(), 0}, abdomen.width(), abdomen.height());
    addLimbPair(ant.limbs, {0.25, 0}, {0.42, 0.42}, {0.68, 0.62});
    addLimbPair(ant.limbs, {0.15, 0}, {0.12, 0.48}, {-0.02, 0.78});
    addLimbPair(ant.limbs, {0.05, 0}, {-0.28, 0.48}, {-0.7, 0.72});
    return ant;
}

Silhouette fishFigure() {
    Silhouette fish;
    fish.body.moveTo(1, 0);
    fish.body.cubicTo({0.7, 0.55}, {0, 0.45}, {-0.55, 0.08});
    fish.body.lineTo(-1, 0.42);
    fish.body.lineTo(-0.86, 0);
    fish.body.lineTo(-1, -0.42);
    fish.body.lineTo(-0.55, -0.08);
    fish.body.cubicTo({0, -0.45}, {0.7, -0.55}, {1, 0});
    return fish;
}

/// A swallow: a short body, swept wings and a forked tail.
Silhouette birdFigure() {
    Silhouette bird;
    bird.body.setFillRule(Qt::WindingFill);
    for (const double side : {1.0, -1.0}) {
        bird.body.moveTo(0.9, 0);
        bird.body.quadTo({0.75, side * 0.2}, {0.5, side * 0.22});
        bird.body.quadTo({0.62, side * 0.95}, {-0.55, side * 1.25});
        bird.body.quadTo({0.02, side * 0.7}, {-0.08, side * 0.2});
        bird.body.lineTo(-0.45, side * 0.12);
        bird.body.lineTo(-1.05, side * 0.34);
        bird.body.lineTo(-0.68, 0);
    }
    return bird;
}

Silhouette figureOf(Glyph glyph) {
    Silhouette figure;
    switch (glyph) {
    case Glyph::Disc:
        figure.body.addEllipse({0, 0}, 0.8, 0.8);
        break;
    case Glyph::Diamond:
        figure.body = mirroredOutline({{1, 0}, {0, 1}, {-1, 0}});
        break;
    case Glyph::Arrow:
        figure.body = mirroredOutline({{1.05, 0}, {-0.85, 0.75}, {-0.42, 0}});
        break;
    case Glyph::Bird:
        figure = birdFigure();
        break;
    case Glyph::Fish:
        figure = fishFigure();
        break;
    case Glyph::Ant:
        figure = antFigure(0.22, {0.45, 0.3});
        addLimbPair(figure.limbs, {0.75, 0.08}, {0.98, 0.3}, {1.22, 0.28});
        break;
    case Glyph::Soldier:
        figure = antFigure(0.36, {0.4, 0.27});
        addLimbPair(figure.limbs, {0.98, 0.24}, {1.24, 0.28}, {1.4, 0.07});
        break;
    case Glyph::Queen:
        figure = antFigure(0.22, {0.6, 0.38});
        addLimbPair(figure.limbs, {0.75, 0.08}, {0.98, 0.3}, {1.22, 0.28});
        for (const double side : {1.0, -1.0}) {
            figure.wings.moveTo(0.25, 0);
            figure.wings.cubicTo({-0.2, side * 1.1}, {-1.9, side * 0.95}, {0.25, 0});
        }
        break;
    case Glyph::Crumb:
        figure.body.addPolygon(QPolygonF{{1, 0.1},
                                         {0.72, 0.7},
                                         {0.05, 0.98},
                                         {-0.66, 0.76},
                                         {-1, 0},
                                         {-0.7, -0.68},
                                         {0, -1},
                                         {0.74, -0.66}});
        figure.body.closeSubpath();
        break;
    }
    return figure;
}

/// What a crumb is drawn as when it is large.
Silhouette heapFigure() {
    Silhouette heap;
    heap.body.addEllipse({0, 0}, 0.34, 0.34);
    for (int grain = 0; grain < 6; ++grain) {
        const Vec2 place = direction(60.0 * grain + 15) * 0.7;
        const double radius = grain % 2 == 0 ? 0.35 : 0.3;
        heap.body.addEllipse({place.x, place.y}, radius, radius);
    }
    return heap;
}

const Silhouette& cachedFigure(Glyph glyph) {
    constexpr auto count = static_cast<std::size_t>(Glyph::Crumb) + 1;
    static const auto figures = [] {
        std::array<Silhouette, count> all;
        for (std::size_t i = 0; i < count; ++i) {
            all[i] = figureOf(static_cast<Glyph>(i));
        }
        return all;
    }();
    // A recording of a later release may name a glyph that this one lacks.
    const auto index = static_cast<std::size_t>(glyph);
    return figures[index < count ? index : 0];
}

} // namespace

bool hasFront(Glyph glyph) {
    return glyph != Glyph::Disc && glyph != Glyph::Diamond && glyph != Glyph::Crumb;
}

void paintGlyph(QPainter& painter, Glyph glyph, QPointF at, QPointF front, double size, const QColor& colour,
                const QColor& edge) {
    static const Silhouette heap = heapFigure();
    const Silhouette& figure = glyph == Glyph::Crumb && size >= 6 ? heap : cachedFigure(glyph);
    const QPointF along = (hasFront(glyph) ? front : QPointF(1, 0)) * size;
    const QTransform place(along.x(), along.y(), -along.y(), along.x(), at.x(), at.y());
    if (!figure.limbs.isEmpty() && size >= 3) {
        painter.setPen(QPen(colour, std::max(0.6, size * 0.09), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.setBrush(Qt::NoBrush);
        painter.drawPath(place.map(figure.limbs));
    }
    // An outline would cut through a figure of several parts.
    const bool outlined = edge.isValid() && size >= 4 && figure.body.fillRule() != Qt::WindingFill;
    painter.setPen(outlined ? QPen(edge, 0.8) : QPen(Qt::NoPen));
    painter.setBrush(colour);
    painter.drawPath(place.map(figure.body));
    if (!figure.wings.isEmpty()) {
        QColor pale = colour;
        pale.setAlpha(colour.alpha() * 2 / 5);
        painter.setBrush(pale);
        painter.drawPath(place.map(figure.wings));
    }
}

} // namespace antenna::gui
