#include "core/space/obstacle.hpp"

#include "core/space/polygon.hpp"

#include <limits>

namespace antenna {
namespace {

std::optional<Contact> circleContact(Vec2 fromCentre, double radius, Vec2 path) {
    const double approach = -dot(fromCentre, path);
    const double clearance = squaredLength(fromCentre) - radius * radius;
    const double discriminant = approach * approach - squaredLength(path) * clearance;
    if (approach <= 0 || discriminant <= 0) {
        return std::nullopt;
    }
    const double share = clearance / (approach + std::sqrt(discriminant));
    return share < 1 ? std::optional(Contact{share, unit(fromCentre + path * share)}) : std::nullopt;
}

std::optional<Contact> rectContact(const Box& box, Vec2 from, Vec2 path) {
    Contact entry{-std::numeric_limits<double>::infinity()};
    double exit = 1;
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        if (path.*axis == 0) {
            if (from.*axis < box.low.*axis || from.*axis > box.high.*axis) {
                return std::nullopt;
            }
            continue;
        }
        const double toLow = (box.low.*axis - from.*axis) / path.*axis;
        const double toHigh = (box.high.*axis - from.*axis) / path.*axis;
        if (std::min(toLow, toHigh) > entry.share) {
            entry = {std::min(toLow, toHigh)};
            entry.normal.*axis = path.*axis > 0 ? -1 : 1;
        }
        exit = std::min(exit, std::max(toLow, toHigh));
    }
    return entry.share >= 0 && entry.share < exit ? std::optional(entry) : std::nullopt;
}

} // namespace

Obstacle Obstacle::polygon(Rings rings) {
    const Box box = boundsOf(rings[0]);
    return {Shape::Polygon, box, std::make_shared<const IndexedPolygon>(std::move(rings))};
}

const Rings& Obstacle::rings() const {
    static const Rings none;
    return sides ? sides->rings() : none;
}

bool Obstacle::contains(Vec2 point) const {
    if (shape == Shape::Circle) {
        return squaredLength(point - bounds.centre()) < radius() * radius();
    }
    return point.x > bounds.low.x && point.x < bounds.high.x && point.y > bounds.low.y &&
           point.y < bounds.high.y && (shape == Shape::Rect || sides->contains(point));
}

std::optional<Contact> Obstacle::firstContact(Vec2 from, Vec2 path) const {
    if (contains(from)) {
        return Contact{0, unit(-path, {1, 0})};
    }
    if (shape == Shape::Polygon) {
        return sides->firstEntry(from, path);
    }
    return shape == Shape::Circle ? circleContact(from - bounds.centre(), radius(), path)
                                  : rectContact(bounds, from, path);
}

} // namespace antenna
