#pragma once

#include "core/base/random.hpp"
#include "core/space/world.hpp"

namespace antenna::test {

/// Obstacles on a coarse lattice, so that corners and sides often touch exactly, and thin walls across them.
inline std::vector<Obstacle> randomObstacles(Random& random, int count, bool circles) {
    const auto node = [&] { return Vec2{10.0 * random.below(11), 10.0 * random.below(11)}; };
    std::vector<Obstacle> obstacles;
    while (std::ssize(obstacles) < count) {
        const Vec2 at = node();
        const double size = 10.0 * (1 + random.below(2));
        const Vec2 along = direction(random.uniform(0, 360));
        const Vec2 across{-along.y, along.x};
        switch (random.below(circles ? 7 : 6)) {
        case 0:
        case 1:
            obstacles.push_back(Obstacle::rect({at, at + Vec2{size, 10.0 * (1 + random.below(3))}}));
            break;
        case 2:
            obstacles.push_back(Obstacle::polygon(
                {{at + Vec2{size, 0}, at + Vec2{0, size}, at - Vec2{size, 0}, at - Vec2{0, size}}}));
            break;
        case 3:
            obstacles.push_back(Obstacle::polygon(
                {{at, at + along * 40, at + along * 40 + across * 1e-4, at + across * 1e-4}}));
            break;
        case 4:
            obstacles.push_back(Obstacle::polygon(
                {{at, at + Vec2{30, 0}, at + Vec2{30, 30}, at + Vec2{20, 10}, at + Vec2{0, 30}},
                 {at + Vec2{2, 2}, at + Vec2{10, 2}, at + Vec2{2, 10}}}));
            break;
        case 5:
            obstacles.push_back(
                Obstacle::rect({at, at + (random.chance(0.5) ? Vec2{1e-4, 40} : Vec2{40, 1e-4})}));
            break;
        default:
            obstacles.push_back(Obstacle::circle(at, size / 2));
        }
    }
    return obstacles;
}

inline Vec2 randomOpenPoint(const World& world, Random& random) {
    for (;;) {
        const Box& box = world.bounds();
        if (const Vec2 point{random.uniform(box.low.x, box.high.x), random.uniform(box.low.y, box.high.y)};
            !world.inObstacle(point)) {
            return point;
        }
    }
}

} // namespace antenna::test
