#include "gui/panels/timeline/timeline_chart.hpp"

#include "core/base/text.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace antenna::gui {
namespace {

constexpr Tick shortestSpan = 20;
/// A longer live run is shown in stages, or its start would be a sliver.
constexpr std::int64_t firstExtent = 10'000;
/// In pixels: gaps can be too thin to hit.
constexpr double pickReach = 4;

QFont smallerFont(QFont font) {
    font.setPointSizeF(font.pointSizeF() * 0.9);
    return font;
}

} // namespace

void showGap(Session& session, const Gap& gap, Tick tick) {
    session.playhead().seek(std::clamp(tick, gap.ticks.first, gap.ticks.last));
    session.selectMessage(std::nullopt);
    // Dropped first, so that choosing another tick of the same gap is news to the other panels.
    session.selectGap(std::nullopt);
    session.selectAgents({gap.target});
    session.selectGap(gap);
}

TimelineChart::TimelineChart(Session& session, QWidget* parent)
    : QAbstractScrollArea(parent), session_(session) {
    setObjectName("timelineChart");
    setAccessibleName(tr("Timeline"));
    setFrameShape(NoFrame);
    setFont(smallerFont(font()));
    setFocusPolicy(Qt::ClickFocus);
    viewport()->setMouseTracking(true);
    connect(&session, &Session::loaded, this, &TimelineChart::showAll);
    connect(&session, &Session::historyChanged, this, &TimelineChart::adjust);
    connect(&session, &Session::scenarioChanged, this, &TimelineChart::adjust);
    connect(&session, &Session::frameChanged, this, &TimelineChart::keepTickInView);
    connect(&session, &Session::selectionChanged, this, &TimelineChart::keepRowInView);
}

TickRange TimelineChart::extent() const {
    const TickRange run = session_.history()->timeline()->ticks();
    std::int64_t length = firstExtent;
    while (length < std::int64_t{run.last} * 9 / 8) {
        length *= 2;
    }
    return {run.first,
            std::max(run.first, static_cast<Tick>(std::min<std::int64_t>(length - 1, session_.finalTick())))};
}

TimelineLayout TimelineChart::arrangement(QSize size, const QFontMetrics& font) const {
    const TimelineView timeline = session_.history()->timeline();
    const auto widthOf = [&](const QString& text) { return font.horizontalAdvance(text); };
    int labelWidth = widthOf(tr("Coverage"));
    if (!timeline->rows.empty()) {
        const QString lastName = qt(session_.history()->info()->names.of(timeline->rows.rbegin()->first));
        labelWidth = std::clamp(widthOf(lastName), labelWidth, 2 * labelWidth);
    }
    TimelineLayout layout(size, font, timeline->rows.size(), timeline->rows.empty() ? 0 : labelWidth);
    const TickRange whole = extent();
    layout.scale.begin = span_ > 0 ? horizontalScrollBar()->value() : whole.first;
    layout.scale.end = layout.scale.begin + (span_ > 0 ? span_ : whole.size());
    layout.scrolled = verticalScrollBar()->value();
    return layout;
}

std::optional<std::size_t> TimelineChart::rowOf(AgentId target) const {
    const TimelineView timeline = session_.history()->timeline();
    const auto row = timeline->rows.find(target);
    return row == timeline->rows.end()
               ? std::nullopt
               : std::optional<std::size_t>(std::distance(timeline->rows.begin(), row));
}

QPoint TimelineChart::pixelOf(Tick tick, AgentId target) const {
    const TimelineLayout layout = arrangement();
    const auto row = rowOf(target);
    return QPointF(layout.scale.middleOf(tick), (row ? layout.rowBox(*row) : layout.ruler).center().y())
        .toPoint();
}

void TimelineChart::adjust() {
    viewport()->update();
    if (!session_.history()) {
        return;
    }
    const TickRange whole = extent();
    span_ = span_ >= whole.size() ? 0 : span_;
    horizontalScrollBar()->setRange(whole.first, span_ > 0 ? whole.last + 1 - span_ : whole.first);
    horizontalScrollBar()->setPageStep(span_);
    horizontalScrollBar()->setSingleStep(std::max(1, span_ / 20));

    const TimelineLayout layout = arrangement();
    const double height = static_cast<double>(session_.history()->timeline()->rows.size()) * layout.rowHeight;
    verticalScrollBar()->setRange(0, std::max(0, static_cast<int>(height - layout.rows.height())));
    verticalScrollBar()->setPageStep(static_cast<int>(layout.rows.height()));
    verticalScrollBar()->setSingleStep(static_cast<int>(layout.rowHeight));
}

