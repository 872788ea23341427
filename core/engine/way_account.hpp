#pragma once

#include "core/engine/turn.hpp"

namespace antenna {

/// Adds to an agent's account the way that it is taking, or that an obstacle holds it up.
void addWay(Account& account, const Body& body, const Intent& intent, const WorldState& state);

} // namespace antenna
