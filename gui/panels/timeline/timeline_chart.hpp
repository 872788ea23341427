#pragma once

#include "gui/panels/timeline/timeline_painter.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/picture.hpp"

#include <QAbstractScrollArea>

namespace antenna::gui {

/// Shows a tick of a gap, and selects the gap and its target.
void showGap(Session& session, const Gap& gap, Tick tick);

/// Coverage over time and a row for each target. Drag to seek, click a gap to choose it, wheel to zoom.
class TimelineChart : public QAbstractScrollArea, public Picture {
    Q_OBJECT

public:
    explicit TimelineChart(Session& session, QWidget* parent = nullptr);

    /// A factor above 1 zooms in. `time` stays where it is.
    void zoom(double factor, double time);
    void showAll();

    /// In the viewport: a tick in a target's row, or on the ruler for `nobody`.
    QPoint pixelOf(Tick tick, AgentId target = nobody) const;
    void paintPicture(QPainter& painter, QSize size) override;
    QSize sizeHint() const override { return {600, 180}; }
    QSize minimumSizeHint() const override { return {200, 48}; }

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// What lies under the pointer.
    struct Spot {
        Tick tick = 0;
        AgentId target = nobody;
        bool onLabel = false;
        std::optional<Gap> gap;
        std::optional<TimelineRow::Departure> handoff;
        const EventMark* event = nullptr;
    };

    TickRange extent() const;
    TimelineLayout arrangement() const { return arrangement(viewport()->size(), fontMetrics()); }
    TimelineLayout arrangement(QSize size, const QFontMetrics& font) const;
    std::optional<std::size_t> rowOf(AgentId target) const;
    Spot spotAt(QPointF point) const;
    QString tipFor(const Spot& spot) const;
    void adjust();
    void keepTickInView();
    void keepRowInView();

    Session& session_;
    /// The ticks in view; 0 for all.
    Tick span_ = 0;
    QPointF pressedAt_;
    bool dragging_ = false;
};

} // namespace antenna::gui
