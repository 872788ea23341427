#pragma once

#include "core/space/vec2.hpp"
#include "core/space/world.hpp"

#include <span>

namespace antenna {

struct Arrival {
    Vec2 position;
    /// The move as it ended: as long as it began, but mirrored by walls and turned by obstacles.
    Vec2 velocity;
    /// Which way round an obstacle the mover is sliding (+1 or -1), or 0. Pass it to the next move:
    /// keeping to one side is what gets a mover past an obstacle that lies between it and its goal.
    std::int8_t detour = 0;
};

Arrival travel(const World& world, Vec2 from, Vec2 move, std::int8_t detour = 0);

/// The longest step along a line of points, from the first, after which a mover of limited acceleration can
/// still take every bend and stop at the last.
double safePace(std::span<const Vec2> points, double acceleration);

} // namespace antenna
