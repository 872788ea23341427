#include "core/robot/drive.hpp"

#include "core/space/polygon.hpp"
#include "core/space/travel.hpp"

#include <algorithm>

namespace antenna {
namespace {

// These were set by trials on circles, doors and corridors, at speeds from 0.05 to 2.5 radii a tick.

/// The gaps that a follower keeps, as shares of its radius or its speed if that is more: to one with a higher
/// id, to one with a lower, and to all when it has nowhere to go. So of two that cannot pass, one backs away,
/// and no word is needed.
constexpr double pressingGap = 0.08;
constexpr double yieldingGap = 0.32;
constexpr double idleGap = 0.4;
/// It begins to slow for another this many radii off.
constexpr double foresight = 2;
/// It leans away from a wall that is that many radii off, by up to that share of its speed.
constexpr double wallMargin = 0.25;
constexpr double wallLean = 0.3;
/// The share of its acceleration that it counts on for stopping. The rest is for steering.
constexpr double brakingShare = 0.3;

/// A move may go at most so far toward a direction.
struct Limit {
    Vec2 toward;
    double most = 0;
    AgentId disc = nobody;
};

/// The hair's breadth that keeps rounding from making things touch.
double skinOf(const World& world) {
    const Box& box = world.bounds();
    return (box.size().x + box.size().y) * 1e-10 + (std::abs(box.low.x) + std::abs(box.low.y)) * 1e-13;
}

/// Even a point keeps a little way off walls: nearer, rounding would hide which way they lie.
double wallClearance(const Abilities& abilities, const World& world) {
    return std::max(abilities.radius, 1e4 * skinOf(world));
}

/// The point on a limit's edge that is nearest to the wish, within the speed and the other limits.
std::optional<Vec2> nearestOnEdge(Vec2 wish, double speed, const Limit& edge, std::span<const Limit> others) {
    if (edge.most < -speed) {
        return std::nullopt;
    }
    const Vec2 foot = edge.toward * edge.most;
    const Vec2 along{-edge.toward.y, edge.toward.x};
    double high = std::sqrt(std::max(speed * speed - edge.most * edge.most, 0.0));
    double low = -high;
    for (const Limit& other : others) {
        const double slope = dot(along, other.toward);
        const double room = other.most - dot(foot, other.toward);
        if (slope > 1e-9) {
            high = std::min(high, room / slope);
        } else if (slope < -1e-9) {
            low = std::max(low, room / slope);
        } else if (room < -1e-9 * speed) {
            return std::nullopt;
        }
    }
    return low <= high ? std::optional(foot + along * std::clamp(dot(wish, along), low, high)) : std::nullopt;
}

/// The nearest move to the wish, by Seidel's incremental method. A limit that cannot be kept together with
/// those before it is eased.
Vec2 nearestAllowed(Vec2 wish, double speed, std::span<Limit> limits) {
    constexpr int easings = 4;
    Vec2 best = capped(wish, speed);
    for (std::size_t i = 0; i < limits.size(); ++i) {
        Limit& limit = limits[i];
        for (int eased = 0; dot(best, limit.toward) > limit.most; ++eased) {
            if (const auto point = nearestOnEdge(wish, speed, limit, limits.first(i))) {
                best = *point;
                break;
            }
            limit.most =
                eased < easings ? (limit.most + dot(best, limit.toward)) / 2 : dot(best, limit.toward);
        }
    }
    return best;
}

double shareWithin(Vec2 move, std::span<const Limit> limits, double tolerance) {
    double share = 1;
    for (const Limit& limit : limits) {
        if (const double most = std::max(limit.most, 0.0); dot(move, limit.toward) > most + tolerance) {
            share = std::min(share, most / dot(move, limit.toward));
        }
    }
    return share;
}

double stoppingDistance(double speed, const Abilities& abilities) {
    const double braking = brakingShare * abilities.maxAcceleration.value_or(HUGE_VAL);
    return braking > 0 ? std::min(speed * speed / braking / 2, 1000 * speed) : 0;
}

/// The greatest speed from which it can stop within a gap.
double speedToStopIn(double gap, const Abilities& abilities) {
    if (!abilities.maxAcceleration || gap <= 0) {
        return gap;
    }
    const double braking = brakingShare * *abilities.maxAcceleration;
    return std::min(gap, std::sqrt(braking * braking / 4 + 2 * braking * gap) - braking / 2);
}

/// The ticks that it takes to turn and step out of a target's path.
double ticksToDodge(const Abilities& abilities, double radius) {
    const double turning = abilities.drive == Drive::Differential ? 90 / abilities.maxYawRate : 0;
    return abilities.speed > 0
               ? std::min(turning + 1.5 * (abilities.radius + radius) / abilities.speed, 100.0)
               : 0;
}

class Steering {
public:
    Steering(const Body& body, const Abilities& abilities, const World& world, std::vector<Limit>& limits)
        : body_(body), can_(abilities), world_(world), limits_(limits), skin_(skinOf(world)) {
        limits_.clear();
    }

