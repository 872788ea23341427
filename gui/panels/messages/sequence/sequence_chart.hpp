#pragma once

#include "gui/panels/messages/sequence/sequence_drawing.hpp"
#include "gui/session/session.hpp"
#include "gui/session/worker_thread.hpp"
#include "gui/widgets/picture.hpp"

#include <QWidget>

namespace antenna::gui {

/// The messages among the selected agents, round the shown tick. Click an arrow to choose it, click
/// elsewhere to go to that tick, drag to look earlier or later, and use the wheel to zoom.
class SequenceChart : public QWidget, public Picture {
    Q_OBJECT

public:
    explicit SequenceChart(Session& session, QWidget* parent = nullptr);

    /// Out of sight it does no work.
    void setInSight(bool inSight);
    void setHiddenTypes(const std::vector<MessageTypeId>& types);
    const Exchange& exchange() const { return exchange_; }
    SequenceDrawing drawing() const { return {exchange_, size(), fontMetrics()}; }
    bool busy() const { return task_.running(); }

    void paintPicture(QPainter& painter, QSize size) override;
    QSize sizeHint() const override { return {600, 200}; }
    QSize minimumSizeHint() const override { return {200, 90}; }

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    static constexpr Tick usualSpan = 30;

    ExchangeQuery query() const;
    void showTicks(Tick first, Tick span);
    void keepTickInView();
    void refresh();

    Session& session_;
    std::vector<MessageTypeId> hiddenTypes_;
    TickRange ticks_{0, usualSpan - 1};
    Exchange exchange_;
    /// What was asked last, unless the history has changed since.
    std::optional<ExchangeQuery> asked_;
    double pressedX_ = 0;
    Tick firstWhenPressed_ = 0;
    bool inSight_ = false;
    bool dragged_ = false;
    BackgroundTask task_;
};

} // namespace antenna::gui
