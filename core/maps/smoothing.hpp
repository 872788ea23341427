#pragma once

#include "core/space/clipping.hpp"

namespace antenna::maps {

/// Fills in the steps and notches, up to one cell deep, of outlines in cells. Obstacles only ever grow.
clipping::Polygons smoothed(clipping::Polygons polygons, Vec2 size);

} // namespace antenna::maps
