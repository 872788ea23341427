#pragma once

#include "core/space/vec2.hpp"

#include <span>

namespace antenna {

/// The longest step along a line of points, from the first, after which a mover of limited acceleration can
/// still take every bend and stop at the last.
double safePace(std::span<const Vec2> points, double acceleration);

} // namespace antenna
