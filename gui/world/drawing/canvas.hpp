#pragma once

#include "core/engine/run_info.hpp"
#include "gui/world/drawing/raster.hpp"

#include <QColor>
#include <QPointF>

class QPainter;

namespace antenna::gui {

/// No glyph reaches farther from its centre than this many times its size.
inline constexpr double glyphExtent = 1.5;

bool hasFront(Glyph glyph);

/// `front` is a unit vector on the screen, and `size` half the glyph's length. A valid `edge` outlines it.
void paintGlyph(QPainter& painter, Glyph glyph, QPointF at, QPointF front, double size, const QColor& colour,
                const QColor& edge = {});

/// Draws the few shapes that a world has many of: finely, or hastily. A Raster draws what it can of both.
class Canvas {
public:
    /// It can hurry only if the painter's device is an opaque image.
    Canvas(QPainter& painter, const QRectF& view);

    QPainter& painter() const { return painter_; }
    const QRectF& clip() const { return clip_; }
    void setClip(const QRectF& clip);
    /// In haste, lines are thin and solid, nothing is filled but glyphs, and those lie on whole pixels.
    void setHasty(bool hasty) { hasty_ = hasty && raster_.has_value(); }
    bool hasty() const { return hasty_; }

    void line(QPointF from, QPointF to, QRgb colour, double width = 1, Qt::PenStyle style = Qt::SolidLine);
    /// A circle, or for an angle under 360 degrees a sector about the unit vector `front`.
    void sector(QPointF centre, double radius, QPointF front, double angle, QRgb outline, QRgb fill = 0,
                Qt::PenStyle style = Qt::SolidLine);
    void circle(QPointF centre, double radius, QRgb outline, QRgb fill = 0) {
        sector(centre, radius, {1, 0}, 360, outline, fill);
    }
    void glyph(Glyph glyph, QPointF at, QPointF front, double size, QRgb colour, QRgb edge = 0);

private:
    void hastySector(QPointF centre, double radius, QPointF front, double angle, QRgb outline);

    QPainter& painter_;
    QRectF view_;
    QRectF clip_;
    std::optional<Raster> raster_;
    bool hasty_ = false;
};

/// The colour with an opacity from 0 to 1.
inline QRgb faded(QRgb colour, double opacity) {
    return (colour & RGB_MASK) | static_cast<QRgb>(std::clamp(opacity, 0.0, 1.0) * 255) << 24;
}

} // namespace antenna::gui
