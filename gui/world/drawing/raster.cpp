#include "gui/world/drawing/raster.hpp"

#include <QPainter>
#include <QTransform>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

namespace antenna::gui {
namespace {

/// `weight` runs from 0 to 256. Red and blue share one multiplication.
[[gnu::always_inline]] inline void mixInto(QRgb& pixel, QRgb colour, unsigned weight) {
    const unsigned rest = 256 - weight;
    const unsigned redBlue = ((pixel & 0xFF00FFU) * rest + (colour & 0xFF00FFU) * weight) >> 8;
    const unsigned green = ((pixel & 0xFF00U) * rest + (colour & 0xFF00U) * weight) >> 8;
    pixel = 0xFF000000U | (redBlue & 0xFF00FFU) | (green & 0xFF00U);
}

/// The same for a row of pixels, four at a time.
void mixIntoRow(QRgb* first, const QRgb* end, QRgb colour, unsigned weight) {
    using Channels = std::uint16_t __attribute__((vector_size(16)));
    const auto rest = static_cast<std::uint16_t>(256 - weight);
    const std::array<QRgb, 4> four{colour | 0xFF000000U, colour | 0xFF000000U, colour | 0xFF000000U,
                                   colour | 0xFF000000U};
    const auto ink = std::bit_cast<Channels>(four);
    const Channels low = (ink & 0xFF) * static_cast<std::uint16_t>(weight);
    const Channels high = (ink >> 8) * static_cast<std::uint16_t>(weight);
    for (; end - first >= 4; first += 4) {
        Channels pixels;
        std::memcpy(&pixels, first, sizeof pixels);
        pixels = ((pixels & 0xFF) * rest + low) >> 8 | (((pixels >> 8) * rest + high) & 0xFF00);
        std::memcpy(first, &pixels, sizeof pixels);
    }
    for (; first < end; ++first) {
        mixInto(*first, colour, weight);
    }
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

Raster::Raster(QImage& image, const QTransform& placing)
    : pixels_(reinterpret_cast<QRgb*>(image.bits())), stride_(image.bytesPerLine() / 4),
      ratio_(placing.m11()), origin_(placing.dx(), placing.dy()), bounds_(image.rect()), clip_(bounds_) {}

void Raster::setClip(const QRectF& clip) {
    clip_ = QRectF(placed(clip.topLeft()), clip.size() * ratio_).intersected(bounds_).toRect() & bounds_;
}

void Raster::print(const Stamp& stamp, QPointF at, QRgb colour) {
    const double exactX = at.x() * ratio_ + origin_.x();
    const double exactY = at.y() * ratio_ + origin_.y();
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
    const auto part = clipped({placed(from) - toCentres, placed(to) - toCentres}, room);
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

void Raster::stroke(QPointF from, QPointF to, QRgb colour, double width) {
    const auto part = clipped({placed(from), placed(to)}, clip_);
    if (!part || clip_.isEmpty()) {
        return;
    }
    const bool steep = std::abs(part->dy()) > std::abs(part->dx());
    const QPointF start = steep ? part->p1().transposed() : part->p1();
    const QPointF end = steep ? part->p2().transposed() : part->p2();
    const auto first = static_cast<int>(std::ceil(std::min(start.x(), end.x()) - 0.5));
    const auto last = static_cast<int>(std::ceil(std::max(start.x(), end.x()) - 0.5)) - 1;
    if (last < first) {
        return;
    }
    const double slope = (end.y() - start.y()) / (end.x() - start.x());
    const double half = width * ratio_ / 2 * std::sqrt(1 + slope * slope);
    const qsizetype along = steep ? stride_ : 1;
    const qsizetype aside = steep ? 1 : stride_;
    // In 256ths of a pixel.
    const int least = (steep ? clip_.left() : clip_.top()) * 256;
    const int most = ((steep ? clip_.right() : clip_.bottom()) + 1) * 256;
    const int strength = qAlpha(colour) + 1;
    double across = start.y() + slope * (first + 0.5 - start.x());
    for (int step = first; step <= last; ++step, across += slope) {
        const int high = std::min(most, static_cast<int>((across + half) * 256));
        for (int low = std::max(least, static_cast<int>((across - half) * 256)); low < high;
             low = (low | 255) + 1) {
            const int covered = std::min(high, (low | 255) + 1) - low;
            mixInto(pixels_[step * along + (low >> 8) * aside], colour,
                    static_cast<unsigned>(covered * strength) >> 8);
        }
    }
}

void Raster::circle(QPointF centre, double radius, QRgb outline, QRgb fill) {
    const double x0 = placed(centre).x();
    const double y0 = placed(centre).y();
    const double middle = radius * ratio_;
    const double reach = ratio_ / 2 + 0.5;
    const double strength = qAlpha(outline) + 1;
    const double left = clip_.left();
    const double right = clip_.right() + 1;
    const auto top = static_cast<int>(std::max<double>(clip_.top(), y0 - middle - reach));
    const auto bottom = static_cast<int>(std::min<double>(clip_.bottom(), y0 + middle + reach));
    for (int y = top; y <= bottom; ++y) {
        QRgb* row = pixels_ + y * stride_;
        const double rise = (y + 0.5 - y0) * (y + 0.5 - y0);
        // Where the row meets a circle of this radius, on the left for a side of -1.
        const auto crossing = [&](double distance, double side) {
            const double run = distance > 0 ? std::sqrt(std::max(0.0, distance * distance - rise)) : 0;
            return static_cast<int>(std::clamp(x0 + side * run + 0.5, left, right));
        };
        if (qAlpha(fill) > 0) {
            mixIntoRow(row + crossing(middle, -1), row + crossing(middle, 1), fill, qAlpha(fill));
        }
        for (const double side : {-1.0, 1.0}) {
            const int end = crossing(middle + side * reach, side);
            for (int x = crossing(middle - side * reach, side); x < end; ++x) {
                const double off = std::abs(std::sqrt((x + 0.5 - x0) * (x + 0.5 - x0) + rise) - middle);
                mixInto(row[x], outline, static_cast<unsigned>(std::clamp(reach - off, 0.0, 1.0) * strength));
            }
        }
    }
}

} // namespace antenna::gui
