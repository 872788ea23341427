#pragma once

#include "core/engine/turn.hpp"

namespace antenna {

/// Moves and turns a body as it intended, within its abilities and the world's edges and obstacles.
void carryOut(const Intent& intent, Body& body, const WorldState& state);

} // namespace antenna
