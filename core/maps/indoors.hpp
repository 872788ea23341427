#pragma once

#include "core/maps/map.hpp"
#include "core/space/world.hpp"

namespace antenna {

/// Where open ground runs round a floor plan's walls: a point in each part that agents could be meant to
/// start in. None if there is no such ground, or nothing sizeable within it. `metre` is one, in the world's
/// units.
std::vector<Vec2> possibleStarts(const Map& plan, const World& world, double metre);

} // namespace antenna
