#pragma once

#include "core/base/function_ref.hpp"
#include "core/space/obstacle.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace antenna {

enum class Edges { Wall, Wrap };

/// A way round obstacles.
struct Way {
    /// Its start, the corners at which it bends, and its end. On a torus they run on past an edge.
    std::vector<Vec2> points;
    double length = 0;
    /// If not, there is no way to the goal, and this one ends as near to it as any does.
    bool arrives = true;

    /// The point so far along it, or its end.
    Vec2 at(double distance) const;
};

class Navigator;

/// The shape of the world: a rectangle or a torus, y up, with obstacles. Copies share the obstacles, and any
/// thread may ask anything of it.
class World {
public:
    World() : World({{0, 0}, {1000, 1000}}, Edges::Wall) {}
    explicit World(const Box& bounds, Edges edges = Edges::Wall, std::vector<Obstacle> obstacles = {});

    /// The same with one more obstacle. What has been worked out far from that is shared.
    World with(const Obstacle& obstacle) const;
    /// The same, but agents start in the connected part of the open ground that has this point.
    World startingAt(Vec2 point) const;

    /// The same, but its ways keep this far from obstacles and walls.
    World forDisc(double radius) const;
    /// Where that disc's centre can be: its obstacles are grown, and its walls drawn in. For a point, itself.
    const World& ground() const { return ground_ ? *ground_ : *this; }

    const Box& bounds() const { return bounds_; }
    Vec2 size() const { return size_; }
    bool wraps() const { return edges_ == Edges::Wrap; }
    const std::vector<Obstacle>& obstacles() const { return *obstacles_; }
    bool hasPolygons() const;

    /// The vector from one point of the world to another; on a torus, to its nearest image.
    Vec2 offset(Vec2 from, Vec2 to) const {
        const Vec2 plain = to - from;
        return wraps() ? Vec2{shortest(plain.x, size_.x), shortest(plain.y, size_.y)} : plain;
    }
    double distance(Vec2 from, Vec2 to) const { return length(offset(from, to)); }
    double squaredDistance(Vec2 from, Vec2 to) const { return squaredLength(offset(from, to)); }

    /// The point of the world that any point stands for: wrapped round a torus, or mirrored at walls.
    Vec2 inside(Vec2 point) const;
    /// The same, but a point beyond a wall stops at it.
    Vec2 nearestInside(Vec2 point) const;
    bool inObstacle(Vec2 point) const;
    /// The first obstacle on a straight path. On a torus it looks half way round, and no farther.
    std::optional<Contact> firstObstacle(Vec2 from, Vec2 path) const;
    /// How often a straight path enters an obstacle. Obstacles that touch count as one.
    int obstaclesEntered(Vec2 from, Vec2 path) const;
    std::optional<Contact> firstWall(Vec2 from, Vec2 path) const;
    /// The first obstacle or wall on a straight path.
    std::optional<Contact> firstBarrier(Vec2 from, Vec2 path) const;

    /// Calls visit(direction, distance) for the nearest point of each wall, circle and side within reach.
    void forEachBarrierNear(Vec2 point, double reach, FunctionRef<void(Vec2, double)> visit) const;

    /// The shortest way, at any angle. A point in an obstacle stands for the nearest open one.
    Way way(Vec2 from, Vec2 to) const;
    /// Its length; infinite if there is no way, or none within `limit`. A low limit makes it quicker.
    double wayLength(Vec2 from, Vec2 to, double limit = HUGE_VAL) const;
    /// For the engine's own use.
    const Navigator& navigator() const;
    /// The navigator's part in which agents start by default: the largest, unless startingAt() chose one.
    std::uint32_t startingPart() const;

private:
    struct Shared;

    static double shortest(double difference, double period) {
        return difference > period / 2    ? difference - period
               : difference < -period / 2 ? difference + period
                                          : difference;
    }

    Box bounds_;
    Vec2 size_;
    Edges edges_;
    std::optional<Vec2> start_;
    std::shared_ptr<Shared> shared_;
    const std::vector<Obstacle>* obstacles_;
    std::shared_ptr<const World> ground_;
};

} // namespace antenna
