#include "core/space/obstacle_index.hpp"

#include "core/base/stop.hpp"
#include "core/space/polygon.hpp"

namespace antenna {
namespace {

struct PinchFinder {
    const ObstacleIndex& index;
    const std::optional<Box>& walls;
    double tolerance;

    /// Calls side(from, to) for the straight outlines near a box, and circle(obstacle) for the round ones.
    void forEachOutline(const Box& box, const auto& side, const auto& circle) const {
        const auto sidesOf = [&](const Box& rect) {
            forEachCorner(cornersOf(rect), [&](Vec2 /*before*/, Vec2 from, Vec2 to) { side(from, to); });
        };
        const Box near = box.grown({tolerance, tolerance});
        index.forEachNear(near, [&](const Obstacle& obstacle) {
            if (obstacle.shape == Obstacle::Shape::Polygon) {
                obstacle.sides->forEachSideNear(
                    near, [&](const IndexedPolygon::Side& it) { side(it.from, it.to); });
            } else if (obstacle.shape == Obstacle::Shape::Rect) {
                sidesOf(obstacle.bounds);
            } else {
                circle(obstacle);
            }
        });
        if (walls) {
            sidesOf(*walls);
        }
    }

    /// The directions in which outlines leave a point.
    std::vector<Vec2> spokesAt(Vec2 point) const {
        std::vector<Vec2> spokes;
        const auto side = [&](Vec2 from, Vec2 to) {
            if (length(nearestOnSegment(from, to, point) - point) <= tolerance) {
                for (const Vec2 end : {from, to}) {
                    if (length(end - point) > tolerance) {
                        spokes.push_back(end - point);
                    }
                }
            }
        };
        const auto circle = [&](const Obstacle& obstacle) {
            if (const Vec2 out = point - obstacle.bounds.centre();
                std::abs(length(out) - obstacle.radius()) <= tolerance) {
                spokes.insert(spokes.end(), {{-out.y, out.x}, {out.y, -out.x}});
            }
        };
        forEachOutline({point, point}, side, circle);
        return spokes;
    }

    /// Whether more than one of the sectors between the spokes is open.
    bool isPinch(Vec2 corner) const {
        stopIfAsked();
        const std::vector<Vec2> spokes = spokesAt(corner);
        if (spokes.size() < 4) {
            return false;
        }
        std::vector<double> angles(spokes.size());
        std::ranges::transform(spokes, angles.begin(), angleOf);
        std::ranges::sort(angles);
        angles.push_back(angles.front() + 360);
        int open = 0;
        for (std::size_t i = 1; i < angles.size(); ++i) {
            const Vec2 probe = corner + direction((angles[i - 1] + angles[i]) / 2) * (1e4 * tolerance);
            const bool wide = angles[i] - angles[i - 1] > 1e-6;
            open += wide && (!walls || walls->contains(probe)) && !index.contains(probe) ? 1 : 0;
        }
        return open > 1;
    }