    Step steer(const Decision& decision, std::span<const NearDisc> discs) {
        const Vec2 wish = leaningOffWalls(wishedMove(decision));
        const bool idle = 4 * length(decision.move) < can_.speed;
        keepOwnHalf(discs);
        const std::size_t firm = limits_.size();
        for (const NearDisc& disc : discs) {
            limits_.push_back(disc.kind == Kind::Target
                                  ? dodging(disc)
                                  : sharing(disc, idle                                      ? idleGap
                                                  : disc.id < body_.id || disc.id == nobody ? yieldingGap
                                                                                            : pressingGap));
        }
        Step step{nearestAllowed(wish, can_.speed, limits_), body_.heading};
        // One that is fast for its size is slowed from far off, and is not yet blocked by that.
        const double brisk = can_.radius > 0 ? std::min(length(wish), can_.radius) : length(wish);
        if (!idle && 2 * dot(step.move, unit(wish)) < brisk) {
            goRound(wish, step);
        }
        if (can_.drive == Drive::Differential) {
            roll(step, decision.face, std::span(limits_).first(firm));
        } else {
            glide(step, std::span(limits_).first(firm));
        }
        return step;
    }

private:
    Vec2 wishedMove(const Decision& decision) const {
        const World& ground = world_.ground();
        if (decision.navigate && can_.findsWays(ground)) {
            return nextOnWay(body_.position + decision.move, body_, can_, ground) - body_.position;
        }
        // The world's walls mirror a move, as they do a point's.
        Vec2 move = capped(decision.move, can_.speed);
        const Vec2 ahead = body_.position + move + unit(move) * (wallMargin * can_.radius);
        for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
            const bool beyond = move.*axis > 0 ? ahead.*axis > ground.bounds().high.*axis
                                               : ahead.*axis < ground.bounds().low.*axis;
            move.*axis *= beyond && !ground.wraps() && !decision.navigate ? -1 : 1;
        }
        return move;
    }

    /// Also adds the walls' limits.
    Vec2 leaningOffWalls(Vec2 wish) {
        const double margin = wallMargin * std::max(can_.radius, can_.speed);
        const double clearance = wallClearance(can_, world_);
        const double reach = clearance + margin + can_.speed + stoppingDistance(can_.speed, can_);
        Vec2 lean;
        world_.forEachBarrierNear(body_.position, reach, [&](Vec2 toward, double distance) {
            const double gap = std::max(distance - clearance - skin_, 0.0);
            limits_.push_back({toward, speedToStopIn(gap, can_)});
            lean -= gap < margin ? toward * (1 - gap / margin) : Vec2{};
        });
        return lean == Vec2{} ? wish : wish + capped(lean, 1) * (wallLean * length(wish));
    }

    /// If both keep to their own half of the gap, two can never touch (Zhou and others, 2017).
    void keepOwnHalf(std::span<const NearDisc> discs) {
        for (const NearDisc& disc : discs) {
            const double half = (length(disc.offset) - can_.radius - disc.radius) / 2 - skin_;
            if (disc.kind == Kind::Follower && half < can_.speed) {
                limits_.push_back({unit(disc.offset), std::max(half, 0.0), disc.id});
            }
        }
    }

