#include "core/space/vec2.hpp"
#include "gui/widgets/plot/plot.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QPainter>

#include <cmath>

namespace antenna::gui {
namespace {

/// Unbroken stretches of the line, with no more than the lowest and highest point of each column of pixels.
std::vector<QPolygonF> stretchesOf(const PlotArea& area, const Series& series) {
    std::vector<QPolygonF> stretches(1);
    double column = NAN;
    qsizetype inColumn = 0;
    for (const QPointF value : series.points) {
        if (!std::isfinite(value.y())) {
            if (!stretches.back().isEmpty()) {
                stretches.emplace_back();
            }
            column = NAN;
            continue;
        }
        const QPointF pixel = area.toPixel(value);
        QPolygonF& line = stretches.back();
        inColumn = std::floor(pixel.x()) == column ? inColumn + 1 : 1;
        column = std::floor(pixel.x());
        if (inColumn <= 2) {
            line << pixel;
            continue;
        }
        QPointF& first = line[line.size() - 2];
        QPointF& second = line.back();
        if (pixel.y() < std::min(first.y(), second.y()) || pixel.y() > std::max(first.y(), second.y())) {
            first = std::abs(pixel.y() - first.y()) > std::abs(pixel.y() - second.y()) ? first : second;
            second = pixel;
        }
    }
    return stretches;
}

/// Marks and dashes tell lines apart in grey.
void paintMark(QPainter& painter, QPointF at, const Series& series) {
    constexpr std::array<std::pair<int, double>, 5> cornersAndTurns{
        {{16, 0}, {4, 45}, {3, 90}, {4, 0}, {3, 270}}};
    const std::size_t mark = series.mark.value_or(0);
    const auto [corners, turn] = cornersAndTurns[mark % cornersAndTurns.size()];
    QPolygonF outline;
    for (int corner = 0; corner < corners; ++corner) {
        const Vec2 offset = direction(turn + 360.0 * corner / corners) * (2.4 + 5.0 / corners);
        outline << at + QPointF(offset.x, -offset.y);
    }
    painter.setPen(QPen(series.colour, 1.2));
    painter.setBrush(mark % 2 == 0 ? series.colour : theme().paper);
    painter.drawPolygon(outline);
}

QPen penOf(const Series& series) {
    constexpr std::array styles{Qt::SolidLine, Qt::DashLine, Qt::DotLine};
    return {series.colour, 1.6, styles[series.mark.value_or(0) % styles.size()], Qt::RoundCap, Qt::RoundJoin};
}

void paintInterval(QPainter& painter, const PlotArea& area, const Series& series, bool banded) {
    const std::size_t count = std::min({series.points.size(), series.low.size(), series.high.size()});
    std::vector<QLineF> run;
    const auto finishRun = [&] {
        if (run.size() > 1 && banded) {
            QPolygonF band;
            for (const QLineF& span : run) {
                band.prepend(span.p1());
                band.append(span.p2());
            }
            painter.setPen(Qt::NoPen);
            painter.setBrush(withAlpha(series.colour, 0.18));
            painter.drawPolygon(band);
        } else {
            const QPointF cap(2, 0);
            painter.setPen(QPen(series.colour, 1.2));
            for (const QLineF& span : run) {
                painter.drawLines(
                    {span, {span.p1() - cap, span.p1() + cap}, {span.p2() - cap, span.p2() + cap}});
            }
        }
        run.clear();
    };
    for (std::size_t i = 0; i < count; ++i) {
        if (std::isfinite(series.low[i]) && std::isfinite(series.high[i])) {
            const double x = series.points[i].x();
            run.emplace_back(area.toPixel({x, series.low[i]}), area.toPixel({x, series.high[i]}));
        } else {
            finishRun();
        }
    }
    finishRun();
}

} // namespace

double roundStep(double rough) {
    const double power = std::pow(10.0, std::floor(std::log10(rough)));
    const double leading = rough / power;
    return power * (leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7 ? 5 : 10);
}

std::vector<double> roundMarks(double least, double most, int wanted, bool whole) {
    const double rough = (most - least) / std::max(1, wanted);
    if (!std::isfinite(rough) || rough <= 0) {
        return {};
    }
    const double step = std::max(roundStep(rough), whole ? 1.0 : 0.0);
    // The slack keeps an end such as 0.3, which is not quite three tenths.
    const double first = std::ceil(least / step - 1e-9);
    const double count = std::min(std::floor(most / step + 1e-9) - first + 1, 1000.0);
    std::vector<double> marks;
    marks.reserve(static_cast<std::size_t>(count > 0 ? count : 0));
    for (int mark = 0; mark < count; ++mark) {
        marks.push_back((first + mark) * step);
    }
    return marks;
}

QPointF PlotArea::toPixel(QPointF value) const {
    return {pixels.left() + (value.x() - xLeast) / (xMost - xLeast) * pixels.width(),
            pixels.bottom() - (value.y() - yLeast) / (yMost - yLeast) * pixels.height()};
}

double PlotArea::xAt(double pixel) const {
    return xLeast + (pixel - pixels.left()) / std::max(1.0, pixels.width()) * (xMost - xLeast);
}

void paintKey(QPainter& painter, QPointF middle, const Series& series) {
    if (!series.mark) {
        painter.fillRect(QRectF(middle - QPointF(5, 1.5), QSizeF(10, 3)), series.colour);
        return;
    }
    painter.setPen(series.joined ? penOf(series) : Qt::NoPen);
    painter.drawLine(middle - QPointF(11, 0), middle + QPointF(11, 0));
    paintMark(painter, middle, series);
}

void paintSeries(QPainter& painter, const PlotArea& area, const Series& series, bool alone) {
    // Qt strokes a wide line as one polygon, which is slow where it zigzags; a hairline is not.
    constexpr qsizetype mostPointsOfAWideLine = 150;
    painter.translate(series.shift, 0);
    // Bands that overlap turn to mud.
    paintInterval(painter, area, series, alone && series.joined);
    for (const QPolygonF& line : stretchesOf(area, series)) {
        if (series.joined && line.size() <= mostPointsOfAWideLine) {
            painter.setPen(penOf(series));
            painter.drawPolyline(line);
        } else if (series.joined) {
            const double hair = 1 / painter.deviceTransform().m11();
            painter.setPen(QPen(series.colour, 0));
            for (int pass = 0; 0.7 * hair * pass < 1.6 - hair / 2; ++pass) {
                const double shift = 0.7 * hair * pass - 0.8 + hair / 2;
                painter.drawPolyline(line.translated(shift, shift));
            }
        }
        for (const QPointF pixel : series.mark || !series.joined || line.size() == 1 ? line : QPolygonF()) {
            paintMark(painter, pixel, series);
        }
    }
    painter.translate(-series.shift, 0);
}

} // namespace antenna::gui
