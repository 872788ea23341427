#include "gui/world/drawing/canvas.hpp"

#include <QPainter>
#include <QPainterPath>
#include <QTransform>

#include <unordered_map>

namespace antenna::gui {
namespace {

constexpr int bearings = 48;
/// In pixels. Larger things are few enough, or thin enough, to draw otherwise.
constexpr double largestStampedGlyph = 24;
constexpr double largestStampedSector = 48;
/// Past this radius in pixels QPainter's dashes and curves cost more than the view is worth.
constexpr double largestSmoothSector = 4000;
constexpr std::size_t mostStamps = 4000;

int bearingOf(QPointF front) {
    const double turns = std::atan2(front.y(), front.x()) / (2 * std::numbers::pi);
    return std::isfinite(turns) ? qRound((turns + 1) * bearings) % bearings : 0;
}

QPointF frontOf(int bearing) {
    const Vec2 front = direction(bearing * 360.0 / bearings);
    return {front.x, front.y};
}

/// `shape` is a glyph's number, or 256 plus a sector's angle; `size` is in quarters of a pixel.
template <class Make>
const Stamp& stampFor(int shape, int size, int bearing, double ratio, const Make& make) {
    static std::unordered_map<std::uint64_t, Stamp> stamps;
    static std::pair<std::uint64_t, const Stamp*> latest;
    const std::uint64_t key =
        static_cast<std::uint64_t>(shape) << 48 | static_cast<std::uint64_t>(size) << 32 |
        static_cast<std::uint64_t>(bearing) << 16 | static_cast<std::uint64_t>(ratio * 100);
    if (latest.first != key) {
        if (stamps.size() > mostStamps) {
            stamps.clear();
        }
        const auto [place, added] = stamps.try_emplace(key);
        if (added) {
            place->second = make();
        }
        latest = {key, &place->second};
    }
    return *latest.second;
}

QPainterPath sectorPath(QPointF centre, double radius, QPointF front, double angle) {
    QPainterPath path;
    if (angle >= 360) {
        path.addEllipse(centre, radius, radius);
        return path;
    }
    path.moveTo(centre);
    path.arcTo({centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius},
               angleOf({front.x(), -front.y()}) - angle / 2, angle);
    path.closeSubpath();
    return path;
}

/// Whether no part of a sector's outline can lie in the rectangle.
bool outlineMisses(const QRectF& rectangle, QPointF centre, double radius, double angle) {
    const QPointF apart = centre - rectangle.center();
    const Vec2 offset{std::abs(apart.x()), std::abs(apart.y())};
    const Vec2 half{rectangle.width() / 2, rectangle.height() / 2};
    const Vec2 nearest{std::max(0.0, offset.x - half.x), std::max(0.0, offset.y - half.y)};
    return squaredLength(nearest) > radius * radius ||
           (angle >= 360 && squaredLength(offset + half) < radius * radius);
}

/// Calls `draw` for each side of a polygon that lies within a fraction of a pixel of the sector.
template <class Draw>
void traceSector(QPointF centre, double radius, QPointF front, double angle, const Draw& draw) {
    const int sides = static_cast<int>(std::clamp(5 * std::sqrt(radius) * angle / 360, 6.0, 2000.0));
    const Vec2 turn = direction(angle / sides);
    Vec2 spoke = rotated({front.x(), front.y()}, -angle / 2) * radius;
    const auto tip = [&] { return centre + QPointF(spoke.x, spoke.y); };
    if (angle < 360) {
        draw(centre, tip());
    }
    for (int side = 0; side < sides; ++side) {
        const QPointF from = tip();
        spoke = {spoke.x * turn.x - spoke.y * turn.y, spoke.x * turn.y + spoke.y * turn.x};
        draw(from, tip());
    }
    if (angle < 360) {
        draw(tip(), centre);
    }
}

} // namespace

Canvas::Canvas(QPainter& painter, const QRectF& view) : painter_(painter), view_(view) {
    auto* image = dynamic_cast<QImage*>(painter.device());
    if (image != nullptr && image->format() == QImage::Format_RGB32 &&
        painter.deviceTransform().type() <= QTransform::TxScale) {
        raster_.emplace(*image, painter.deviceTransform());
    }
    painter.setRenderHint(QPainter::Antialiasing);
    setClip(view);
}

void Canvas::setClip(const QRectF& clip) {
    clip_ = clip & view_;
    painter_.setClipRect(clip_.toAlignedRect());
    if (raster_) {
        raster_->setClip(clip_);
    }
}

void Canvas::line(QPointF from, QPointF to, QRgb colour, double width, Qt::PenStyle style) {
    if (hasty_) {
        raster_->line(from, to, colour);
    } else if (raster_ && style == Qt::SolidLine) {
        raster_->stroke(from, to, colour, width);
    } else if (const auto seen = clipped({from, to}, clip_); seen && raster_ && style == Qt::DashLine) {
        const double whole = seen->length();
        for (int dash = 0; 6 * width * dash < whole; ++dash) {
            const double begin = 6 * width * dash;
            raster_->stroke(seen->pointAt(begin / whole),
                            seen->pointAt(std::min(1.0, (begin + 4 * width) / whole)), colour, width);
        }
    } else if (const auto part = clipped({from, to}, clip_)) {
        painter_.setPen(QPen(QColor::fromRgba(colour), width, style, Qt::FlatCap));
        painter_.drawLine(*part);
    }
}

void Canvas::sector(QPointF centre, double radius, QPointF front, double angle, QRgb outline, QRgb fill,
                    Qt::PenStyle style) {
    if (!std::isfinite(centre.x() + centre.y() + radius + angle) || radius <= 0 || angle <= 0) {
        return;
    }
    angle = std::min(angle, 360.0);
    if (hasty_ && radius <= largestStampedSector) {
        hastySector(centre, radius, front, angle, outline);
    } else if (outlineMisses(clip_, centre, radius, angle)) {
        return;
    } else if (hasty_ || radius > largestSmoothSector) {
        traceSector(centre, radius, front, angle, [&](QPointF from, QPointF to) { line(from, to, outline); });
    } else if (raster_ && angle == 360 && style == Qt::SolidLine) {
        raster_->circle(centre, radius, outline, fill);
    } else {
        painter_.setPen(QPen(QColor::fromRgba(outline), 1, style));
        painter_.setBrush(qAlpha(fill) > 0 ? QBrush(QColor::fromRgba(fill)) : QBrush());
        painter_.drawPath(sectorPath(centre, radius, front, angle));
    }
}

void Canvas::hastySector(QPointF centre, double radius, QPointF front, double angle, QRgb outline) {
    const int quarters = static_cast<int>(radius * 4) + 1;
    const int degrees = static_cast<int>(angle);
    const int bearing = degrees < 360 ? bearingOf(front) : 0;
    const double ratio = raster_->pixelRatio();
    const Stamp& stamp = stampFor(256 + degrees, quarters, bearing, ratio, [&] {
        return Stamp::of(radius + 1, ratio, [&](QPainter& painter) {
            painter.setPen(QPen(Qt::black, std::max(0.6, 1 / ratio)));
            painter.drawPath(sectorPath({}, quarters / 4.0, frontOf(bearing), degrees));
        });
    });
    raster_->print(stamp, centre, outline);
}

void Canvas::glyph(Glyph glyph, QPointF at, QPointF front, double size, QRgb colour, QRgb edge) {
    if (!(size > 0)) {
        return;
    }
    if (!hasty_ || size > largestStampedGlyph) {
        const double extent = size * glyphExtent;
        if (clip_.intersects({at.x() - extent, at.y() - extent, 2 * extent, 2 * extent})) {
            paintGlyph(painter_, glyph, at, front, size, QColor::fromRgba(colour),
                       edge != 0 ? QColor::fromRgba(edge) : QColor());
        }
        return;
    }
    // No shape can be made out at this size.
    glyph = size < 2 ? Glyph::Disc : glyph;
    const int quarters = static_cast<int>(size * 4) + 1;
    const int bearing = hasFront(glyph) ? bearingOf(front) : 0;
    const double ratio = raster_->pixelRatio();
    const Stamp& stamp = stampFor(static_cast<int>(glyph), quarters, bearing, ratio, [&] {
        return Stamp::of(size * glyphExtent + 1, ratio, [&](QPainter& painter) {
            paintGlyph(painter, glyph, {}, frontOf(bearing), quarters / 4.0, Qt::black);
        });
    });
    raster_->print(stamp, at, colour);
}

} // namespace antenna::gui
