#pragma once

#include "core/engine/bodies.hpp"
#include "core/space/world.hpp"

namespace antenna {

/// Sorts the table so that neighbours in the world mostly lie together in memory.
void sortByPlace(Bodies& bodies, const World& world);

} // namespace antenna
