#include "gui/panels/timeline/timeline_painter.hpp"

#include "gui/widgets/plot/plot.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>

namespace antenna::gui {
namespace {

/// A column of pixels averages at most this many of its ticks.
constexpr Tick samplesPerColumn = 32;
constexpr double thinnestGap = 1.5;

QColor servedColour() {
    return blend(theme().paper, theme().exact, 0.3);
}

void paintHandoff(QPainter& painter, QPointF at, double size) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme().ink);
    painter.drawPolygon(QPolygonF({at + QPointF(0, -size), at + QPointF(size * 0.7, 0), at + QPointF(0, size),
                                   at - QPointF(size * 0.7, 0)}));
}

void paintLabel(QPainter& painter, const QRectF& row, const QString& text, const QColor& colour) {
    const QRectF box(4, row.top(), row.left() - 12, row.height());
    painter.setPen(colour);
    painter.drawText(box, Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                     painter.fontMetrics().elidedText(text, Qt::ElideMiddle, static_cast<int>(box.width())));
}

/// The share of targets with K followers, as an area.
void paintCoverage(QPainter& painter, const TimelineLayout& layout, const Timeline& timeline) {
    const QRectF& box = layout.coverage;
    const TickScale& scale = layout.scale;
    const TickRange shown = scale.ticks().within(timeline.ticks());
    const Tick stride = std::max(1, static_cast<Tick>(std::ceil(1 / scale.pixelsPerTick())));
    const QColor fill = servedColour();

    QList<QLineF> outline;
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (Tick first = shown.first - shown.first % stride; first <= shown.last; first += stride) {
        const TickRange column = TickRange{first, first + stride - 1}.within(timeline.ticks());
        double covered = 0;
        double pairs = 0;
        for (Tick tick = column.first; tick <= column.last; tick += 1 + stride / samplesPerColumn) {
            covered += static_cast<double>(timeline.at(tick).counts.covered);
            pairs += static_cast<double>(timeline.at(tick).counts.pairs);
        }
        if (pairs == 0) {
            continue;
        }
        const double y = box.bottom() - box.height() * covered / pairs;
        const QLineF level(scale.xOf(column.first), y, scale.xOf(column.last + 1), y);
        painter.fillRect(QRectF(level.p1(), QPointF(level.x2(), box.bottom())), fill);
        if (!outline.empty() && outline.back().x2() == level.x1()) {
            outline << QLineF(outline.back().p2(), level.p1());
        }
        outline << level;
    }
    painter.setPen(QPen(theme().exact, 1));
    painter.drawLines(outline);
    painter.setRenderHint(QPainter::Antialiasing);
}

/// Stretches that fall on the same pixels are painted once.
void paintStretches(QPainter& painter, const TickScale& scale, const QRectF& bar,
                    const std::vector<TickRange>& stretches, const QColor& colour) {
    const TickRange shown = scale.ticks();
    auto stretch = std::ranges::lower_bound(stretches, shown.first, {}, &TickRange::last);
    for (double painted = -1; stretch != stretches.end() && stretch->first <= shown.last; ++stretch) {
        const TickRange part = stretch->within(shown);
        const double left = scale.xOf(part.first);
        const double right = std::max(scale.xOf(part.last + 1), left + thinnestGap);
        if (right > painted + 0.5) {
            painter.fillRect(QRectF(left, bar.top(), right - left, bar.height()), colour);
            painted = right;
        }
    }
}

void paintRow(QPainter& painter, const TickScale& scale, const QRectF& box, const TimelineRow& row) {
    const double inset = std::round(box.height() * 0.18);
    const QRectF bar = box.adjusted(0, inset, 0, -inset);
    paintStretches(painter, scale, bar, row.present, servedColour());
    paintStretches(painter, scale, bar, row.gaps, theme().under);

    const TickRange shown = scale.ticks();
    const double size = std::min(bar.height() / 2 - 1, scale.pixelsPerTick() < 1 ? 3.0 : 5.0);
    auto handoff = std::ranges::lower_bound(row.handoffs, shown.first, {}, &TimelineRow::Departure::tick);
    for (double painted = -size; handoff != row.handoffs.end() && handoff->tick <= shown.last; ++handoff) {
        if (const double x = scale.middleOf(handoff->tick); x > painted + size) {
            paintHandoff(painter, {x, bar.center().y()}, size);
            painted = x;
        }
    }
}

void paintRows(QPainter& painter, const TimelineLayout& layout, const TimelineScene& scene) {
    const auto& rows = scene.timeline.rows;
    std::size_t place = std::min(layout.rowAt(layout.rows.top()), rows.size());
    for (auto each = std::next(rows.begin(), static_cast<std::ptrdiff_t>(place));
         each != rows.end() && layout.rowBox(place).top() < layout.rows.bottom(); ++each, ++place) {
        const auto& [target, row] = *each;
        const QRectF box = layout.rowBox(place);
        const bool selected = std::ranges::count(scene.selection.agents, target) > 0;
        if (selected) {
            painter.fillRect(QRectF(0, box.top(), box.right(), box.height()),
                             withAlpha(theme().accent, 0.16));
        }
        if (layout.rowHeight >= painter.fontMetrics().height() - 3 || place % 2 == 1) {
            paintLabel(painter, box, qt(scene.info.names.of(target)),
                       selected ? theme().accent : theme().ink);
        }
        paintRow(painter, layout.scale, box, row);

        // Looked up again, since a gap goes on growing after it is chosen.
        const std::optional<Gap>& chosen = scene.selection.gap;
        const auto gap = chosen && chosen->target == target
                             ? scene.timeline.gapAt(target, chosen->ticks.first)
                             : std::nullopt;
        if (const TickRange part = gap.value_or(Gap()).ticks.within(layout.scale.ticks()); !part.empty()) {
            painter.setPen(QPen(theme().ink, 1.5));
            painter.setBrush(Qt::NoBrush);
            painter.drawRoundedRect(QRectF(QPointF(layout.scale.xOf(part.first) - 3, box.top() + 0.75),
                                           QPointF(layout.scale.xOf(part.last + 1) + 3, box.bottom() - 0.75)),
                                    2, 2);
        }
    }
}

