#pragma once

#include "core/scenario/catalogue.hpp"

namespace antenna {

/// Adds the strategies of followers and of targets.
void addStrategies(Catalogue& catalogue);

} // namespace antenna
