#pragma once

#include <QImage>
#include <QLineF>
#include <QTransform>

#include <functional>
#include <optional>
#include <vector>

namespace antenna::gui {

/// The pixels of a small drawing that are not clear, to be printed in any colour.
struct Stamp {
    struct Dot {
        std::int16_t x = 0;
        std::int16_t y = 0;
        std::uint8_t alpha = 0;
    };

    /// `draw` paints about the origin, in logical pixels, no farther than `extent` from it.
    static Stamp of(double extent, double pixelRatio, const std::function<void(QPainter&)>& draw);

    std::vector<Dot> dots;
    /// In device pixels.
    int reach = 0;
};

/// The part of a line that lies in a rectangle.
std::optional<QLineF> clipped(const QLineF& line, const QRectF& bounds);

/// Writes straight into an opaque image. For crowds it is some fifty times as fast as QPainter, which
/// spends microseconds on even the smallest smooth shape. Coordinates are logical pixels.
class Raster {
public:
    /// `placing` enlarges and shifts logical pixels to the image's.
    explicit Raster(QImage& image, const QTransform& placing = {});

    double pixelRatio() const { return ratio_; }
    void setClip(const QRectF& clip);
    void print(const Stamp& stamp, QPointF at, QRgb colour);
    /// Smooth, and one device pixel wide.
    void line(QPointF from, QPointF to, QRgb colour);
    /// Smooth, and of any width up to a few pixels.
    void stroke(QPointF from, QPointF to, QRgb colour, double width);
    /// An outline one logical pixel wide, round a fill.
    void circle(QPointF centre, double radius, QRgb outline, QRgb fill);

private:
    QPointF placed(QPointF point) const { return point * ratio_ + origin_; }

    QRgb* pixels_;
    qsizetype stride_;
    double ratio_;
    QPointF origin_;
    QRect bounds_;
    QRect clip_;
};

} // namespace antenna::gui
