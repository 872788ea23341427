#pragma once

#include "core/engine/neighbourhood.hpp"

namespace antenna {

/// Throws unless its numbers are finite.
void requireFinite(const Decision& decision, const Body& body, const WorldState& state);

/// Moves and turns a body as it intended, within its abilities and the world's edges and obstacles.
void carryOut(const Intent& intent, Body& body, const WorldState& state);

} // namespace antenna
