#pragma once

#include <QColor>
#include <QRectF>
#include <QStringList>

#include <optional>
#include <vector>

class QPainter;

namespace antenna::gui {

struct Series {
    QString name;
    QColor colour;
    /// By rising x. A y that is NaN breaks the line. Millions are fine: each column of pixels is drawn once.
    std::vector<QPointF> points;
    /// An interval for each point, or both empty. It is a band round a line that is alone, and else whiskers.
    std::vector<double> low;
    std::vector<double> high;
    bool joined = true;
    /// The number of the mark on each point, which also chooses its dashes.
    std::optional<std::size_t> mark;
    /// What it measures, for a tooltip.
    QString help;
    /// In pixels to the right, so that neighbours' intervals do not hide each other.
    double shift = 0;
    /// What each point stands for, to whoever made the series.
    std::vector<std::size_t> keys;
};

struct Axis {
    QString title;
    /// An end that is not given fits the data.
    std::optional<double> least;
    std::optional<double> most;
    /// Names for 0, 1, 2, ... in place of numbers.
    QStringList categories;
    /// Whether to mark whole numbers only, as for ticks.
    bool whole = false;
    /// The values are powers of ten, and are marked with what they stand for.
    bool logarithmic = false;
};

/// Something that happened at an x.
struct PlotEvent {
    double x = 0;
    QString text;
};

/// A chart, as a value. All of its text is plain.
struct Plot {
    QString title;
    Axis x;
    Axis y;
    std::vector<Series> series;
    /// An upright line at this x: the shown tick, say.
    std::optional<double> cursor;
    /// Shown in place of the chart while there is no point.
    QString placeholder;
    std::vector<PlotEvent> events;
};

/// Where a plot's data lies once painted.
struct PlotArea {
    QRectF pixels;
    double xLeast = 0;
    double xMost = 1;
    double yLeast = 0;
    double yMost = 1;

    QPointF toPixel(QPointF value) const;
    double xAt(double pixel) const;
};

/// Paints axes, legend and series in the theme's colours, on `paper`.
PlotArea paintPlot(QPainter& painter, const QRectF& bounds, const Plot& plot);

/// The mark of an event: a small wedge that hangs from a point, over a faint line.
void paintEventMark(QPainter& painter, QPointF top, double bottom);

/// The nearest of 1, 2 and 5 times a power of ten.
double roundStep(double rough);
/// Round values from `least` to `most`, about `wanted` of them.
std::vector<double> roundMarks(double least, double most, int wanted, bool whole = false);

/// A piece of its line with its mark, for a legend.
void paintKey(QPainter& painter, QPointF middle, const Series& series);
/// The interval, the line and the dots of one series.
void paintSeries(QPainter& painter, const PlotArea& area, const Series& series, bool alone);

} // namespace antenna::gui
