#pragma once

#include "core/space/ways/corner_graph.hpp"
#include "core/space/ways/open_ground.hpp"
#include "core/space/world.hpp"

namespace antenna {

/// Finds ways through one world, on any thread. It unrolls a torus to three times its width and height.
class Navigator {
public:
    /// `exact` holds the world's obstacles as they are.
    Navigator(const World& world, const ObstacleIndex& exact);

    /// Redoes only what is near the new obstacles. `exact` has them already.
    void add(std::span<const Obstacle> obstacles, const ObstacleIndex& exact);

    /// For points between which the straight line is blocked.
    Way way(Vec2 from, Vec2 to) const;
    double wayLength(Vec2 from, Vec2 to, double limit) const;

    /// The connected parts of the open ground, the largest first.
    const std::vector<OpenGround::Part>& parts() const { return ground_.parts(); }
    double openArea() const;
    /// The part that a point is in or nearest to.
    std::uint32_t partAt(Vec2 point) const { return parts().size() < 2 ? 0 : outlineFor(point).part; }
    /// A point of a part that is far from its outline, in round figures.
    Vec2 pointIn(std::uint32_t part) const;

    /// The point itself or, if it is in an obstacle or on an outline, the nearest that is clear of them.
    Vec2 clearPoint(Vec2 point) const;
    /// The nearest point on the outline of the part that `from` is in.
    Vec2 nearestReachable(Vec2 point, Vec2 from) const {
        return ground_.nearestOutline(point, partAt(from)).position;
    }

private:
    /// The nearest outline; but deep in a sharp corner, where that may be beyond a thin wall, the nearest in
    /// sight.
    OpenGround::Spot outlineFor(Vec2 point) const;
    /// The places that a point stands for, the nearest to `from` first.
    std::span<const Vec2> imagesOf(Vec2 point, Vec2 from, std::array<Vec2, 9>& room) const;
    /// The clear point for `point`, if that is in a part.
    std::optional<Vec2> clearPointIn(std::uint32_t part, Vec2 point) const;
    double search(Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) const;
    void trimEnds(Way& way) const;

    ObstacleIndex exact_;
    /// Zero in a world with walls.
    Vec2 period_;
    Box bounds_;
    /// Whether the graph's obstacles are the exact ones. If not, it has polygons for circles.
    bool sharesObstacles_;
    OpenGround ground_;
    CornerGraph graph_;
};

} // namespace antenna
