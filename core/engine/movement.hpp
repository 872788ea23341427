#pragma once

#include "core/engine/neighbourhood.hpp"

namespace antenna {

/// The nearest to a wished move that the body's acceleration allows.
inline Vec2 attainable(Vec2 move, const Body& body, const Abilities& abilities) {
    return abilities.maxAcceleration ? body.velocity + capped(capped(move, abilities.speed) - body.velocity,
                                                              *abilities.maxAcceleration)
                                     : move;
}

/// Moves and turns a body as it intended, within its abilities and the world's edges and obstacles.
void carryOut(const Intent& intent, Body& body, const WorldState& state);

} // namespace antenna
