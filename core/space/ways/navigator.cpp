#include "core/space/ways/navigator.hpp"

#include "core/base/stop.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"
#include "core/space/ways/corner_graph.hpp"

#include <tuple>

namespace antenna {

Navigator::Navigator(const World& world, const ObstacleIndex& exact)
    : exact_(exact), period_(world.wraps() ? world.size() : Vec2{}), bounds_(world.bounds().grown(period_)),
      sharesObstacles_(!world.wraps()), ground_(bounds_), graph_(bounds_, ground_.margin()) {
    add(world.obstacles(), exact);
}

void Navigator::add(std::span<const Obstacle> obstacles, const ObstacleIndex& exact) {
    std::vector<Obstacle> added;
    for (const Obstacle& obstacle : obstacles) {
        const bool round = obstacle.shape == Obstacle::Shape::Circle;
        added.push_back(round ? Obstacle::polygon(outlineOf(obstacle)) : obstacle);
        sharesObstacles_ = sharesObstacles_ && !round;
        stopIfAsked();
    }
    if (period_ != Vec2{}) {
        added = repeated(added, period_, bounds_);
    }
    Rings outlines;
    for (const Obstacle& obstacle : added) {
        for (const std::vector<Vec2>& ring : outlineOf(obstacle)) {
            // A right angle stays one corner.
            outlines.push_back(clipping::offsetRing(ring, ground_.margin(), 100));
        }
    }
    ObstacleIndex straightSided = sharesObstacles_ ? exact : graph_.obstacles();
    if (!sharesObstacles_) {
        straightSided.add(std::move(added));
    }
    exact_ = exact;
    graph_.add(outlines, std::move(straightSided));
    ground_.block(outlines);
}

Way Navigator::way(Vec2 from, Vec2 to) const {
    if (parts().empty()) {
        return {{from, from}, 0, false};
    }
    const Vec2 start = clearPoint(from);
    if (start != from && !exact_.contains(from) && exact_.firstEntry(from, start - from)) {
        return {{from, from}, 0, false};
    }
    const std::uint32_t part = partAt(start);
    std::array<Vec2, 9> room;
    const auto images = imagesOf(to, from, room);
    Way best{{}, HUGE_VAL, false};
    const auto tryEnd = [&](Vec2 goal, Vec2 end) {
        std::vector<Vec2> points{from, start};
        if (const double found = search(start, goal, best.length, &points); found < best.length) {
            points.insert(points.end(), {goal, end});
            best = {std::move(points), found};
        }
    };
    for (const Vec2 image : images) {
        if (const auto goal = clearPointIn(part, image)) {
            tryEnd(*goal, image);
        }
    }
    if (best.points.empty()) {
        const Vec2 nearest = ground_.nearestOutline(images.front(), part).position;
        tryEnd(nearest, nearest);
        best.arrives = false;
    }
    if (best.points.empty()) {
        return {{from, from}, 0, false};
    }
    trimEnds(best);
    return best;
}

// A search runs between clear points. The small steps from and to the real ends are seldom needed.
void Navigator::trimEnds(Way& way) const {
    std::vector<Vec2>& points = way.points;
    const auto isClear = [&](std::size_t from, std::size_t to) {
        return !exact_.firstContact(points[from], points[to] - points[from]);
    };
    if (const std::size_t end = points.size() - 1;
        points[end] == points[end - 1] || exact_.contains(points[end]) || !isClear(end - 1, end)) {
        points.pop_back();
    } else if (isClear(end - 2, end)) {
        points.erase(points.end() - 2);
    }
    if (points[0] == points[1] || isClear(0, 2)) {
        points.erase(points.begin() + 1);
    }
    way.length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        way.length += length(points[i] - points[i - 1]);
    }
}

double Navigator::wayLength(Vec2 from, Vec2 to, double limit) const {
    const Vec2 start = clearPoint(from);
    const std::uint32_t part = partAt(start);
    std::array<Vec2, 9> room;
    double least = HUGE_VAL;
    for (const Vec2 image : imagesOf(to, from, room)) {
        if (const auto goal = clearPointIn(part, image)) {
            const double ends = length(start - from) + length(image - *goal);
            least = std::min(least, ends + search(start, *goal, std::min(limit, least) - ends, nullptr));
        }
    }
    return least;
}

double Navigator::openArea() const {
    double area = 0;
    for (const OpenGround::Part& part : parts()) {
        area += part.area;
    }
    return period_ == Vec2{} ? area : area / 9;
}

Vec2 Navigator::clearPoint(Vec2 point) const {
    // Looking a little aslant also finds a point in the seam between two obstacles, which neither contains.
    const Vec2 inward = bounds_.centre() - point;
    const Vec2 probe =
        point + Vec2{std::copysign(0.31, inward.x), std::copysign(0.47, inward.y)} * ground_.margin();
    return ground_.isByOutline(point) || graph_.obstacles().contains(probe) ? outlineFor(point).position
                                                                            : point;
}

OpenGround::Spot Navigator::outlineFor(Vec2 point) const {
    const auto isInSight = [&](const OpenGround::Spot& spot) {
        return !exact_.firstEntry(point, spot.position - point);
    };
    const OpenGround::Spot nearest = ground_.nearestOutline(point);
    return isInSight(nearest) || exact_.contains(point)
               ? nearest
               : ground_.nearestOutlineThat(isInSight, point).value_or(nearest);
}

Vec2 Navigator::pointIn(std::uint32_t part) const {
    constexpr int side = 32;
    const Box& box = parts()[part].bounds;
    Vec2 best = ground_.nearestOutline(box.centre(), part).position;
    double room = 0;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 point =
                box.low + Vec2{box.size().x * (column + 0.5), box.size().y * (row + 0.5)} / side;
            const OpenGround::Spot outline = ground_.nearestOutline(point);
            if (length(outline.position - point) > room && outline.part == part && !exact_.contains(point)) {
                room = length(outline.position - point);
                best = point;
            }
        }
    }
    for (double steps = 1; room > 0; steps *= 10) {
        if (steps * room > 1) {
            return {std::round(best.x * steps) / steps + 0.0, std::round(best.y * steps) / steps + 0.0};
        }
    }
    return best;
}

std::span<const Vec2> Navigator::imagesOf(Vec2 point, Vec2 from, std::array<Vec2, 9>& room) const {
    if (period_ == Vec2{}) {
        room[0] = point;
        return {room.data(), 1};
    }
    std::size_t count = 0;
    for (const double column : {-1, 0, 1}) {
        for (const double row : {-1, 0, 1}) {
            room[count++] = point + Vec2{column * period_.x, row * period_.y};
        }
    }
    std::ranges::sort(room, {},
                      [&](Vec2 image) { return std::tuple(squaredLength(image - from), image.x, image.y); });
    return room;
}

std::optional<Vec2> Navigator::clearPointIn(std::uint32_t part, Vec2 point) const {
    const Vec2 clear = clearPoint(point);
    if (partAt(clear) == part) {
        return clear;
    }
    if (clear == point) {
        return std::nullopt;
    }
    // Where two parts meet at a point, that belongs to both.
    const Vec2 own = ground_.nearestOutline(point, part).position;
    return length(own - point) < 4 * ground_.margin() ? std::optional(own) : std::nullopt;
}

double Navigator::search(Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) const {
    const double straight = length(goal - start);
    if (straight > limit) {
        return HUGE_VAL;
    }
    return graph_.isClear(start, goal) ? straight : searchWay(graph_, start, goal, limit, bends);
}

} // namespace antenna
