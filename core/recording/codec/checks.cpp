#include "core/recording/codec/checks.hpp"

#include "core/base/types.hpp"
#include "core/recording/codec/codec.hpp"

#include <algorithm>

namespace antenna::codec {
namespace {

/// Far past any legal length, and yet safe to square. NaN fails it.
bool isModest(double value) {
    return std::abs(value) <= 1e6 * limits::length;
}

bool isModest(Vec2 point) {
    return isModest(point.x) && isModest(point.y);
}

bool isLength(double value) {
    return value >= 0 && isModest(value);
}

bool isBox(const Box& box) {
    return isModest(box.low) && isLength(box.size().x) && isLength(box.size().y);
}

bool hasArea(const Box& box) {
    return isBox(box) && box.size().x > 0 && box.size().y > 0;
}

bool isAgent(AgentId id, const RunInfo& info) {
    return id < info.names.size();
}

bool isAgentOrNobody(AgentId id, const RunInfo& info) {
    return id == nobody || isAgent(id, info);
}

bool isKind(Kind kind, const RunInfo& info) {
    return static_cast<std::size_t>(kind) < info.kinds.size();
}

bool isMessage(MessageId id) {
    return id >= 0 && id < std::numeric_limits<MessageId>::max() / 2;
}

bool isDrawable(const Shape& shape, const RunInfo& info) {
    const std::size_t least = shape.type == Shape::Type::Arrow ? 2 : 1;
    return shape.type <= Shape::Type::Ghost && shape.points.size() >= least && isLength(shape.radius) &&
           isAgentOrNobody(shape.agent, info) &&
           std::ranges::all_of(shape.points, [](Vec2 point) { return isModest(point); });
}

void tidyShapes(std::vector<Shape>& shapes, const RunInfo& info) {
    std::erase_if(shapes, [&](const Shape& shape) { return !isDrawable(shape, info); });
}

void checkScenery(Scenery& scenery, const RunInfo& info) {
    std::erase_if(scenery.appearances, [&](const Appearance& appearance) {
        return !isAgent(appearance.agent, info) || !isLength(appearance.size.value_or(0));
    });
    for (Field& field : scenery.fields) {
        expect(field.values.size() == std::uint64_t{field.columns} * field.rows,
               "a field has the wrong size");
        std::ranges::replace_if(field.values, [](float value) { return !std::isfinite(value); }, 0.0F);
    }
    std::erase_if(scenery.fields,
                  [](const Field& field) { return field.values.empty() || !hasArea(field.bounds); });
    tidyShapes(scenery.shapes, info);
}

void checkAccounts(std::vector<Account>& accounts, const RunInfo& info) {
    AgentId least = 0;
    for (Account& account : accounts) {
        expect(account.agent >= least && isAgent(account.agent, info), "an account is of no known agent");
        least = account.agent + 1;
        tidyShapes(account.shapes, info);
        std::erase_if(account.reasons,
                      [&](const Reason& reason) { return !isAgentOrNobody(reason.target, info); });
    }
}

void checkStretches(std::span<const TickRange> stretches, TickRange whole) {
    Tick least = whole.first;
    for (const TickRange stretch : stretches) {
        expect(stretch.first >= least && !stretch.empty() && stretch.last <= whole.last,
               "a target's row is out of order");
        least = stretch.last + 1;
    }
}

} // namespace

void checkRings(const Rings& rings) {
    expect(!rings.empty(), "a polygon has no outline");
    for (const std::vector<Vec2>& ring : rings) {
        expect(!ring.empty() && std::ranges::all_of(ring, [](Vec2 corner) { return isModest(corner); }),
               "a polygon's corners are out of range");
    }
}

void checkWorld(const Box& bounds, std::span<const Obstacle> obstacles) {
    expect(hasArea(bounds), "the world has no area");
    for (const Obstacle& obstacle : obstacles) {
        const bool known =
            obstacle.shape >= Obstacle::Shape::Circle && obstacle.shape <= Obstacle::Shape::Polygon;
        expect(known && isBox(obstacle.bounds), "an obstacle has no shape");
    }
}

void checkInfo(const RunInfo& info) {
    expect(info.kinds.size() >= 2 && info.warmup >= 0, "its run info is incomplete");
    for (const Group& group : info.groups) {
        expect(isKind(group.kind, info) && group.look.glyph <= Glyph::Crumb, "a group is of no known kind");
        const Abilities& can = group.abilities;
        for (const double length : {can.speed, can.senseRadius, can.senseAngle, can.commRadius, can.maxTurn,
                                    can.radius, group.look.size}) {
            expect(isLength(length), "a group's abilities are out of range");
        }
        for (const Radius& radius : group.look.radii) {
            expect(isLength(radius.length) && isLength(radius.angle), "a radius is out of range");
        }
    }
}

void checkDescent(const RunInfo& older, const RunInfo& newer) {
    expect(older.names.size() <= newer.names.size() && older.groups.size() <= newer.groups.size() &&
               older.kinds.size() <= newer.kinds.size() && older.gauges.size() <= newer.gauges.size() &&
               older.messageTypes.size() <= newer.messageTypes.size(),
           "its run infos disagree");
}

void checkBodies(std::span<const Body> bodies, const RunInfo& info) {
    std::vector<bool> seen(info.names.size());
    for (const Body& body : bodies) {
        expect(isAgent(body.id, info) && !seen[body.id] && isAgentOrNobody(body.following, info),
               "a body is of no known agent");
        seen[body.id] = true;
        expect(body.group < info.groups.size() && isKind(body.kind, info), "a body is of no known group");
        expect(isModest(body.position) && isModest(body.velocity) && isModest(body.heading) &&
                   isModest(body.facing),
               "a position is out of range");
    }
}

void checkSettlements(std::span<const Settlement> rows, Tick tick, const RunInfo& info) {
    for (const Settlement& row : rows) {
        expect(isMessage(row.message) && row.sent >= 0 && row.sent <= tick &&
                   row.type < info.messageTypes.size() && isAgent(row.from, info) &&
                   isAgentOrNobody(row.to, info) && row.outcome <= Outcome::TooLarge &&
                   (row.collidedWith == noMessage || isMessage(row.collidedWith)),
               "an outcome is of no known message");
    }
}

void checkTraffic(const Traffic& traffic, Tick tick, const RunInfo& info) {
    MessageId least = 0;
    for (const SentMessage& message : traffic.sent) {
        expect(isMessage(message.id) && message.id >= least && message.sent == tick &&
                   message.type < info.messageTypes.size() && isAgent(message.from, info) &&
                   isAgentOrNobody(message.to, info),
               "a message is of no known type or agent");
        least = message.id + 1;
    }
    checkSettlements(traffic.settled, tick, info);
}

void checkTimeline(const Timeline& timeline, const RunInfo& info) {
    expect(timeline.first >= 0 && !timeline.moments.empty() &&
               static_cast<std::size_t>(timeline.first) + timeline.moments.size() <= limits::ticks,
           "its ticks are out of range");
    expect(timeline.longestDelay >= 0 && timeline.longestDelay <= limits::ticks &&
               timeline.readings.size() <= info.gauges.size() &&
               timeline.broadcast.size() <= info.messageTypes.size(),
           "its timeline does not fit its run info");
    for (const Timeline::Moment& moment : timeline.moments) {
        const CoverCounts& counts = moment.counts;
        const std::uint64_t most =
            std::max({counts.covered, counts.exact, counts.anyCovering, counts.observed, counts.anyWatching});
        expect(most <= counts.pairs && counts.pairs <= mostIds && isLength(counts.fill) &&
                   isMessage(moment.messagesSent),
               "its coverage is out of range");
    }
    for (const std::vector<double>& readings : timeline.readings) {
        expect(readings.size() == timeline.moments.size(), "a gauge has the wrong length");
    }
    for (const auto& [target, row] : timeline.rows) {
        expect(isAgent(target, info), "a row is of no known target");
        checkStretches(row.present, timeline.ticks());
        checkStretches(row.gaps, timeline.ticks());
        Tick least = timeline.first;
        for (const TimelineRow::Departure& handoff : row.handoffs) {
            expect(handoff.tick >= least && handoff.tick <= timeline.ticks().last &&
                       isAgent(handoff.leaver, info),
                   "a hand-off is out of order");
            least = handoff.tick;
        }
    }
}

void checkAndTidy(Frame& frame) {
    const RunInfo& info = *frame.info;
    const auto present = [&](AgentId id) { return frame.bodies.find(id) != nullptr; };
    for (const Cover& cover : frame.covers) {
        expect(present(cover.target) && cover.k >= 1 && cover.covering >= 0 &&
                   cover.covering <= cover.watching &&
                   std::cmp_less_equal(cover.watching, frame.bodies.size()),
               "a target's coverage is out of range");
    }
    for (const Sighting& sighting : frame.sightings) {
        expect(present(sighting.follower) && present(sighting.target), "a sighting is of no present agent");
    }
    frame.readings.resize(info.gauges.size(), std::numeric_limits<double>::quiet_NaN());
    checkScenery(frame.scenery, info);
    checkAccounts(frame.accounts, info);
}

} // namespace antenna::codec
