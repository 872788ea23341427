#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>
#include <QPainterPath>

namespace antenna::gui {
namespace {

constexpr std::size_t mostSmoothLines = 300;
/// In pixels.
constexpr double hastyLineBudget = 500'000;

/// One copy of a message on the screen.
struct Flight {
    QPointF from;
    QPointF to;
    MessageTypeId type = 0;
    bool failed = false;
};

/// It bows to its left, so that an answer lies beside its question and neither hides who follows whom.
/// Returns its middle.
QPointF paintBow(PaintContext& context, const Flight& flight, const QColor& colour, double width) {
    QPainter& painter = context.canvas.painter();
    const Vec2 span{flight.to.x() - flight.from.x(), flight.to.y() - flight.from.y()};
    const Vec2 left = unit({span.y, -span.x}, {0, -1}) * std::clamp(length(span) * 0.2, 20.0, 40.0);
    const QPointF bend = (flight.from + flight.to) / 2 + QPointF(left.x, left.y);
    const auto shortOf = [&](QPointF end, double pixels) {
        const QLineF leg(end, bend);
        return leg.pointAt(std::min(0.6, pixels / leg.length()));
    };
    const QPointF end = shortOf(flight.to, context.marker * 1.5 + (flight.failed ? 8 : 0));
    QPainterPath path(shortOf(flight.from, context.marker));
    path.quadTo(bend, flight.failed ? end : shortOf(flight.to, context.marker * 1.5 + 4));
    const QPen pen(colour, width, Qt::SolidLine, Qt::RoundCap);
    painter.strokePath(path, pen);
    if (flight.failed) {
        paintCross(painter, end, 2.5 + width, pen);
    } else {
        paintArrowHead(painter, end, bend, 5 + 1.6 * width, colour);
    }
    return path.pointAtPercent(0.5);
}

void addFlight(const PaintContext& context, const Settlement& row, std::vector<Flight>& flights) {
    const Body* sender = context.frame.bodies.find(row.from);
    const Body* recipient = context.frame.bodies.find(row.to);
    if (sender != nullptr && recipient != nullptr) {
        context.forEachSpan(sender->position, recipient->position, [&](QPointF from, QPointF to) {
            flights.push_back({from, to, row.type, isFailure(row.outcome)});
        });
    }
}

/// Messages to one agent are drawn on the tick on which they are sent.
std::vector<Flight> directedFlights(const PaintContext& context) {
    const std::vector<Settlement>& settled = context.frame.traffic.settled;
    std::vector<Flight> flights;
    auto fate = settled.begin();
    for (const SentMessage& message : context.frame.traffic.sent) {
        if (message.to == nobody) {
            continue;
        }
        fate = std::find_if(fate, settled.end(),
                            [&](const Settlement& row) { return row.message >= message.id; });
        const bool known = fate != settled.end() && fate->message == message.id;
        addFlight(context,
                  known ? *fate
                        : Settlement{message.id, message.sent, message.type, message.from, message.to},
                  flights);
    }
    return flights;
}

/// Broadcasts are drawn on the tick on which they are read or lost, for only then is it known by whom.
std::vector<Flight> broadcastFlights(const PaintContext& context) {
    const std::vector<bool>& broadcast = context.scene.broadcast;
    std::vector<Flight> flights;
    for (const Settlement& row : context.frame.traffic.settled) {
        if (row.type < broadcast.size() && broadcast[row.type]) {
            addFlight(context, row, flights);
        }
    }
    return flights;
}

void paintFlights(PaintContext& context, const std::vector<Flight>& flights, bool broadcast, bool labelled) {
    std::vector<QRgb> colours;
    colours.reserve(context.frame.info->messageTypes.size());
    for (MessageTypeId type = 0; type < context.frame.info->messageTypes.size(); ++type) {
        colours.push_back(theme().ofMessage(*context.frame.info, type).rgb());
    }
    double pixels = 0;
    for (const Flight& flight : flights) {
        pixels += std::min((flight.to - flight.from).manhattanLength(), 2000.0) + 10;
    }
    const auto every = static_cast<std::size_t>(pixels / hastyLineBudget) + 1;
    const bool crowded = flights.size() > mostSmoothLines || context.marker < 4;
    context.canvas.setHasty(crowded);
    // Gossip is background: the more of it there is, the fainter.
    const double faint = std::clamp(2500 / (pixels + 1), 0.12, 0.4);
    QPainter& painter = context.canvas.painter();
    for (std::size_t i = 0; i < flights.size(); i += every) {
        const Flight& flight = flights[i];
        const QRgb colour = colours[flight.type];
        const QLineF line(flight.from, flight.to);
        QPointF middle = line.center();
        if (crowded) {
            context.canvas.line(flight.from, flight.to, faded(colour, broadcast ? faint : 0.8));
        } else if (!broadcast) {
            middle = paintBow(context, flight, colour, 1.5);
        } else if (flight.failed) {
            context.canvas.line(flight.from, line.pointAt(0.6), faded(colour, faint));
            paintCross(painter, line.pointAt(0.6), 2.5, QPen(withAlpha(colour, 0.9), 1.2));
        } else if (const double room = context.marker * 1.3; line.length() > 2 * room) {
            context.canvas.line(flight.from, flight.to, faded(colour, faint));
            paintArrowHead(painter, line.pointAt(1 - room / line.length()), flight.from, 5,
                           withAlpha(colour, 2 * faint));
        }
        // Of gossip, only the longest arrow of each type.
        const auto isLonger = [&](const Flight& other) {
            return other.type == flight.type && std::pair(QLineF(other.from, other.to).length(), &other) >
                                                    std::pair(line.length(), &flight);
        };
        if (labelled && !(broadcast && std::ranges::any_of(flights, isLonger))) {
            context.label(middle, 2, qt(context.frame.info->messageTypes[flight.type]), colour, true);
        }
    }
}

} // namespace

void paintLinks(PaintContext& context) {
    const Frame& frame = context.frame;
    std::vector<bool> covering(frame.bodies.size());
    for (const Sighting& sighting : frame.sightings) {
        if (const Slot slot = frame.bodies.slotOf(sighting.follower); sighting.covers && slot != noSlot) {
            covering[slot] = true;
        }
    }
    context.canvas.setHasty(context.sprites.size() > mostSmoothLines);
    const QRgb ink = theme().ink.rgb();
    for (std::size_t slot = 0; slot < frame.bodies.size(); ++slot) {
        if (const Body* target = frame.bodies.find(frame.bodies[slot].following)) {
            context.forEachSpan(frame.bodies[slot].position, target->position, [&](QPointF from, QPointF to) {
                context.canvas.line(from, to, faded(ink, covering[slot] ? 0.6 : 0.38), 1.2,
                                    covering[slot] ? Qt::SolidLine : Qt::DashLine);
            });
        }
    }
}

void paintMessages(PaintContext& context) {
    // Further out, a message is hardly longer than the dots at its ends.
    if (context.marker < 1.2) {
        return;
    }
    const std::vector<Flight> gossip =
        context.scene.layers.has("broadcasts") ? broadcastFlights(context) : std::vector<Flight>();
    const std::vector<Flight> directed =
        context.scene.layers.has("messages") ? directedFlights(context) : std::vector<Flight>();
    // In a crowd, the odd quiet tick would make labels flicker.
    constexpr std::size_t few = 12;
    const bool labelled = std::max(gossip.size() + directed.size(), context.frame.bodies.size()) <= few &&
                          context.scene.chosenRows.empty();
    paintFlights(context, gossip, true, labelled);
    paintFlights(context, directed, false, labelled);
}

void paintChosenMessage(PaintContext& context) {
    const std::vector<LogRow>& rows = context.scene.chosenRows;
    if (rows.empty()) {
        return;
    }
    std::vector<Flight> flights;
    for (const LogRow& row : rows) {
        if (flights.size() < mostSmoothLines) {
            addFlight(context, row, flights);
        }
    }
    const LogRow& first = rows.front();
    const RunInfo& info = *context.frame.info;
    const QColor colour = theme().ofMessage(info, first.type);
    std::optional<QPointF> middle;
    for (const Flight& flight : flights) {
        paintBow(context, flight, withAlpha(theme().accent, 0.25), 7);
        const QPointF bow = paintBow(context, flight, colour, 2.6);
        middle = middle.value_or(bow);
    }
    // With no recipient to point at, waves leave the sender.
    if (const Body* sender = context.frame.bodies.find(first.from); sender != nullptr && flights.empty()) {
        context.canvas.setHasty(false);
        context.forEachSpot(sender->position, 30, [&](QPointF at) {
            for (const double radius : {14.0, 20.0, 26.0}) {
                context.canvas.circle(at, radius, colour.rgb(), faded(colour.rgb(), 0.1));
            }
            middle = middle.value_or(at + QPointF(14, -14));
        });
    }
    if (middle && first.type < info.messageTypes.size()) {
        const QString outcome =
            rows.size() == 1 ? ": " + qt(nameOf(first.outcome)).replace('_', ' ') : QString();
        context.label(*middle, 6, qt(info.messageTypes[first.type]) + outcome, theme().ink, true);
    }
}

} // namespace antenna::gui