void TimelineChart::zoom(double factor, double time) {
    if (!session_.history()) {
        return;
    }
    const TickScale before = arrangement().scale;
    const double span = before.end - before.begin;
    span_ =
        static_cast<Tick>(std::min<double>(std::max<double>(span / factor, shortestSpan), extent().size()));
    const double begin = time - (time - before.begin) * span_ / span;
    adjust();
    horizontalScrollBar()->setValue(static_cast<int>(std::lround(begin)));
}

void TimelineChart::showAll() {
    span_ = 0;
    adjust();
}

void TimelineChart::keepTickInView() {
    const Tick into = session_.tick() - horizontalScrollBar()->value();
    if (span_ > 0 && (into < 0 || into >= span_)) {
        horizontalScrollBar()->setValue(session_.tick() - span_ / 4);
    }
    viewport()->update();
}

void TimelineChart::keepRowInView() {
    viewport()->update();
    if (const auto row = session_.history() ? rowOf(session_.selection().agent()) : std::nullopt) {
        const TimelineLayout layout = arrangement();
        const QRectF box = layout.rowBox(*row);
        const double shift =
            std::min(box.top() - layout.rows.top(), std::max(box.bottom() - layout.rows.bottom(), 0.0));
        verticalScrollBar()->setValue(static_cast<int>(std::ceil(layout.scrolled + shift)));
    }
}

TimelineChart::Spot TimelineChart::spotAt(QPointF point) const {
    const TimelineView timeline = session_.history()->timeline();
    const TimelineLayout layout = arrangement();
    Spot spot{.tick = layout.scale.tickAt(point.x())};
    for (const EventMark& mark : session_.active().eventMarks()) {
        if (point.y() < layout.ruler.bottom() + 8 &&
            std::abs(layout.scale.middleOf(mark.tick) - point.x()) <= pickReach) {
            spot.event = &mark;
        }
    }
    const std::size_t place = layout.rowAt(point.y());
    if (point.y() < layout.rows.top() || place >= timeline->rows.size()) {
        return spot;
    }
    const auto& [target, row] = *std::next(timeline->rows.begin(), static_cast<std::ptrdiff_t>(place));
    spot.target = target;
    spot.onLabel = point.x() < layout.scale.left - pickReach;
    if (spot.onLabel) {
        return spot;
    }

    const TickRange near{layout.scale.tickAt(point.x() - pickReach),
                         layout.scale.tickAt(point.x() + pickReach)};
    const auto offBy = [&](TickRange gap) {
        return std::max({gap.first - spot.tick, spot.tick - gap.last, 0});
    };
    for (auto gap = std::ranges::lower_bound(row.gaps, near.first, {}, &TickRange::last);
         gap != row.gaps.end() && gap->first <= near.last; ++gap) {
        spot.gap = spot.gap && offBy(spot.gap->ticks) <= offBy(*gap) ? spot.gap : Gap{target, *gap};
    }
    const auto handoff =
        std::ranges::lower_bound(row.handoffs, near.first, {}, &TimelineRow::Departure::tick);
    if (handoff != row.handoffs.end() && handoff->tick <= near.last) {
        spot.handoff = *handoff;
    }
    return spot;
}

