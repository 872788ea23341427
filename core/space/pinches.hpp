#pragma once

#include "core/space/obstacle_index.hpp"

namespace antenna {

/// The points at which open ground narrows to nothing, between obstacles or between one and the `walls`.
/// It finds all that are in `region`, and perhaps others. Outlines touch if they come within `tolerance`.
std::vector<Vec2> findPinches(const ObstacleIndex& index, const Box& region, const std::optional<Box>& walls,
                              double tolerance);

} // namespace antenna
