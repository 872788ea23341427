#pragma once

#include "gui/widgets/picture.hpp"
#include "gui/widgets/plot/plot.hpp"

#include <QWidget>

namespace antenna::gui {

/// Shows a plot, with the values under the pointer as a tooltip.
class PlotView : public QWidget, public Picture {
    Q_OBJECT

public:
    explicit PlotView(QWidget* parent = nullptr);

    void setPlot(Plot plot);
    const Plot& plot() const { return plot_; }

    /// As it was last painted.
    QPointF pixelOf(const Series& series, std::size_t point) const {
        return area_.toPixel(series.points[point]) + QPointF(series.shift, 0);
    }
    void paintPicture(QPainter& painter, QSize size) override;
    QSize sizeHint() const override { return {320, 180}; }

signals:
    /// The user pressed or dragged at this x.
    void picked(double x);
    /// The user pressed on a point that has this key.
    void pointPressed(std::size_t key);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    Plot plot_;
    PlotArea area_;
};

} // namespace antenna::gui
