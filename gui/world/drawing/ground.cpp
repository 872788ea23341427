#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/plot/plot.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>
#include <QPainterPath>

namespace antenna::gui {
namespace {

/// Round coordinates in view, about 130 pixels apart.
double gridStep(const Camera& camera) {
    return roundStep(130 / camera.scale);
}

/// Faint where the field is weak, on a logarithmic scale: a trail is far thinner than its source.
QImage imageOf(const Field& field) {
    float strongest = 0;
    for (const float value : field.values) {
        strongest = std::isfinite(value) ? std::max(strongest, value) : strongest;
    }
    if (strongest <= 0 || field.values.size() != std::size_t{field.columns} * field.rows) {
        return {};
    }
    constexpr float range = 400;
    const float opacityPerLog = 175 / std::log1p(range);
    const QRgb colour = theme().of(field.colour).rgb() & RGB_MASK;
    QImage image(static_cast<int>(field.columns), static_cast<int>(field.rows),
                 QImage::Format_ARGB32_Premultiplied);
    const float* value = field.values.data();
    for (int row = image.height() - 1; row >= 0; --row) {
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(row));
        for (int column = 0; column < image.width(); ++column, ++value) {
            const float share = *value > 0 ? std::min(1.0F, *value / strongest) : 0;
            const auto opacity =
                share > 0 ? static_cast<QRgb>(std::log1p(share * range) * opacityPerLog) : 0U;
            pixels[column] = qPremultiply(colour | opacity << 24);
        }
    }
    return image;
}

QPainterPath pathOf(const Rings& rings, Vec2 shift, const Camera& camera) {
    QPainterPath path;
    for (const std::vector<Vec2>& ring : rings) {
        QPolygonF pixels;
        for (const Vec2 corner : ring) {
            pixels << camera.toPixel(corner + shift);
        }
        path.addPolygon(pixels);
        path.closeSubpath();
    }
    return path;
}

} // namespace

void paintGround(PaintContext& context) {
    QPainter& painter = context.canvas.painter();
    const Camera& camera = context.camera;
    const QRectF view({}, camera.size);
    const QRectF whole = camera.toPixels(context.world.bounds());
    const QRect inside = (whole & view.adjusted(-4, -4, 4, 4)).toRect();
    painter.fillRect(view.toAlignedRect(), theme().window);
    if (inside.isEmpty()) {
        return;
    }
    painter.fillRect(inside, theme().paper);

    const QColor grid = blend(theme().paper, theme().rule, 0.35);
    const double step = gridStep(camera);
    const Vec2 corner = camera.toWorld(inside.topLeft());
    const QPointF first =
        camera.toPixel({std::ceil(corner.x / step) * step, std::floor(corner.y / step) * step});
    const double apart = step * camera.scale;
    for (int line = 0; line < 200 && first.x() + line * apart < inside.right(); ++line) {
        painter.fillRect(qRound(first.x() + line * apart), inside.top(), 1, inside.height(), grid);
    }
    for (int line = 0; line < 200 && first.y() + line * apart < inside.bottom(); ++line) {
        painter.fillRect(inside.left(), qRound(first.y() + line * apart), inside.width(), 1, grid);
    }

    // A torus has no wall, so its edge is dashed.
    painter.setPen(QPen(theme().obstacle, 1, context.world.wraps() ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(inside).adjusted(-0.5, -0.5, 0.5, 0.5));
}

void paintFields(PaintContext& context) {
    QPainter& painter = context.canvas.painter();
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    for (const Field& field : context.frame.scenery.fields) {
        const QRectF whole = context.camera.toPixels(field.bounds);
        const QRectF part = whole & context.canvas.clip();
        const QImage image = part.isEmpty() ? QImage() : imageOf(field);
        if (!image.isNull()) {
            const double across = image.width() / whole.width();
            const double down = image.height() / whole.height();
            painter.drawImage(part, image,
                              {(part.left() - whole.left()) * across, (part.top() - whole.top()) * down,
                               part.width() * across, part.height() * down});
        }
    }
}

void paintObstacles(PaintContext& context) {
    QPainter& painter = context.canvas.painter();
    // A wall may be thinner than a pixel. A hairline is far quicker to draw than any other.
    painter.setPen(QPen(theme().faintInk, 0));
    painter.setBrush(theme().ofWalls());
    for (const Obstacle& obstacle : context.world.obstacles()) {
        context.forEachImage(obstacle.bounds, [&](Vec2 shift) {
            const QRectF box =
                context.camera.toPixels({obstacle.bounds.low + shift, obstacle.bounds.high + shift});
            if (obstacle.shape == Obstacle::Shape::Circle) {
                painter.drawEllipse(box);
            } else if (obstacle.shape == Obstacle::Shape::Polygon) {
                painter.drawPath(pathOf(obstacle.rings(), shift, context.camera));
            } else {
                painter.drawRect(box & context.canvas.clip().adjusted(-2, -2, 2, 2));
            }
        });
    }
}

void paintScaleBar(PaintContext& context) {
    QPainter& painter = context.canvas.painter();
    const double step = gridStep(context.camera) / 2;
    const QRectF inside = context.camera.toPixels(context.world.bounds()) & context.canvas.clip();
    if (inside.width() < 160 || inside.height() < 60) {
        return;
    }
    const QPointF left = QPointF(inside.toRect().bottomLeft()) + QPointF(10.5, -8.5);
    const QPointF right = left + QPointF(std::round(step * context.camera.scale), 0);
    const QPointF serif(0, -4);
    painter.setPen(theme().faintInk);
    painter.drawPolyline(QPolygonF{left + serif, left, right, right + serif});
    painter.drawText(left + QPointF(5, -4), shortNumber(step));
}

} // namespace antenna::gui
