#include "core/space/polygon.hpp"

namespace antenna {
namespace {

/// Whether a line through a side's first corner goes inside there. The others lie so far to its left.
/// As with a rectangle, one that only grazes the corner does not, and one that runs on along a side does.
bool entersAtCorner(const IndexedPolygon::Side& side, double before, double after) {
    const bool convex = cross(side.from - side.before, side.to - side.from) > 0;
    return convex ? before >= 0 && after <= 0 : before > 0 || after < 0;
}

Obstacle shifted(const Obstacle& obstacle, Vec2 shift) {
    if (obstacle.shape != Obstacle::Shape::Polygon || shift == Vec2{}) {
        return {obstacle.shape, {obstacle.bounds.low + shift, obstacle.bounds.high + shift}, obstacle.sides};
    }
    Rings rings = obstacle.rings();
    for (std::vector<Vec2>& ring : rings) {
        std::ranges::for_each(ring, [&](Vec2& corner) { corner += shift; });
    }
    return Obstacle::polygon(std::move(rings));
}

} // namespace

double signedArea(std::span<const Vec2> ring) {
    double twice = 0;
    for (std::size_t i = 2; i < ring.size(); ++i) {
        twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
    }
    return twice / 2;
}

Box boundsOf(std::span<const Vec2> ring) {
    Box box{ring[0], ring[0]};
    for (const Vec2 corner : ring) {
        box = box.including(corner);
    }
    return box;
}

Rings tidied(Rings rings) {
    for (std::vector<Vec2>& ring : rings) {
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (ring.size() > 1 && ring.front() == ring.back()) {
            ring.pop_back();
        }
        if (const double area = signedArea(ring); &ring == &rings.front() ? area < 0 : area > 0) {
            std::ranges::reverse(ring);
        }
    }
    return rings;
}

IndexedPolygon::IndexedPolygon(Rings rings) : rings_(tidied(std::move(rings))) {
    std::vector<Box> boxes;
    for (const std::vector<Vec2>& ring : rings_) {
        forEachCorner(ring, [&](Vec2 before, Vec2 corner, Vec2 after) {
            sides_.push_back({before, corner, after});
            boxes.push_back(boxAround(corner, after));
        });
    }
    tree_ = BoxTree(boxes);
}

bool IndexedPolygon::contains(Vec2 point) const {
    bool inside = false;
    bool onOutline = false;
    forEachSideNear({point, {HUGE_VAL, point.y}}, [&](const Side& side) {
        const double left = cross(side.to - side.from, point - side.from);
        onOutline = onOutline || (left == 0 && boxAround(side.from, side.to).contains(point));
        const bool rises = side.to.y > point.y;
        if (rises != (side.from.y > point.y) && rises == (left > 0)) {
            inside = !inside;
        }
    });
    return inside && !onOutline;
}

std::optional<Contact> IndexedPolygon::firstEntry(Vec2 from, Vec2 path) const {
    PathFilter filter(from, path);
    double least = 1;
    Vec2 met;
    tree_.search(from, filter, [&](std::uint32_t index) {
        // Both sides of a corner work out the same number for it, so no path slips between them.
        const Side& side = sides_[index];
        const double start = cross(path, side.from - from);
        const double end = cross(path, side.to - from);
        Vec2 along = side.to - side.from;
        double share = 1;
        if (start > 0 && end < 0) {
            share = -cross(along, from - side.from) / (start - end);
        } else if (start == 0 && path != Vec2{} &&
                   entersAtCorner(side, cross(path, side.before - from), end)) {
            share = dot(side.from - from, path) / squaredLength(path);
            along = end < 0 ? along : side.from - side.before;
        }
        if (share >= 0 && share < least) {
            least = share;
            met = along;
            filter.endAt(share);
        }
    });
    return least < 1 ? std::optional(Contact{least, unit({met.y, -met.x})}) : std::nullopt;
}

void IndexedPolygon::addStretches(Vec2 from, Vec2 path,
                                  std::vector<std::pair<double, double>>& stretches) const {
    thread_local std::vector<double> shares;
    shares = {0, 1};
    tree_.search(from, PathFilter(from, path), [&](std::uint32_t index) {
        const Side& side = sides_[index];
        const double start = cross(path, side.from - from);
        const double end = cross(path, side.to - from);
        if (start != end && std::min(start, end) <= 0 && std::max(start, end) >= 0) {
            shares.push_back(
                std::clamp(cross(side.to - side.from, from - side.from) / (end - start), 0.0, 1.0));
        }
    });
    std::ranges::sort(shares);
    for (std::size_t i = 1; i < shares.size(); ++i) {
        if (shares[i] - shares[i - 1] > 1e-12 && contains(from + path * ((shares[i - 1] + shares[i]) / 2))) {
            stretches.emplace_back(shares[i - 1], shares[i]);
        }
    }
}

Rings outlineOf(const Obstacle& obstacle) {
    if (obstacle.shape == Obstacle::Shape::Rect) {
        return {cornersOf(obstacle.bounds)};
    }
    if (obstacle.shape == Obstacle::Shape::Polygon) {
        return obstacle.rings();
    }
    constexpr int corners = 32;
    const double reach = obstacle.radius() / direction(180.0 / corners).x;
    Rings rings(1);
    for (int corner = 0; corner < corners; ++corner) {
        rings[0].push_back(obstacle.bounds.centre() + direction((corner + 0.5) * 360 / corners) * reach);
    }
    return rings;
}

std::vector<Obstacle> repeated(std::span<const Obstacle> obstacles, Vec2 period, const Box& region) {
    std::vector<Obstacle> images;
    for (const Obstacle& obstacle : obstacles) {
        for (int column = -1; column <= 1; ++column) {
            for (int row = -1; row <= 1; ++row) {
                const Vec2 shift{column * period.x, row * period.y};
                if (region.overlaps({obstacle.bounds.low + shift, obstacle.bounds.high + shift})) {
                    images.push_back(shifted(obstacle, shift));
                }
            }
        }
    }
    return images;
}

} // namespace antenna
