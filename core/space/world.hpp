#pragma once

#include "core/space/obstacle.hpp"

#include <cstdint>
#include <vector>

namespace antenna {

enum class Edges { Wall, Wrap };

/// The shape of the world: a rectangle or a torus, y up, with obstacles.
class World {
public:
    World() : World({{0, 0}, {1000, 1000}}, Edges::Wall) {}
    explicit World(const Box& bounds, Edges edges = Edges::Wall, std::vector<Obstacle> obstacles = {});

    const Box& bounds() const { return bounds_; }
    Vec2 size() const { return size_; }
    bool wraps() const { return edges_ == Edges::Wrap; }
    const std::vector<Obstacle>& obstacles() const { return obstacles_; }

    /// The vector from one point of the world to another; on a torus, to its nearest image.
    Vec2 offset(Vec2 from, Vec2 to) const {
        const Vec2 plain = to - from;
        return wraps() ? Vec2{shortest(plain.x, size_.x), shortest(plain.y, size_.y)} : plain;
    }
    double distance(Vec2 from, Vec2 to) const { return length(offset(from, to)); }
    double squaredDistance(Vec2 from, Vec2 to) const { return squaredLength(offset(from, to)); }

    /// The point of the world that any point stands for: wrapped round a torus, or mirrored at walls.
    Vec2 inside(Vec2 point) const;
    bool inObstacle(Vec2 point) const;
    /// The first obstacle on a straight path. On a torus it looks half way round, and no farther.
    std::optional<Contact> firstObstacle(Vec2 from, Vec2 path) const;
    /// How often a straight path enters an obstacle. Obstacles that touch count as one.
    int obstaclesEntered(Vec2 from, Vec2 path) const;
    std::optional<Contact> firstWall(Vec2 from, Vec2 path) const;
    /// The first obstacle or wall on a straight path.
    std::optional<Contact> firstBarrier(Vec2 from, Vec2 path) const;

private:
    static double shortest(double difference, double period) {
        return difference > period / 2    ? difference - period
               : difference < -period / 2 ? difference + period
                                          : difference;
    }

    Box bounds_;
    Vec2 size_;
    Edges edges_;
    std::vector<Obstacle> obstacles_;
    /// The obstacles, and on a torus their images beyond each edge.
    std::vector<Obstacle> images_;
};

} // namespace antenna