    /// Each takes half of the change that keeps the two from closing too fast, as with reciprocal velocity
    /// obstacles (van den Berg and others, 2011).
    Limit sharing(const NearDisc& mate, double gap) const {
        const double distance = length(mate.offset);
        const Vec2 toward = mate.offset / distance;
        const double spare = distance - can_.radius - mate.radius - gap * std::max(can_.radius, can_.speed);
        const double closing = std::min(spare * std::min(0.5, can_.speed / (foresight * can_.radius)),
                                        speedToStopIn(spare, can_));
        return {toward, (dot(body_.velocity + mate.velocity, toward) + closing) / 2, mate.id};
    }

    /// It keeps off the ground that a target is about to cross.
    Limit dodging(const NearDisc& target) const {
        const Vec2 path = target.velocity * ticksToDodge(can_, target.radius);
        const Vec2 nearest = nearestOnSegment(target.offset, target.offset + path, {});
        const double spare = length(nearest) - (1 + idleGap) * can_.radius - target.radius;
        const bool deadAhead = length(nearest) < 1e-6 * can_.radius;
        return {deadAhead ? unit({path.y, -path.x}, {1, 0}) : unit(nearest),
                std::max(speedToStopIn(spare / 2, can_), -can_.speed), target.id};
    }

    /// For one that has lost most of its progress: it keeps to one side, at first its right, until that is
    /// shut.
    void goRound(Vec2 wish, Step& step) {
        const Limit* tightest = nullptr;
        for (const Limit& limit : limits_) {
            const auto excess = [&](const Limit& each) { return dot(wish, each.toward) - each.most; };
            tightest = tightest == nullptr || excess(limit) > excess(*tightest) ? &limit : tightest;
        }
        step.givesWayTo = tightest != nullptr ? tightest->disc : nobody;
        step.heldUp = step.givesWayTo == nobody;
        const bool slidesLeft = cross(wish, step.move) > 0.3 * squaredLength(wish);
        step.detour = body_.detour != 0 ? body_.detour : static_cast<std::int8_t>(slidesLeft ? 1 : -1);
        if (dot(step.move, wish) < 0) {
            return;
        }
        const auto aside = [&](int side) {
            constexpr double forward = 0.35;
            constexpr double sideways = 0.936;
            return nearestAllowed(wish * forward + Vec2{-wish.y, wish.x} * (sideways * side), can_.speed,
                                  limits_);
        };
        step.move = aside(step.detour);
        if (12 * length(step.move) < length(wish)) {
            if (const Vec2 other = aside(-step.detour); length(other) > 2 * length(step.move)) {
                step.move = other;
                step.detour = static_cast<std::int8_t>(-step.detour);
            }
        }
    }

    /// Makes the move, or the nearest that its acceleration allows. Stopping in time comes before steering.
    void glide(Step& step, std::span<Limit> firm) const {
        step.move = step.move * shareWithin(step.move, firm, skin_ / 1024);
        if (can_.maxAcceleration && length(step.move - body_.velocity) > *can_.maxAcceleration) {
            for (Limit& limit : firm) {
                limit.most -= dot(body_.velocity, limit.toward);
            }
            const Vec2 change = nearestAllowed(step.move - body_.velocity, *can_.maxAcceleration, firm);
            step.move = capped(body_.velocity + change, std::max(can_.speed, length(body_.velocity)));
        }
        step.heading = unit(step.move, body_.heading);
    }

