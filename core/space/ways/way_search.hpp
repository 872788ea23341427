#pragma once

#include "core/space/ways/corner_graph.hpp"

namespace antenna {

/// The length of the shortest way between two points of one part of the ground, or infinity if that is over
/// `limit`. Adds the corners on it to `bends`, unless that is null.
double searchWay(const CornerGraph& graph, Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends);

} // namespace antenna
