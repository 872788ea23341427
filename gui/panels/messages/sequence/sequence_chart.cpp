#include "gui/panels/messages/sequence/sequence_chart.hpp"

#include "gui/panels/linked_text.hpp"
#include "gui/panels/messages/log_model.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace antenna::gui {
namespace {

constexpr Tick narrowestChart = 6;
constexpr Tick widestChart = 500;

} // namespace

SequenceChart::SequenceChart(Session& session, QWidget* parent) : QWidget(parent), session_(session) {
    setObjectName("sequenceChart");
    setAccessibleName(tr("Sequence chart"));
    setMouseTracking(true);
    connect(&task_, &BackgroundTask::failed, &session, &Session::failed);
    connect(&task_, &BackgroundTask::finished, this, &SequenceChart::refresh);
    connect(&session, &Session::loaded, this, [this] {
        task_.cancel();
        exchange_ = {};
        ticks_ = {0, usualSpan - 1};
    });
    connect(&session, &Session::historyChanged, this, [this] {
        asked_.reset();
        refresh();
    });
    connect(&session, &Session::frameChanged, this, &SequenceChart::keepTickInView);
    connect(&session, &Session::selectionChanged, this, &SequenceChart::refresh);
}

void SequenceChart::setHiddenTypes(const std::vector<MessageTypeId>& types) {
    hiddenTypes_ = types;
    refresh();
}

ExchangeQuery SequenceChart::query() const {
    return {ticks_, session_.selection().agents, hiddenTypes_};
}

void SequenceChart::showTicks(Tick first, Tick span) {
    span = std::min(span, std::max(session_.finalTick() + 2, narrowestChart));
    first = std::max(0, std::min(first, session_.finalTick() + 2 - span));
    ticks_ = {first, first + span - 1};
    refresh();
}

void SequenceChart::keepTickInView() {
    // The tick after it too, on which its messages are read.
    const Tick tick = session_.tick();
    const bool inView = ticks_.contains(tick) && ticks_.contains(tick + 1);
    const Tick before = session_.playhead().playing() ? 1 : ticks_.size() * 2 / 3;
    showTicks(inView ? ticks_.first : tick - before, ticks_.size());
}

void SequenceChart::refresh() {
    update();
    // One search at a time, so that a playing run cannot cancel every one of them.
    if (!inSight_ || !session_.history() || task_.running() || asked_ == query()) {
        return;
    }
    asked_ = query();
    task_.start([this, history = session_.history(), wanted = *asked_](const BackgroundTask::Reply& reply) {
        reply.post([this, found = Exchange::gather(*history, wanted)] { exchange_ = found; });
    });
}

void SequenceChart::paintPicture(QPainter& painter, QSize size) {
    painter.fillRect(QRect({}, size), theme().paper);
    if (session_.history()) {
        const Exchange fresh = Exchange::gather(*session_.history(), query());
        SequenceDrawing(fresh, size, painter.fontMetrics())
            .paint(painter, session_.selection(), session_.tick());
    }
}

bool SequenceChart::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto row = drawing().rowNear(help->pos());
    QToolTip::showText(help->globalPos(),
                       plainTip(row ? describeRow(*row, *exchange_.info)
                                    : tr("Drag to look earlier or later; the wheel zooms.")),
                       this);
    return true;
}

void SequenceChart::setInSight(bool inSight) {
    inSight_ = inSight;
    refresh();
}

void SequenceChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), theme().paper);
    if (!exchange_.ticks.empty()) {
        drawing().paint(painter, session_.selection(), session_.tick());
    }
}

void SequenceChart::mousePressEvent(QMouseEvent* event) {
    pressedX_ = event->position().x();
    firstWhenPressed_ = ticks_.first;
    dragged_ = false;
}

void SequenceChart::mouseMoveEvent(QMouseEvent* event) {
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        setCursor(drawing().rowNear(event->position()) ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    const double moved = event->position().x() - pressedX_;
    dragged_ = dragged_ || std::abs(moved) >= QApplication::startDragDistance();
    if (dragged_) {
        showTicks(firstWhenPressed_ -
                      static_cast<Tick>(std::lround(moved / drawing().scale().pixelsPerTick())),
                  ticks_.size());
    }
}

void SequenceChart::mouseReleaseEvent(QMouseEvent* event) {
    if (dragged_ || event->button() != Qt::LeftButton || exchange_.ticks.empty()) {
        return;
    }
    if (const auto row = drawing().rowNear(event->position())) {
        showMessage(session_, *row);
    } else {
        session_.playhead().seek(drawing().scale().tickAt(event->position().x()));
    }
}

void SequenceChart::wheelEvent(QWheelEvent* event) {
    const double wanted = ticks_.size() * std::pow(1.4, -event->angleDelta().y() / 120.0);
    const auto span = static_cast<Tick>(std::lround(std::clamp<double>(wanted, narrowestChart, widestChart)));
    const double share = event->position().x() / width();
    showTicks(ticks_.first + static_cast<Tick>(std::lround(share * (ticks_.size() - span))), span);
}

} // namespace antenna::gui
