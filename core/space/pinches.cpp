#include "core/space/pinches.hpp"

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

} // namespace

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

} // namespace antenna
