#pragma once

#include "core/space/vec2.hpp"

#include <span>
#include <vector>

// Unions and differences of polygons, each an outline and its holes with the inside on the left. They are
// exact on a lattice, so no input is too awkward for them.
namespace antenna::clipping {

using Polygons = std::vector<std::vector<std::vector<Vec2>>>;

/// The spacing of the lattice for a box.
double latticeStep(const Box& box);

/// The connected parts of a box that are at least `margin` from all the polygons. Corners stay sharp.
Polygons partsBetween(const Polygons& polygons, double margin, const Box& box);

/// All of a box that is within `distance` of the polygons. Corners are rounded.
Polygons inflated(const Polygons& polygons, double distance, const Box& box);

/// The union of boxes whose corners are whole numbers.
Polygons unionOfCells(std::span<const Box> boxes);

} // namespace antenna::clipping
