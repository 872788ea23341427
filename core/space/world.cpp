#include "core/space/world.hpp"

#include "core/base/stop.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"
#include "core/space/ways/navigator.hpp"

#include <map>
#include <mutex>

namespace antenna {
namespace {

double wrapped(double place, double low, double high) {
    if (place >= low && place < high) {
        return place;
    }
    const double rest = std::fmod(place - low, high - low);
    const double result = low + (rest < 0 ? rest + (high - low) : rest);
    // Rounding can land on the far edge, which is the near one.
    return result < high ? result : low;
}

double mirrored(double place, double low, double high) {
    if (place >= low && place <= high) {
        return place;
    }
    return std::min(high, low + std::abs(std::remainder(place - low, 2 * (high - low))));
}

void keepEarlier(std::optional<Contact>& first, const std::optional<Contact>& other) {
    if (other && (!first || other->share < first->share)) {
        first = other;
    }
}

/// On a torus, the obstacles' images beyond each edge too.
std::vector<Obstacle> obstaclesInReach(std::vector<Obstacle> obstacles, const Box& bounds, bool wraps) {
    const Box reach = bounds.grown(wraps ? bounds.size() : bounds.size() / 2);
    if (wraps) {
        return repeated(obstacles, bounds.size(), reach);
    }
    std::erase_if(obstacles, [&](const Obstacle& obstacle) { return !obstacle.bounds.overlaps(reach); });
    return obstacles;
}

/// Rounded corners lie outside the true arcs, so these hold every point within the radius.
std::vector<Obstacle> grownBy(double radius, std::span<const Obstacle> obstacles) {
    std::vector<Obstacle> grown;
    for (const Obstacle& obstacle : obstacles) {
        stopIfAsked();
        if (obstacle.shape == Obstacle::Shape::Circle) {
            grown.push_back(Obstacle::circle(obstacle.bounds.centre(), obstacle.radius() + radius));
            continue;
        }
        const Box box = obstacle.bounds.grown({2 * radius, 2 * radius});
        for (Rings& rings :
             clipping::inflated({outlineOf(obstacle)}, radius + 2 * clipping::latticeStep(box), box)) {
            grown.push_back(Obstacle::polygon(std::move(rings)));
        }
    }
    return grown;
}

} // namespace

Vec2 Way::at(double distance) const {
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 leg = points[i] - points[i - 1];
        const double size = antenna::length(leg);
        if (distance < size) {
            return points[i - 1] + leg * (distance / size);
        }
        distance -= size;
    }
    return points.back();
}

struct World::Shared {
    Shared(std::vector<Obstacle> all, ObstacleIndex indexed)
        : obstacles(std::move(all)), index(std::move(indexed)) {}

    std::vector<Obstacle> obstacles;
    ObstacleIndex index;
    /// Made when it is first needed.
    std::once_flag navigatorMade;
    std::unique_ptr<Navigator> navigator;
    /// By radius.
    std::map<double, World> grounds;
    std::mutex groundsInUse;
};

World::World(const Box& bounds, Edges edges, std::vector<Obstacle> obstacles)
    : bounds_(bounds), size_(bounds.size()), edges_(edges),
      shared_(std::make_shared<Shared>(std::move(obstacles), ObstacleIndex(bounds, !wraps()))),
      obstacles_(&shared_->obstacles) {
    shared_->index.add(obstaclesInReach(*obstacles_, bounds, wraps()));
}

World World::with(const Obstacle& obstacle) const {
    World next = *this;
    next.shared_ = std::make_shared<Shared>(std::vector<Obstacle>(), shared_->index);
    Shared& grown = *next.shared_;
    grown.obstacles.reserve(obstacles_->size() + 1);
    grown.obstacles.assign(obstacles_->begin(), obstacles_->end());
    grown.obstacles.push_back(obstacle);
    next.obstacles_ = &grown.obstacles;
    grown.index.add(obstaclesInReach({obstacle}, bounds_, wraps()));
    std::call_once(grown.navigatorMade, [&] {
        grown.navigator = std::make_unique<Navigator>(navigator());
        grown.navigator->add({&obstacle, 1}, grown.index);
    });
    const std::scoped_lock lock(shared_->groundsInUse);
    for (auto [radius, ground] : shared_->grounds) {
        for (const Obstacle& piece : grownBy(radius, {&obstacle, 1})) {
            ground = ground.with(piece);
        }
        grown.grounds.emplace(radius, std::move(ground));
    }
    return next;
}