    void addTangentPoints(const Obstacle& disc, std::vector<Vec2>& pinches) const {
        const Vec2 centre = disc.bounds.centre();
        const auto addIfOnRim = [&](Vec2 point) {
            if (std::abs(length(point - centre) - disc.radius()) <= tolerance) {
                pinches.push_back(point);
            }
        };
        forEachOutline(
            disc.bounds, [&](Vec2 from, Vec2 to) { addIfOnRim(nearestOnSegment(from, to, centre)); },
            [&](const Obstacle& other) {
                if (const Vec2 away = centre - other.bounds.centre(); length(away) > other.radius()) {
                    addIfOnRim(other.bounds.centre() + unit(away) * other.radius());
                }
            });
    }
};

/// The points at which open ground narrows to nothing, between obstacles or between one and the `walls`.
/// It finds all that are in `region`, and perhaps others. Outlines touch if they come within `tolerance`.
std::vector<Vec2> findPinches(const ObstacleIndex& index, const Box& region, const std::optional<Box>& walls,
                              double tolerance) {
    const PinchFinder finder{index, walls, tolerance};
    std::vector<Vec2> pinches;
    std::vector<Vec2> corners;
    finder.forEachOutline(
        region,
        [&](Vec2 corner, Vec2 /*next*/) {
            if (region.contains(corner)) {
                corners.push_back(corner);
            }
        },
        [&](const Obstacle& circle) { finder.addTangentPoints(circle, pinches); });
    std::ranges::sort(corners, {}, [](Vec2 corner) { return std::pair(corner.x, corner.y); });
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    std::ranges::copy_if(corners, std::back_inserter(pinches),
                         [&](Vec2 corner) { return finder.isPinch(corner); });
    return pinches;
}

std::optional<Contact> pinchContact(Vec2 offset, double radius, Vec2 path) {
    const double whole = length(path);
    const double before = dot(offset, path) / whole - radius;
    if (before > 0 && before < whole && std::abs(cross(path, offset)) < radius * whole) {
        return Contact{before / whole, -path / whole};
    }
    return std::nullopt;
}

} // namespace

ObstacleIndex::ObstacleIndex(const Box& bounds, bool walled)
    : walls_(walled ? std::optional(bounds) : std::nullopt),
      pinchRadius_(length(bounds.size()) * 1e-12 + length(bounds.centre()) * 1e-14) {}

void ObstacleIndex::add(std::vector<Obstacle> obstacles) {
    if (obstacles.empty()) {
        return;
    }
    Box changed = obstacles.front().bounds;
    for (const Obstacle& obstacle : obstacles) {
        changed = changed.joinedWith(obstacle.bounds);
    }
    obstacles_.add(std::move(obstacles));

    const Vec2 reach{pinchRadius_, pinchRadius_};
    std::vector<Pinch> added;
    for (const Vec2 point : findPinches(*this, changed.grown(reach), walls_, pinchRadius_ / 2)) {
        bool known = false;
        pinches_.search({point, point}, [&](const Pinch& pinch) { known = known || pinch.point == point; });
        if (!known) {
            added.push_back({point, Box{point, point}.grown(reach)});
        }
    }
    pinches_.add(std::move(added));
}

bool ObstacleIndex::contains(Vec2 point) const {
    bool inside = false;
    forEachNear({point, point},
                [&](const Obstacle& obstacle) { inside = inside || obstacle.contains(point); });
    return inside;
}

std::optional<Contact> ObstacleIndex::contact(Vec2 from, Vec2 path, bool fromOutside) const {
    PathFilter filter(from, path);
    std::optional<Contact> first;
    std::size_t met = 0;
    // On a tie the obstacle that is listed first counts, whatever the tree's order.
    const auto keep = [&](const std::optional<Contact>& contact, std::size_t index) {
        if (contact && (!first || std::pair(contact->share, index) < std::pair(first->share, met))) {
            first = contact;
            met = index;
            filter.endAt(contact->share);
        }
    };
    obstacles_.search(from, filter, [&](const Obstacle& obstacle, std::size_t index) {
        keep(fromOutside && obstacle.sides ? obstacle.sides->firstEntry(from, path)
                                           : obstacle.firstContact(from, path),
             index);
    });
    if (path != Vec2{}) {
        pinches_.search(from, filter, [&](const Pinch& pinch, std::size_t index) {
            keep(pinchContact(pinch.point - from, pinchRadius_, path), obstacles_.size() + index);
        });
    }
    return first;
}

int ObstacleIndex::entries(Vec2 from, Vec2 path) const {
    thread_local std::vector<std::pair<double, double>> stretches;
    stretches.clear();
    const PathFilter filter(from, path);
    obstacles_.search(from, filter, [&](const Obstacle& obstacle, std::size_t /*index*/) {
        if (obstacle.shape == Obstacle::Shape::Polygon) {
            obstacle.sides->addStretches(from, path, stretches);
        } else if (const auto entry = obstacle.firstContact(from, path)) {
            const auto exit = obstacle.firstContact(from + path, -path);
            stretches.emplace_back(entry->share, exit ? 1 - exit->share : 1);
        }
    });
    if (path != Vec2{}) {
        pinches_.search(from, filter, [&](const Pinch& pinch, std::size_t /*index*/) {
            if (const auto contact = pinchContact(pinch.point - from, pinchRadius_, path)) {
                stretches.emplace_back(contact->share, contact->share + 2 * pinchRadius_ / length(path));
            }
        });
    }
    std::ranges::sort(stretches);
    int entered = 0;
    double left = -1;
    for (const auto& [entry, exit] : stretches) {
        entered += entry > left + 1e-9 ? 1 : 0;
        left = std::max(left, exit);
    }
    return entered;
}

} // namespace antenna
