#include "core/space/travel.hpp"

namespace antenna {
namespace {

/// Whether a path that ends here, unfolded, was mirrored an odd number of times.
bool reversed(double place, double low, double high) {
    const double beyond = std::max(low - place, place - high);
    return beyond > 0 && std::fmod(std::ceil(beyond / (high - low)), 2) == 1;
}

Arrival travelPastEdges(const World& world, Vec2 from, Vec2 move) {
    const Vec2 to = from + move;
    if (!world.wraps()) {
        const Box& bounds = world.bounds();
        move.x *= reversed(to.x, bounds.low.x, bounds.high.x) ? -1 : 1;
        move.y *= reversed(to.y, bounds.low.y, bounds.high.y) ? -1 : 1;
    }
    return {world.inside(to), move};
}

Arrival travelAmongObstacles(const World& world, Vec2 from, Vec2 move, std::int8_t detour) {
    // A move that needs more legs than this ends early, so that no speed makes a tick slow.
    constexpr int mostLegs = 16;
    const double shorterSide = std::min(world.size().x, world.size().y);
    const double clearance = shorterSide * 1e-9 + length(from) * 1e-14;
    const double speed = length(move);

    Vec2 place = from;
    Vec2 way = unit(move);
    double left = speed;
    int side = detour < 0 ? -1 : detour > 0 ? 1 : 0;
    bool slid = false;
    for (int legs = 0; legs < mostLegs && left > 0; ++legs) {
        const Vec2 leg = way * (world.wraps() ? std::min(left, shorterSide / 2) : left);
        const auto wall = world.firstWall(place, leg);
        const auto obstacle = world.firstObstacle(place, leg);
        Vec2 next = place + leg;
        double share = 1;
        if (obstacle && (!wall || obstacle->share < wall->share)) {
            share = obstacle->share;
            next = place + leg * share + obstacle->normal * clearance;
            side = side != 0 ? side : cross(obstacle->normal, way) >= 0 ? 1 : -1;
            way = Vec2{-obstacle->normal.y, obstacle->normal.x} * side;
            slid = true;
        } else if (wall) {
            share = wall->share;
            next = place + leg * share;
            way -= wall->normal * (2 * dot(way, wall->normal));
            side = -side;
        }
        left = share == 1 && !world.wraps() ? 0 : left - length(leg) * share;
        left = left > speed * 1e-12 ? left : 0;
        // The clearance must not lift it over a sharp tip, or past a point where obstacles touch.
        const bool leaps = obstacle && world.firstObstacle(place, next - place);
        next = world.inside(next);
        place = leaps || world.inObstacle(next) ? place : next;
    }
    return {place, way * speed, static_cast<std::int8_t>(slid ? side : 0)};
}

} // namespace

Arrival travel(const World& world, Vec2 from, Vec2 move, std::int8_t detour) {
    return world.obstacles().empty() ? travelPastEdges(world, from, move)
                                     : travelAmongObstacles(world, from, move, detour);
}

double safePace(std::span<const Vec2> points, double acceleration) {
    // The rest is kept for steering.
    const double braking = 0.8 * acceleration;
    double pace = HUGE_VAL;
    double distance = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 in = points[i] - points[i - 1];
        distance += length(in);
        const bool last = i + 1 == points.size();
        const double turn = last ? 0 : length(unit(points[i + 1] - points[i]) - unit(in));
        if (last || turn > 0) {
            const double there = last ? 0 : braking / turn;
            const double now =
                std::sqrt(braking * braking / 4 + there * there + 2 * braking * distance) - braking / 2;
            pace = std::min(pace, std::max(now, there));
        }
    }
    return pace;
}

} // namespace antenna