QString TimelineChart::tipFor(const Spot& spot) const {
    const TimelineView timeline = session_.history()->timeline();
    const auto name = [&](AgentId agent) { return qt(session_.history()->info()->names.of(agent)); };
    if (spot.event != nullptr) {
        return tr("At %1: %2").arg(spot.event->tick).arg(spot.event->text);
    }
    if (spot.gap) {
        return tr("%1 is short of followers from %2 to %3. Click to see why.")
            .arg(name(spot.target), QString::number(spot.gap->ticks.first),
                 QString::number(spot.gap->ticks.last));
    }
    if (spot.handoff) {
        return tr("%1 hands %2 over at %3")
            .arg(name(spot.handoff->leaver), name(spot.target), QString::number(spot.handoff->tick));
    }
    if (spot.onLabel) {
        const TimelineRow& row = timeline->rows.at(spot.target);
        return tr("%1: %2, %3")
            .arg(name(spot.target), qt(counted(row.gaps.size(), "gap")),
                 qt(counted(row.handoffs.size(), "hand-off")));
    }
    if (!timeline->ticks().contains(spot.tick)) {
        return tr("Tick %1 has not been run yet. Click to run to it.").arg(spot.tick);
    }
    const CoverCounts& counts = timeline->at(spot.tick).counts;
    return counts.pairs == 0 ? tr("Tick %1").arg(spot.tick)
                             : tr("Tick %1: %2 of %3 with K followers")
                                   .arg(spot.tick)
                                   .arg(counts.covered)
                                   .arg(qt(counted(counts.pairs, "target")));
}

bool TimelineChart::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::ToolTip && session_.history()) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), plainTip(tipFor(spotAt(help->pos()))), viewport());
        return true;
    }
    return QAbstractScrollArea::viewportEvent(event);
}

void TimelineChart::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.setFont(font());
    painter.fillRect(viewport()->rect(), theme().paper);
    if (const auto history = session_.history()) {
        const TimelineView timeline = history->timeline();
        paintTimeline(painter, arrangement(),
                      {*timeline, *history->info(), session_.selection(), session_.tick(),
                       session_.active().eventMarks()});
    }
}

void TimelineChart::paintPicture(QPainter& painter, QSize size) {
    painter.fillRect(QRect({}, size), theme().paper);
    if (const auto history = session_.history()) {
        const TimelineView timeline = history->timeline();
        const int legend = painter.fontMetrics().height() + 8;
        const TimelineLayout layout = arrangement(size - QSize(0, legend), painter.fontMetrics());
        paintTimeline(painter, layout,
                      {*timeline, *history->info(), session_.selection(), session_.tick(),
                       session_.active().eventMarks()});
        paintRowLegend(painter, QRectF(0, size.height() - legend, layout.scale.right, legend));
    }
}

void TimelineChart::resizeEvent(QResizeEvent* /*event*/) {
    adjust();
}

void TimelineChart::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || !session_.history()) {
        return;
    }
    pressedAt_ = event->position();
    const Spot spot = spotAt(pressedAt_);
    dragging_ = false;
    if (spot.gap) {
        showGap(session_, *spot.gap, spot.tick);
    } else if (spot.onLabel) {
        session_.selectAgents({spot.target});
    } else {
        dragging_ = true;
        session_.playhead().seek(spot.event != nullptr ? spot.event->tick
                                 : spot.handoff        ? spot.handoff->tick
                                                       : spot.tick);
    }
}

void TimelineChart::mouseMoveEvent(QMouseEvent* event) {
    if (!session_.history()) {
        return;
    }
    const Spot spot = spotAt(event->position());
    if (!event->buttons().testFlag(Qt::LeftButton)) {
        viewport()->setCursor(spot.gap || spot.onLabel ? Qt::PointingHandCursor : Qt::ArrowCursor);
        return;
    }
    // A hand that trembles on a gap should not leave it.
    dragging_ =
        dragging_ || std::abs(event->position().x() - pressedAt_.x()) >= QApplication::startDragDistance();
    if (dragging_) {
        session_.playhead().seek(spot.tick);
    }
}

void TimelineChart::wheelEvent(QWheelEvent* event) {
    if (!session_.history()) {
        return;
    }
    const TimelineLayout layout = arrangement();
    const bool scrollsRows = verticalScrollBar()->maximum() > 0 &&
                             event->position().y() >= layout.rows.top() &&
                             !event->modifiers().testFlag(Qt::ControlModifier);
    if (scrollsRows || std::abs(event->angleDelta().x()) >= std::abs(event->angleDelta().y())) {
        QAbstractScrollArea::wheelEvent(event);
    } else {
        zoom(std::pow(1.5, event->angleDelta().y() / 120.0), layout.scale.timeAt(event->position().x()));
    }
}

} // namespace antenna::gui
