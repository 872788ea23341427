#pragma once

#include "agents/allocation/relay/planner.hpp"

namespace antenna::relay {

/// The course among obstacles that gains most, of the old one from `travelled` on and of a few fresh ones. A
/// course is taken at full speed, and the follower waits at its end.
Way bestCourse(const Way& old, double travelled, const Plan& own, const Prospects& prospects,
               const World& world, Random& random);

/// Straight legs between the places that a course has reached at each moment.
Route routeAlong(const Way& course, const Plan& own, const Prospects& prospects);

} // namespace antenna::relay
