#pragma once

#include "core/scenario/review.hpp"

namespace antenna {

/// Checks how the keys of the review's network fit together.
void reviewNetworkKeys(const Review& review);

} // namespace antenna
