#pragma once

#include "core/space/box_tree.hpp"
#include "core/space/obstacle.hpp"
#include "core/space/vec2.hpp"

#include <string_view>
#include <vector>

namespace antenna {

/// Positive if the ring runs counter-clockwise.
double signedArea(std::span<const Vec2> ring);

/// Counter-clockwise from the low one.
inline std::vector<Vec2> cornersOf(const Box& box) {
    return {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
}

/// Of a ring that has corners.
Box boundsOf(std::span<const Vec2> ring);
/// Without repeated points, the first counter-clockwise and the rest clockwise: the inside is on the left.
Rings tidied(Rings rings);

/// Calls visit(before, corner, after) for each corner of a ring.
template <class Visit>
void forEachCorner(std::span<const Vec2> ring, const Visit& visit) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        visit(ring[(i + ring.size() - 1) % ring.size()], ring[i], ring[(i + 1) % ring.size()]);
    }
}

inline Vec2 nearestOnSegment(Vec2 from, Vec2 to, Vec2 point) {
    const double along = dot(point - from, to - from);
    const double whole = squaredLength(to - from);
    return along <= 0 ? from : along >= whole ? to : from + (to - from) * (along / whole);
}

/// The sides of a polygon, indexed so that a query costs what is near it.
class IndexedPolygon {
public:
    struct Side {
        /// The corner before `from`.
        Vec2 before;
        Vec2 from;
        Vec2 to;
    };

    explicit IndexedPolygon(Rings rings);

    const Rings& rings() const { return rings_; }
    bool contains(Vec2 point) const;
    /// For a path that starts outside.
    std::optional<Contact> firstEntry(Vec2 from, Vec2 path) const;
    /// Adds the shares of the path at which it enters and leaves, in pairs.
    void addStretches(Vec2 from, Vec2 path, std::vector<std::pair<double, double>>& stretches) const;

    template <class Visit>
    void forEachSideNear(const Box& box, const Visit& visit) const {
        tree_.search(box, [&](std::uint32_t side) { visit(sides_[side]); });
    }

private:
    Rings rings_;
    std::vector<Side> sides_;
    BoxTree tree_;
};

/// Any obstacle as a polygon. That of a circle lies round it, up to 0.5% of the radius away.
Rings outlineOf(const Obstacle& obstacle);

/// The obstacles that overlap `region` when the world is repeated once on every side.
std::vector<Obstacle> repeated(std::span<const Obstacle> obstacles, Vec2 period, const Box& region);

/// What is wrong with a tidied polygon, as in "crosses itself". Empty if nothing is.
std::string_view polygonFault(const std::vector<std::vector<Vec2>>& rings);

} // namespace antenna
