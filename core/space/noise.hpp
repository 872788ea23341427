#pragma once

#include "core/base/maths.hpp"
#include "core/base/random.hpp"
#include "core/space/vec2.hpp"

namespace antenna {

/// Two independent standard normal numbers (Box and Muller's method).
inline Vec2 normalPair(Random& random) {
    const double size = std::sqrt(-2 * maths::log(1 - random.uniform()));
    return direction(random.uniform(0, 360)) * size;
}

} // namespace antenna
