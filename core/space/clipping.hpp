#pragma once

#include "core/space/obstacle.hpp"

// Unions and differences of polygons, each an outline and its holes with the inside on the left. They are
// worked out on a lattice of whole numbers.
namespace antenna::clipping {

using Polygons = std::vector<Rings>;

/// The spacing of the lattice for a box.
double latticeStep(const Box& box);

/// A ring moved to its right. Its loops overlap, but what they wind round is just the grown shape. Round a
/// corner it turns by at most `sharpest` degrees at a time.
std::vector<Vec2> offsetRing(const std::vector<Vec2>& ring, double distance, double sharpest);
/// What a ring winds round on the left of the line through two points.
std::vector<Vec2> leftOf(Vec2 from, Vec2 to, const std::vector<Vec2>& ring);
/// Rings that lie in the box, and wind round its points as these do.
Rings cutTo(const Box& box, const Rings& rings);

/// The connected parts of a box that the rings, taken together, do not wind round.
Polygons uncovered(const Rings& rings, const Box& box);
/// All of a box that is within `distance` of the polygons. Corners are rounded.
Polygons inflated(const Polygons& polygons, double distance, const Box& box);
/// Sound polygons for rings that cross themselves or each other. A hole outside the outline is solid.
Polygons mended(const Rings& rings);

} // namespace antenna::clipping