    /// Turns toward the move, and makes as much of it as lies ahead.
    void roll(Step& step, Vec2 face, std::span<const Limit> firm) const {
        const Vec2 wanted = length(step.move) > 1e-6 * can_.speed ? step.move : Vec2{};
        const double was = std::max(dot(body_.velocity, body_.heading), 0.0);
        const double change = can_.maxAcceleration.value_or(HUGE_VAL);
        // At speed, a turn is an acceleration too.
        const double sideways = 0.85 * change;
        const double yaw =
            was > sideways
                ? std::min(can_.maxYawRate, angleOf({std::sqrt(was * was - sideways * sideways), sideways}))
                : can_.maxYawRate;
        // One that stands turns its body for a view that cannot turn so far itself.
        const bool looks =
            wanted == Vec2{} && face != Vec2{} && std::abs(angleBetween(body_.facing, face)) > can_.maxTurn;
        step.heading = turnedToward(
            body_.heading, looks ? rotated(body_.heading, angleBetween(body_.facing, face)) : wanted, yaw);
        double speed = std::max(dot(wanted, step.heading), 0.0);
        speed *= shareWithin(step.heading * speed, limits_, skin_ / 1024);
        step.turning = 2 * speed < length(wanted);
        const double kept = was * dot(body_.heading, step.heading);
        const double range = std::sqrt(std::max(change * change - was * was + kept * kept, 0.0));
        step.move = step.heading * std::max(std::clamp(speed, kept - range, kept + range), 0.0);
        // If that is too fast for the room that there is, it may do better to brake hard and not turn.
        if (const Vec2 braked = body_.heading * std::max(was - change, 0.0);
            speed < kept - range && shareWithin(braked, firm, 0) > shareWithin(step.move, firm, 0)) {
            step.move = braked;
            step.heading = body_.heading;
        }
    }

    const Body& body_;
    const Abilities& can_;
    const World& world_;
    std::vector<Limit>& limits_;
    double skin_;
};

} // namespace

Step steer(const Decision& decision, const Body& body, const Abilities& abilities, const World& world,
           std::span<const NearDisc> discs) {
    thread_local std::vector<Limit> limits;
    return Steering(body, abilities, world, limits).steer(decision, discs);
}

double followerRange(const Body& body, const Abilities& abilities) {
    const double speed = std::max(abilities.speed, length(body.velocity));
    return idleGap * std::max(abilities.radius, speed) +
           2 * std::max(
                   {speed, foresight * abilities.radius, 2 * stoppingDistance(speed, abilities) + speed});
}

double targetRange(const Abilities& abilities, double speed, double radius) {
    return abilities.radius + 2 * (abilities.speed + stoppingDistance(abilities.speed, abilities)) +
           speed * ticksToDodge(abilities, radius);
}

double safeShare(Vec2 move, const Body& body, const Abilities& abilities, const World& world,
                 std::span<const NearDisc> discs) {
    // Half the skin that steering keeps, so that rounding alone never cuts a move.
    const double skin = skinOf(world) / 2;
    double share = 1;
    const auto keep = [&](Vec2 toward, double gap) {
        const Limit limit{toward, gap - skin};
        share = std::min(share, shareWithin(move, {&limit, 1}, gap > skin / 2 ? skin / 256 : 0));
    };
    const double clearance = wallClearance(abilities, world);
    world.forEachBarrierNear(body.position, clearance + length(move) + skin,
                             [&](Vec2 toward, double distance) { keep(toward, distance - clearance); });
    for (const NearDisc& disc : discs) {
        if (disc.kind == Kind::Follower) {
            const double distance = length(disc.offset);
            keep(disc.offset / distance, (distance - abilities.radius - disc.radius) / 2);
        }
    }
    return share;
}

void take(const Step& step, Vec2 face, Body& body, const Abilities& abilities, const World& world) {
    if (abilities.drive == Drive::Differential) {
        const Vec2 turn{dot(body.heading, step.heading), cross(body.heading, step.heading)};
        body.facing = unit(body.facing * turn.x + Vec2{-body.facing.y, body.facing.x} * turn.y);
    }
    body.position = world.inside(body.position + step.move);
    body.velocity = step.move;
    body.heading = step.heading;
    body.detour = step.detour;
    body.heldUp = step.heldUp;
    body.facing = turnedToward(body.facing, face != Vec2{} ? face : step.move, abilities.maxTurn);
}

Vec2 nextOnWay(Vec2 goal, const Body& body, const Abilities& abilities, const World& world) {
    const Way way = world.way(body.position, goal);
    const bool bends = way.points.size() > 2 && way.length > abilities.speed;
    const double pace =
        abilities.maxAcceleration && bends ? safePace(way.points, *abilities.maxAcceleration) : HUGE_VAL;
    const double fastest = length(body.velocity) + abilities.maxAcceleration.value_or(HUGE_VAL);
    return way.at(std::min({abilities.speed, pace, bends ? fastest : HUGE_VAL}));
}

} // namespace antenna
