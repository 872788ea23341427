#pragma once

#include "core/space/vec2.hpp"

#include <string_view>
#include <vector>

namespace antenna {

/// What is wrong with a tidied polygon, as in "crosses itself". Empty if nothing is.
std::string_view polygonFault(const std::vector<std::vector<Vec2>>& rings);

} // namespace antenna
