#include "gui/widgets/plot/plot.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>

#include <cmath>

namespace antenna::gui {
namespace {

constexpr double plotMargin = 8;

struct Extent {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();

    void add(double value) {
        if (std::isfinite(value)) {
            least = std::min(least, value);
            most = std::max(most, value);
        }
    }
};

/// The axis's own ends where it has them, and else the data's with some room.
Extent fitted(const Axis& axis, Extent data, double room) {
    if (!axis.categories.isEmpty()) {
        return {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
    }
    data = {axis.least.value_or(data.least), axis.most.value_or(data.most)};
    const double span = data.most - data.least;
    const double pad =
        span > 1e-12 * std::abs(data.most) ? span * room : std::max(0.5, std::abs(data.most) * 0.1);
    const Extent extent{axis.least.value_or(data.least - pad), axis.most.value_or(data.most + pad)};
    return extent.most > extent.least ? extent : Extent{extent.least, extent.least + 1};
}

std::vector<std::pair<double, QString>> labelledMarks(const Axis& axis, double least, double most,
                                                      int wanted) {
    std::vector<std::pair<double, QString>> marks;
    marks.reserve(static_cast<std::size_t>(axis.categories.size()));
    for (qsizetype i = 0; i < axis.categories.size(); ++i) {
        marks.emplace_back(i, axis.categories[i]);
    }
    for (double power = std::floor(least); axis.logarithmic && power < most; ++power) {
        for (const double digit : most - least > 4     ? std::vector{1.0}
                                  : most - least > 1.5 ? std::vector{1.0, 3.0}
                                                       : std::vector{1.0, 2.0, 3.0, 5.0, 7.0}) {
            if (const double value = power + std::log10(digit); value >= least && value <= most) {
                marks.emplace_back(value, shortNumber(std::pow(10, value), 6));
            }
        }
    }
    if (marks.size() < (axis.logarithmic ? 2 : 1)) {
        marks.clear();
        for (const double value : roundMarks(least, most, std::max(2, wanted), axis.whole)) {
            marks.emplace_back(value, axis.logarithmic ? shortNumber(std::pow(10, value), 3)
                                                       : shortNumber(value, 6));
        }
    }
    return marks;
}

/// The title, then the legend flowing on from it. Returns the y under them.
double paintHeading(QPainter& painter, const QRectF& bounds, const Plot& plot) {
    const QFont plain = painter.font();
    const QFontMetricsF metrics(plain);
    QPointF pen(bounds.left(), bounds.top() + metrics.ascent());
    bool anything = !plot.title.isEmpty();
    if (anything) {
        QFont bold = plain;
        bold.setBold(true);
        painter.setFont(bold);
        painter.setPen(theme().ink);
        painter.drawText(pen, QFontMetricsF(bold).elidedText(plot.title, Qt::ElideRight, bounds.width()));
        pen.rx() += QFontMetricsF(bold).horizontalAdvance(plot.title) + 12;
        painter.setFont(plain);
    }
    for (const Series& series : plot.series) {
        if (series.name.isEmpty()) {
            continue;
        }
        const QString name = metrics.elidedText(series.name, Qt::ElideMiddle, bounds.width() - 14);
        const double key = series.mark ? 26 : 14;
        const double width = metrics.horizontalAdvance(name) + key;
        if (pen.x() + width > bounds.right()) {
            if (pen.y() + metrics.height() > bounds.top() + bounds.height() / 3) {
                break;
            }
            pen = {bounds.left(), pen.y() + metrics.height()};
        }
        paintKey(painter, {pen.x() + key / 2 - 2, std::round(pen.y() - metrics.xHeight() / 2) + 0.5}, series);
        painter.setPen(series.mark ? theme().ink : theme().faintInk);
        painter.drawText(pen + QPointF(key, 0), name);
        pen.rx() += width + 9;
        anything = true;
    }
    return anything ? pen.y() + metrics.descent() + 2 : bounds.top();
}

/// Also finds where the data goes, which depends on the width of the labels.
void paintAxes(QPainter& painter, QRectF room, const Plot& plot, PlotArea& area) {
    const QFontMetricsF metrics(painter.font());
    const double line = metrics.height();
    room.adjust(plot.y.title.isEmpty() ? 0 : line + 4, line / 2, -6,
                -(plot.x.title.isEmpty() ? 1 : 2) * line - 3);
    const auto rows = labelledMarks(plot.y, area.yLeast, area.yMost, static_cast<int>(room.height() / 42));
    double widest = metrics.horizontalAdvance("0.0");
    for (const auto& [value, text] : rows) {
        widest = std::max(widest, metrics.horizontalAdvance(text));
    }
    area.pixels = room.adjusted(std::min(widest, room.width() / 3) + 6, 0, 0, 0);
    const QRectF& data = area.pixels;

    for (const auto& [value, text] : rows) {
        const double y = std::round(area.toPixel({0, value}).y());
        painter.fillRect(QRectF(data.left(), y, data.width(), 1), blend(theme().paper, theme().rule, 0.6));
        painter.setPen(theme().faintInk);
        painter.drawText(QRectF(room.left(), y - line / 2, data.left() - room.left() - 5, line),
                         Qt::AlignRight, text);
    }
    painter.fillRect(QRectF(data.left(), std::round(data.bottom()), data.width(), 1), theme().obstacle);
    const auto columns = labelledMarks(plot.x, area.xLeast, area.xMost, static_cast<int>(data.width() / 80));
    const double allowance =
        std::max(40.0, data.width() / std::max(1.0, static_cast<double>(columns.size())) - 4);
    double free = -std::numeric_limits<double>::infinity();
    for (const auto& [value, text] : columns) {
        const double x = std::round(area.toPixel({value, 0}).x());
        const QString shown =
            plot.x.categories.isEmpty() ? text : metrics.elidedText(text, Qt::ElideMiddle, allowance);
        const double width = metrics.horizontalAdvance(shown);
        const double left = std::min(x - width / 2, room.right() + 10 - width);
        painter.fillRect(QRectF(x, std::round(data.bottom()), 1, 4), theme().obstacle);
        if (left >= free) {
            painter.drawText(QPointF(left, data.bottom() + 4 + metrics.ascent()), shown);
            free = left + width + 4;
        }
    }
    painter.setPen(theme().ink);
    painter.drawText(QRectF(data.left(), data.bottom() + line + 4, data.width(), line), Qt::AlignCenter,
                     plot.x.title);
    painter.save();
    painter.translate(room.left() - line - 4, data.bottom());
    painter.rotate(-90);
    painter.drawText(QRectF(0, 0, data.height(), line), Qt::AlignCenter,
                     metrics.elidedText(plot.y.title, Qt::ElideRight, data.height()));
    painter.restore();
}

} // namespace

PlotArea paintPlot(QPainter& painter, const QRectF& bounds, const Plot& plot) {
    Extent xs;
    Extent ys;
    bool dotted = false;
    for (const Series& series : plot.series) {
        dotted = dotted || series.mark || !series.joined;
        for (const QPointF point : series.points) {
            xs.add(point.x());
            ys.add(point.y());
        }
        for (const auto* ends : {&series.low, &series.high}) {
            std::for_each(ends->begin(), ends->end(), [&](double end) { ys.add(end); });
        }
    }
    painter.save();
    painter.fillRect(bounds, theme().paper);
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF room = bounds.adjusted(plotMargin, plotMargin, -plotMargin, -plotMargin / 2);
    PlotArea area;
    if (ys.most < ys.least) {
        paintHeading(painter, room, {.title = plot.title});
        painter.setPen(theme().faintInk);
        painter.drawText(room, Qt::AlignCenter | Qt::TextWordWrap, plot.placeholder);
        painter.restore();
        return area;
    }
    room.setTop(paintHeading(painter, room, plot));
    xs = fitted(plot.x, xs, dotted ? 0.04 : 0);
    ys = fitted(plot.y, ys, 0.06);
    area = {{}, xs.least, xs.most, ys.least, ys.most};
    paintAxes(painter, room, plot, area);

    painter.setClipRect(area.pixels.adjusted(-8, -5, 8, 5).toAlignedRect(), Qt::IntersectClip);
    double marked = -HUGE_VAL;
    for (const PlotEvent& event : plot.events) {
        if (const double x = std::round(area.toPixel({event.x, 0}).x());
            x > marked + 2 && event.x >= xs.least && event.x <= xs.most) {
            paintEventMark(painter, {x, area.pixels.top() - 4}, area.pixels.bottom());
            marked = x;
        }
    }
    for (const Series& series : plot.series) {
        paintSeries(painter, area, series, plot.series.size() == 1);
    }
    if (plot.cursor) {
        const double x = std::round(area.toPixel({*plot.cursor, 0}).x());
        painter.fillRect(QRectF(x, area.pixels.top(), 1, area.pixels.height()), theme().accent);
    }
    painter.restore();
    return area;
}

void paintEventMark(QPainter& painter, QPointF top, double bottom) {
    painter.fillRect(QRectF(top, QPointF(top.x() + 1, bottom)), withAlpha(theme().over, 0.45));
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().over);
    painter.drawPolygon(QPolygonF{top + QPointF(-3.5, 0), top + QPointF(4.5, 0), top + QPointF(0.5, 7)});
}

} // namespace antenna::gui
