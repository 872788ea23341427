#include "gui/widgets/plot/plot_view.hpp"

#include "gui/widgets/theme/words.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <cmath>

namespace antenna::gui {
namespace {

/// Each series' value nearest to x, a line each.
QString valuesNear(const Plot& plot, double x) {
    QStringList lines;
    for (const Series& series : plot.series) {
        const auto nearest =
            std::min_element(series.points.begin(), series.points.end(),
                             [x](QPointF a, QPointF b) { return std::abs(a.x() - x) < std::abs(b.x() - x); });
        if (nearest == series.points.end() || !std::isfinite(nearest->y())) {
            continue;
        }
        const auto plain = [](const Axis& axis, double value) {
            return shortNumber(axis.logarithmic ? std::pow(10, value) : value);
        };
        const QString place = plot.x.categories.value(qRound(nearest->x()), plain(plot.x, nearest->x()));
        QString line = (series.name.isEmpty() ? plot.y.title : series.name) + " at " + place + ": " +
                       plain(plot.y, nearest->y());
        const auto index = static_cast<std::size_t>(nearest - series.points.begin());
        if (index < std::min(series.low.size(), series.high.size()) && std::isfinite(series.low[index])) {
            line +=
                " (" + plain(plot.y, series.low[index]) + " to " + plain(plot.y, series.high[index]) + ")";
        }
        lines << line.trimmed();
    }
    return lines.join('\n');
}

} // namespace

PlotView::PlotView(QWidget* parent) : QWidget(parent) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(160, 110);
}

void PlotView::setPlot(Plot plot) {
    plot_ = std::move(plot);
    setAccessibleName(plot_.title);
    update();
}

void PlotView::paintPicture(QPainter& painter, QSize size) {
    paintPlot(painter, {{}, QSizeF(size)}, plot_);
}

bool PlotView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = static_cast<const QHelpEvent&>(*event);
    QStringList lines;
    for (const PlotEvent& happening : plot_.events) {
        if (std::abs(area_.toPixel({happening.x, 0}).x() - help.x()) <= 4 && lines.size() < 5) {
            lines << "At " + shortNumber(happening.x, 6) + ": " + happening.text;
        }
    }
    if (area_.pixels.contains(help.pos())) {
        lines << valuesNear(plot_, area_.xAt(help.x()));
    } else {
        for (const Series& series : plot_.series) {
            if (!series.help.isEmpty()) {
                lines << (series.name.isEmpty() ? series.help : series.name + ": " + series.help);
            }
        }
    }
    QToolTip::showText(help.globalPos(), plainTip(lines.join('\n')), this);
    return true;
}

void PlotView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    area_ = paintPlot(painter, rect(), plot_);
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
    std::pair<double, std::optional<std::size_t>> nearest{10, std::nullopt};
    for (const Series& series : plot_.series) {
        for (std::size_t i = 0; i < series.keys.size(); ++i) {
            if (const double distance = QLineF(pixelOf(series, i), event->position()).length();
                distance < nearest.first) {
                nearest = {distance, series.keys[i]};
            }
        }
    }
    if (nearest.second && event->button() == Qt::LeftButton) {
        emit pointPressed(*nearest.second);
    }
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons() == Qt::LeftButton && !area_.pixels.isEmpty()) {
        emit picked(std::clamp(area_.xAt(event->position().x()), area_.xLeast, area_.xMost));
    }
}

} // namespace antenna::gui