World World::forDisc(double radius) const {
    World next = *this;
    if (radius > 0) {
        const std::scoped_lock lock(shared_->groundsInUse);
        if (!shared_->grounds.contains(radius)) {
            // A hair more, so that rounding never leaves less.
            const double inset = wraps() ? 0 : radius + 1e-14 * (length(size_) + length(bounds_.low));
            shared_->grounds.emplace(
                radius, World(bounds_.grown({-inset, -inset}), edges_, grownBy(radius, *obstacles_)));
        }
        const World& ground = shared_->grounds.at(radius);
        next.ground_ = std::make_shared<const World>(start_ ? ground.startingAt(*start_) : ground);
    }
    return next;
}

World World::startingAt(Vec2 point) const {
    World next = *this;
    next.start_ = point;
    return next;
}

std::uint32_t World::startingPart() const {
    return start_ ? navigator().partAt(*start_) : 0;
}

bool World::hasPolygons() const {
    return std::ranges::count(*obstacles_, Obstacle::Shape::Polygon, &Obstacle::shape) > 0;
}

Vec2 World::inside(Vec2 point) const {
    const auto fold = wraps() ? wrapped : mirrored;
    return {fold(point.x, bounds_.low.x, bounds_.high.x), fold(point.y, bounds_.low.y, bounds_.high.y)};
}

Vec2 World::nearestInside(Vec2 point) const {
    return wraps() ? inside(point) : nearestIn(bounds_, point);
}

bool World::inObstacle(Vec2 point) const {
    return !obstacles_->empty() && shared_->index.contains(point);
}

std::optional<Contact> World::firstObstacle(Vec2 from, Vec2 path) const {
    return obstacles_->empty() ? std::nullopt : shared_->index.firstContact(from, path);
}

int World::obstaclesEntered(Vec2 from, Vec2 path) const {
    return obstacles_->empty() ? 0 : shared_->index.entries(from, path);
}

std::optional<Contact> World::firstWall(Vec2 from, Vec2 path) const {
    std::optional<Contact> first;
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        const double end = from.*axis + path.*axis;
        const double wall = std::clamp(end, bounds_.low.*axis, bounds_.high.*axis);
        if (!wraps() && wall != end) {
            Contact contact{(wall - from.*axis) / path.*axis};
            contact.normal.*axis = wall > end ? 1 : -1;
            keepEarlier(first, contact);
        }
    }
    return first;
}

std::optional<Contact> World::firstBarrier(Vec2 from, Vec2 path) const {
    std::optional<Contact> first = firstWall(from, path);
    keepEarlier(first, firstObstacle(from, path));
    return first;
}

void World::forEachBarrierNear(Vec2 point, double reach, FunctionRef<void(Vec2, double)> visit) const {
    const auto ifNear = [&](Vec2 direction, double distance) {
        if (distance <= reach) {
            visit(direction, distance);
        }
    };
    if (!wraps()) {
        ifNear({-1, 0}, point.x - bounds_.low.x);
        ifNear({0, -1}, point.y - bounds_.low.y);
        ifNear({1, 0}, bounds_.high.x - point.x);
        ifNear({0, 1}, bounds_.high.y - point.y);
    }
    if (obstacles_->empty()) {
        return;
    }
    const auto at = [&](Vec2 nearest, double rim) {
        ifNear(unit(nearest - point), length(nearest - point) - rim);
    };
    const Box near = Box{point, point}.grown({reach, reach});
    shared_->index.forEachNear(near, [&](const Obstacle& obstacle) {
        if (obstacle.shape == Obstacle::Shape::Polygon) {
            obstacle.sides->forEachSideNear(near, [&](const IndexedPolygon::Side& side) {
                at(nearestOnSegment(side.from, side.to, point), 0);
            });
        } else if (obstacle.shape == Obstacle::Shape::Rect) {
            at(nearestIn(obstacle.bounds, point), 0);
        } else {
            at(obstacle.bounds.centre(), obstacle.radius());
        }
    });
}

Way World::way(Vec2 from, Vec2 to) const {
    if (ground_) {
        return ground_->way(from, to);
    }
    to = nearestInside(to);
    if (const Vec2 line = offset(from, to); !firstObstacle(from, line)) {
        return {{from, wraps() ? from + line : to}, length(line)};
    }
    return navigator().way(from, to);
}

double World::wayLength(Vec2 from, Vec2 to, double limit) const {
    if (ground_) {
        return ground_->wayLength(from, to, limit);
    }
    to = nearestInside(to);
    const Vec2 line = offset(from, to);
    if (length(line) > limit) {
        return HUGE_VAL;
    }
    return firstObstacle(from, line) ? navigator().wayLength(from, to, limit) : length(line);
}

const Navigator& World::navigator() const {
    std::call_once(shared_->navigatorMade,
                   [this] { shared_->navigator = std::make_unique<Navigator>(*this, shared_->index); });
    return *shared_->navigator;
}

} // namespace antenna
