#pragma once

#include "core/space/vec2.hpp"

#include <vector>

// Unions and differences of polygons, each an outline and its holes with the inside on the left. They are
// worked out on a lattice of whole numbers.
namespace antenna::clipping {

using Polygons = std::vector<std::vector<std::vector<Vec2>>>;

/// The spacing of the lattice for a box.
double latticeStep(const Box& box);

/// The connected parts of a box that are at least `margin` from all the polygons. Corners stay sharp.
Polygons partsBetween(const Polygons& polygons, double margin, const Box& box);

/// All of a box that is within `distance` of the polygons. Corners are rounded.
Polygons inflated(const Polygons& polygons, double distance, const Box& box);

} // namespace antenna::clipping
