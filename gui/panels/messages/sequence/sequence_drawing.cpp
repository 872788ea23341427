#include "gui/panels/messages/sequence/sequence_drawing.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/paint_context.hpp"

#include <QPainter>

#include <set>

namespace antenna::gui {
namespace {

constexpr std::size_t mostUnchosen = 6;

/// The agent in most of the rows that involve someone in `group`, or in most rows if that is empty.
AgentId closestTo(const std::set<AgentId>& group, const std::vector<LogRow>& rows) {
    std::map<AgentId, std::size_t> counts;
    for (const LogRow& row : rows) {
        if (group.empty() || group.contains(row.from) || group.contains(row.to)) {
            ++counts[row.from];
            ++counts[row.to];
        }
    }
    std::erase_if(counts,
                  [&](const auto& count) { return count.first == nobody || group.contains(count.first); });
    return counts.empty()
               ? nobody
               : std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

/// How far toward its recipient a message that was never read is drawn.
constexpr double unreadShare = 0.65;

void paintHead(QPainter& painter, const QLineF& line, double size) {
    const QPointF along = (line.p2() - line.p1()) * (size / std::max(line.length(), 1.0));
    const QPointF across(along.y() * 0.38, -along.x() * 0.38);
    painter.drawPolygon(QPolygonF({line.p2(), line.p2() - along + across, line.p2() - along - across}));
}

double distanceTo(const QLineF& line, QPointF point) {
    const QPointF along = line.p2() - line.p1();
    const double share =
        QPointF::dotProduct(point - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QLineF(line.pointAt(std::clamp(share, 0.0, 1.0)), point).length();
}

} // namespace

Exchange Exchange::gather(const History& history, const ExchangeQuery& query) {
    const std::span chosen = std::span(query.agents).last(std::min(query.agents.size(), mostLifelines));
    // Messages sent before the first tick may still be on their way.
    const Tick earliest =
        query.ticks.first - std::min(history.timeline()->longestDelay, 10 * query.ticks.size());
    const auto rowsOf = [&](const std::set<AgentId>& those) {
        std::vector<LogRow> found;
        forEachLogPage(history,
                       {.ticks = {earliest, query.ticks.last},
                        .agents = {those.begin(), those.end()},
                        .hiddenTypes = query.hiddenTypes},
                       [&](TickRange /*page*/, std::span<const LogRow> rows) {
                           std::ranges::copy_if(rows, std::back_inserter(found), [&](const LogRow& row) {
                               return std::max(row.sent, row.read) >= query.ticks.first;
                           });
                           return found.size() < 200 * mostRows;
                       });
        return found;
    };
    std::set<AgentId> agents(chosen.begin(), chosen.end());
    Exchange exchange{.ticks = query.ticks, .rows = rowsOf(agents), .hiddenTypes = query.hiddenTypes};
    while (chosen.size() < 2 && agents.size() < chosen.size() + mostUnchosen) {
        const AgentId next = closestTo(agents, exchange.rows);
        if (next == nobody) {
            break;
        }
        agents.insert(next);
    }
    if (agents.size() > chosen.size()) {
        // Those that were added talk among themselves too.
        exchange.rows = rowsOf(agents);
    }
    std::erase_if(exchange.rows, [&](const LogRow& row) {
        return !agents.contains(row.from) || (row.to != nobody && !agents.contains(row.to));
    });
    exchange.leftOut = exchange.rows.size() - std::min(exchange.rows.size(), mostRows);
    exchange.rows.resize(exchange.rows.size() - exchange.leftOut);

    const TimelineView timeline = history.timeline();
    exchange.info = history.info();
    for (const AgentId agent : agents) {
        Lifeline& lifeline = exchange.lifelines.emplace_back(Lifeline{agent});
        if (const auto row = timeline->rows.find(agent); row != timeline->rows.end()) {
            std::ranges::copy_if(row->second.gaps, std::back_inserter(lifeline.gaps),
                                 [&](TickRange gap) { return !gap.within(query.ticks).empty(); });
        }
    }
    // A rewind may have taken a type back meanwhile.
    std::erase_if(exchange.rows,
                  [&](const LogRow& row) { return row.type >= exchange.info->messageTypes.size(); });
    return exchange;
}

SequenceDrawing::SequenceDrawing(const Exchange& exchange, QSizeF size, const QFontMetrics& font)
    : exchange_(exchange) {
    int labelWidth = 0;
    for (const Exchange::Lifeline& lifeline : exchange.lifelines) {
        labelWidth =
            std::max(labelWidth, font.horizontalAdvance(qt(exchange.info->names.of(lifeline.agent))));
    }
    const double left = std::clamp<double>(labelWidth, 28, std::max(28.0, size.width() / 5)) + 22;
    scale_ = {left, std::max(size.width() - 12, left + 1), static_cast<double>(exchange.ticks.first),
              static_cast<double>(exchange.ticks.first + std::max(exchange.ticks.size(), 1))};
    const double line = font.height();
    ruler_ = {0, 4, size.width(), line + 4};
    legend_ = {left, size.height() - line - 6, scale_.right - left, line + 2};
    body_ = QRectF(QPointF(left, ruler_.bottom()),
                   QPointF(scale_.right, std::max(legend_.top() - 2, ruler_.bottom() + 1)));
    spacing_ = body_.height() / static_cast<double>(std::max<std::size_t>(exchange.lifelines.size(), 1));
}

double SequenceDrawing::yOf(AgentId agent) const {
    const auto place = std::ranges::find(exchange_.lifelines, agent, &Exchange::Lifeline::agent) -
                       exchange_.lifelines.begin();
    return std::floor(body_.top() + (static_cast<double>(place) + 0.5) * spacing_) + 0.5;
}

QLineF SequenceDrawing::arrowOf(const LogRow& row) const {
    const QPointF start(scale_.middleOf(row.sent), yOf(row.from));
    if (row.to == nobody) {
        return {start,
                start + QPointF(std::min(scale_.pixelsPerTick() / 2, 8.0), -std::min(spacing_ / 3, 12.0))};
    }
    QLineF line(start, {scale_.middleOf(row.read >= 0 ? row.read : row.sent + 1), yOf(row.to)});
    if (row.read < 0) {
        // Ending on another lifeline, it would seem to have been meant for that agent.
        line.setP2(line.pointAt(1 - (1 - unreadShare) * spacing_ / std::max(std::abs(line.dy()), spacing_)));
    }
    return line;
}

std::optional<LogRow> SequenceDrawing::rowNear(QPointF point) const {
    std::optional<LogRow> nearest;
    double least = 6;
    for (const LogRow& row : exchange_.rows) {
        if (const double distance = distanceTo(arrowOf(row), point); distance < least) {
            least = distance;
            nearest = row;
        }
    }
    return nearest;
}

void SequenceDrawing::paint(QPainter& painter, const Selection& selection, Tick shownTick) const {
    painter.setRenderHint(QPainter::Antialiasing);
    scale_.paintRuler(painter, ruler_, body_.bottom(), shownTick);
    paintLifelines(painter, selection);
    scale_.paintCursor(painter, ruler_, body_.bottom(), shownTick);

    painter.save();
    painter.setClipRect(body_.adjusted(0, -4, 8, 4));
    for (const bool chosenOnes : {false, true}) {
        for (const LogRow& row : exchange_.rows) {
            const bool chosen = selection.message && selection.message->message == row.message;
            if (chosen == chosenOnes) {
                paintArrow(painter, row, chosen);
            }
        }
    }
    painter.restore();
    paintLegend(painter);
}

void SequenceDrawing::paintLifelines(QPainter& painter, const Selection& selection) const {
    for (const auto& [agent, gaps] : exchange_.lifelines) {
        const double y = yOf(agent);
        for (const TickRange gap : gaps) {
            const TickRange part = gap.within(exchange_.ticks);
            painter.fillRect(
                QRectF(QPointF(scale_.xOf(part.first), y - 4.5), QPointF(scale_.xOf(part.last + 1), y + 4.5)),
                withAlpha(theme().under, 0.3));
        }
        painter.setPen(theme().faintInk);
        painter.drawLine(QLineF(body_.left(), y, body_.right(), y));

        const QRectF label(4, y - 20, body_.left() - 14, 40);
        painter.setPen(std::ranges::count(selection.agents, agent) > 0 ? theme().accent : theme().ink);
        painter.drawText(label, Qt::AlignRight | Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(qt(exchange_.info->names.of(agent)),
                                                          Qt::ElideMiddle, static_cast<int>(label.width())));
    }
}

void SequenceDrawing::paintArrow(QPainter& painter, const LogRow& row, bool chosen) const {
    const QLineF line = arrowOf(row);
    const QColor colour = theme().ofMessage(*exchange_.info, row.type);
    if (chosen) {
        painter.setPen(QPen(withAlpha(theme().accent, 0.28), 9, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(line);
    }
    painter.setPen(QPen(colour, chosen ? 2 : 1.3, row.read >= 0 ? Qt::SolidLine : Qt::DashLine));
    painter.drawLine(line);

    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawEllipse(line.p1(), 2, 2);
    if (row.read >= 0) {
        paintHead(painter, line, chosen ? 10 : 8);
    } else if (isFailure(row.outcome)) {
        paintCross(painter, line.p2(), 3.5, QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
    }
}

void SequenceDrawing::paintLegend(QPainter& painter) const {
    double x = legend_.left();
    const double y = legend_.center().y();
    const auto say = [&](double indent, const QString& text) {
        const double width = painter.fontMetrics().horizontalAdvance(text) + 1;
        painter.setPen(theme().faintInk);
        painter.drawText(QRectF(x + indent, legend_.top(), width, legend_.height()), Qt::AlignVCenter, text);
        x += indent + width + 16;
    };

    std::set<MessageTypeId> types;
    for (const LogRow& row : exchange_.rows) {
        types.insert(row.type);
    }
    for (const MessageTypeId type : types) {
        const QColor colour = theme().ofMessage(*exchange_.info, type);
        painter.setPen(QPen(colour, 1.3));
        painter.setBrush(colour);
        painter.drawLine(QLineF(x, y, x + 16, y));
        paintHead(painter, {x, y, x + 18, y}, 6);
        say(24, qt(exchange_.info->messageTypes[type]));
    }
    if (std::ranges::any_of(exchange_.rows, [](const LogRow& row) { return isFailure(row.outcome); })) {
        paintCross(painter, {x + 4, y}, 3.5, QPen(theme().faintInk, 2, Qt::SolidLine, Qt::RoundCap));
        say(14, QObject::tr("never read"));
    }
    if (std::ranges::count(exchange_.rows, Outcome::InFlight, &LogRow::outcome) > 0) {
        painter.setPen(QPen(theme().faintInk, 1.3, Qt::DashLine));
        painter.drawLine(QLineF(x, y, x + 18, y));
        say(24, QObject::tr("in flight"));
    }
    if (std::ranges::any_of(exchange_.lifelines,
                            [](const Exchange::Lifeline& each) { return !each.gaps.empty(); })) {
        painter.fillRect(QRectF(x, y - 4.5, 16, 9), withAlpha(theme().under, 0.3));
        say(22, QObject::tr("gap"));
    }
    QStringList hidden;
    for (const MessageTypeId type : exchange_.hiddenTypes) {
        hidden << (type < exchange_.info->messageTypes.size() ? qt(exchange_.info->messageTypes[type])
                                                              : QString());
    }
    if (!hidden.empty()) {
        say(0, QObject::tr("Hidden in Messages: %1.").arg(hidden.join(", ")));
    }
    if (exchange_.leftOut > 0) {
        say(0, QObject::tr("Too many to draw: zoom in, or hide a type."));
    } else if (exchange_.rows.empty()) {
        say(0, exchange_.lifelines.size() > 1
                   ? QObject::tr("No shown type of message passes between them on these ticks.")
                   : QObject::tr("No messages on these ticks. Select agents to chart theirs."));
    }
}

} // namespace antenna::gui
