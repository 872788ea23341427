#include "gui/world/drawing/raster.hpp"

#include <QPainter>

#include <cmath>

namespace antenna::gui {
namespace {

/// `weight` runs from 0 to 256. Red and blue share one multiplication.
[[gnu::always_inline]] inline void mixInto(QRgb& pixel, QRgb colour, unsigned weight) {
    const unsigned rest = 256 - weight;
    const unsigned redBlue = ((pixel & 0xFF00FFU) * rest + (colour & 0xFF00FFU) * weight) >> 8;
    const unsigned green = ((pixel & 0xFF00U) * rest + (colour & 0xFF00U) * weight) >> 8;
    pixel = 0xFF000000U | (redBlue & 0xFF00FFU) | (green & 0xFF00U);
}

} // namespace

Stamp Stamp::of(double extent, double pixelRatio, const std::function<void(QPainter&)>& draw) {
    Stamp stamp;
    stamp.reach = static_cast<int>(std::ceil(extent * pixelRatio)) + 1;
    const int side = 2 * stamp.reach + 1;
    QImage image(side, side, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    {
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(side / 2.0, side / 2.0);
        painter.scale(pixelRatio, pixelRatio);
        draw(painter);
    }
    for (int y = 0; y < side; ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(image.constScanLine(y));
        for (int x = 0; x < side; ++x) {
            if (qAlpha(row[x]) > 12) {
                stamp.dots.push_back({static_cast<std::int16_t>(x - stamp.reach),
                                      static_cast<std::int16_t>(y - stamp.reach),
                                      static_cast<std::uint8_t>(qAlpha(row[x]))});
            }
        }
    }
    return stamp;
}

std::optional<QLineF> clipped(const QLineF& line, const QRectF& bounds) {
    double enter = 0;
    double leave = 1;
    const auto narrow = [&](double start, double change, double low, double high) {
        if (change == 0) {
            return start >= low && start <= high;
        }
        const double first = (low - start) / change;
        const double second = (high - start) / change;
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
        return enter <= leave;
    };
    if (!std::isfinite(line.dx() + line.dy()) ||
        !narrow(line.x1(), line.dx(), bounds.left(), bounds.right()) ||
        !narrow(line.y1(), line.dy(), bounds.top(), bounds.bottom())) {
        return std::nullopt;
    }
    return QLineF(line.pointAt(enter), line.pointAt(leave));
}

Raster::Raster(QImage& image)
    : pixels_(reinterpret_cast<QRgb*>(image.bits())), stride_(image.bytesPerLine() / 4),
      ratio_(image.devicePixelRatio()), bounds_(image.rect()), clip_(bounds_) {}

void Raster::setClip(const QRectF& clip) {
    clip_ = QRectF(clip.topLeft() * ratio_, clip.size() * ratio_).intersected(bounds_).toRect() & bounds_;
}

void Raster::print(const Stamp& stamp, QPointF at, QRgb colour) {
    const double exactX = at.x() * ratio_;
    const double exactY = at.y() * ratio_;
    const int left = clip_.left();
    const int right = clip_.right();
    const int top = clip_.top();
    const int bottom = clip_.bottom();
    const int reach = stamp.reach;
    const bool touches = exactX >= left - reach && exactX <= right + reach && exactY >= top - reach &&
                         exactY <= bottom + reach;
    if (!touches) {
        return;
    }
    const int x = static_cast<int>(exactX + reach) - reach;
    const int y = static_cast<int>(exactY + reach) - reach;
    const unsigned strength = qAlpha(colour) + 2;
    const qsizetype stride = stride_;
    if (x - reach >= left && x + reach <= right && y - reach >= top && y + reach <= bottom) {
        QRgb* centre = pixels_ + y * stride + x;
        for (const Stamp::Dot dot : stamp.dots) {
            mixInto(centre[dot.y * stride + dot.x], colour, dot.alpha * strength >> 8);
        }
        return;
    }
    for (const Stamp::Dot dot : stamp.dots) {
        if (x + dot.x >= left && x + dot.x <= right && y + dot.y >= top && y + dot.y <= bottom) {
            mixInto(pixels_[(y + dot.y) * stride + x + dot.x], colour, dot.alpha * strength >> 8);
        }
    }
}

void Raster::line(QPointF from, QPointF to, QRgb colour) {
    // Each step shades a pixel and its neighbour, so the line keeps a pixel clear of the far edges.
    const QRectF room(clip_.left(), clip_.top(), clip_.width() - 2, clip_.height() - 2);
    const QPointF toCentres(0.5, 0.5);
    const auto part = clipped({from * ratio_ - toCentres, to * ratio_ - toCentres}, room);
    if (!part || room.width() < 1 || room.height() < 1) {
        return;
    }
    const bool steep = std::abs(part->dy()) > std::abs(part->dx());
    const QPointF start = steep ? part->p1().transposed() : part->p1();
    const QPointF end = steep ? part->p2().transposed() : part->p2();
    const auto first = static_cast<int>(std::ceil(std::min(start.x(), end.x())));
    const auto last = static_cast<int>(std::ceil(std::max(start.x(), end.x()))) - 1;
    if (last < first) {
        return;
    }
    const double slope = (end.y() - start.y()) / (end.x() - start.x());
    const qsizetype along = steep ? stride_ : 1;
    const qsizetype aside = steep ? 1 : stride_;
    // A line of one device pixel looks fainter on a dense display.
    const auto strength = static_cast<unsigned>(std::min(256.0, qAlpha(colour) * ratio_));
    double across = start.y() + slope * (first - start.x());
    for (int step = first; step <= last; ++step, across += slope) {
        const auto fixed = static_cast<int>(across * 256);
        const unsigned second = static_cast<unsigned>(fixed & 255) * strength >> 8;
        QRgb* pixel = pixels_ + step * along + (fixed >> 8) * aside;
        mixInto(pixel[0], colour, strength - second);
        mixInto(pixel[aside], colour, second);
    }
}

} // namespace antenna::gui