/// Veils the ticks that no metric counts.
void paintWarmup(QPainter& painter, const TimelineLayout& layout, Tick warmup) {
    const double right = std::min(layout.scale.xOf(warmup), layout.scale.right);
    if (right <= layout.scale.left) {
        return;
    }
    const QRectF box(QPointF(layout.scale.left, layout.ruler.bottom()), QPointF(right, layout.rows.bottom()));
    painter.fillRect(box, withAlpha(theme().window, 0.75));
    // The rows know no gaps there, so they must not look served.
    painter.fillRect(QRectF(QPointF(box.left(), layout.rows.top()), box.bottomRight()),
                     blend(theme().paper, theme().window, 0.75));
    const QString text = QObject::tr("warm-up");
    if (painter.fontMetrics().horizontalAdvance(text) + 6 < box.width()) {
        painter.setPen(theme().faintInk);
        painter.drawText(QRectF(box.left(), layout.coverage.top(), box.width(), layout.coverage.height()),
                         Qt::AlignCenter, text);
    }
}

} // namespace

TimelineLayout::TimelineLayout(QSizeF size, const QFontMetrics& font, std::size_t rowCount,
                               double labelWidth) {
    constexpr double spacing = 5;
    const double line = font.height();
    scale.left = labelWidth + 18;
    scale.right = std::max(size.width() - 12, scale.left + 1);
    const double width = scale.right - scale.left;
    ruler = {0, 2, size.width(), line + 4};

    // The rows get what they need first, and the coverage has the rest.
    const double room = std::max(size.height() - ruler.bottom() - 2 * spacing, 2 * line);
    const auto count = static_cast<double>(std::max<std::size_t>(rowCount, 1));
    const double share = std::floor(room * 0.75 / count);
    // Thin rows are better than a scroll bar, if they then all fit.
    rowHeight = share >= line / 2 - 1 ? std::min(share, 3 * line) : line - 2;
    coverage = {scale.left, ruler.bottom() + 2, width,
                std::max(room - count * rowHeight, std::min(room / 4, 2 * line))};
    rows = QRectF(QPointF(scale.left, coverage.bottom() + spacing), QPointF(scale.right, size.height()));
}

void paintTimeline(QPainter& painter, const TimelineLayout& layout, const TimelineScene& scene) {
    painter.setRenderHint(QPainter::Antialiasing);
    layout.scale.paintRuler(painter, layout.ruler, layout.rows.bottom(), scene.tick);
    if (!scene.timeline.rows.empty()) {
        paintLabel(painter, layout.coverage, QObject::tr("Coverage"), theme().faintInk);
        painter.setClipRect(layout.coverage.adjusted(0, -1, 0, 1));
        paintCoverage(painter, layout, scene.timeline);
        painter.setClipRect(QRectF(0, layout.rows.top(), layout.ruler.width(), layout.rows.height()));
        paintRows(painter, layout, scene);
        painter.setClipping(false);
        paintWarmup(painter, layout, scene.info.warmup);
    } else {
        const TickRange run = scene.timeline.ticks().within(layout.scale.ticks());
        const QRectF bar(layout.scale.left, layout.coverage.top(), layout.coverage.width(), 8);
        paintStretches(painter, layout.scale, bar, {run}, withAlpha(theme().accent, 0.3));
    }
    double marked = -HUGE_VAL;
    for (const EventMark& event : scene.events) {
        if (const double x = std::floor(layout.scale.middleOf(event.tick));
            x > marked + 2 && layout.scale.ticks().contains(event.tick)) {
            paintEventMark(painter, {x, layout.ruler.bottom() - 3}, layout.rows.bottom());
            marked = x;
        }
    }
    layout.scale.paintCursor(painter, layout.ruler, layout.rows.bottom(), scene.tick);
}

void paintRowLegend(QPainter& painter, const QRectF& bounds) {
    painter.setRenderHint(QPainter::Antialiasing);
    const std::array<std::pair<QString, QColor>, 3> keys{{{QObject::tr("hand-off"), {}},
                                                          {QObject::tr("gap"), theme().under},
                                                          {QObject::tr("K or more"), servedColour()}}};
    double right = bounds.right();
    for (const auto& [text, colour] : keys) {
        const double left = right - painter.fontMetrics().horizontalAdvance(text) - 1;
        const QRectF swatch(left - 17, bounds.center().y() - 4, 12, 9);
        if (swatch.left() < bounds.left()) {
            return;
        }
        colour.isValid() ? painter.fillRect(swatch, colour) : paintHandoff(painter, swatch.center(), 4);
        painter.setPen(theme().faintInk);
        painter.drawText(QRectF(left, bounds.top(), right - left, bounds.height()), Qt::AlignVCenter, text);
        right = swatch.left() - 12;
    }
}

} // namespace antenna::gui
