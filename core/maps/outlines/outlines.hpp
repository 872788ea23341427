#pragma once

#include "core/space/vec2.hpp"

#include <span>
#include <vector>

namespace antenna::maps {

/// The union of boxes whose corners are whole numbers: polygons, each an outline and its holes.
std::vector<std::vector<std::vector<Vec2>>> outlinesOf(std::span<const Box> boxes);

} // namespace antenna::maps
