#pragma once

#include "agents/allocation/relay/prospects.hpp"

namespace antenna::relay {

/// The velocity on each leg.
using Route = PerMoment<Vec2>;

/// The route that gains most, of the old one improved and of a few fresh ones.
Route bestRoute(const Plan& own, const Prospects& prospects, Random& random);

/// The course among obstacles that gains most, of the old one from `travelled` on and of a few fresh ones. A
/// course is taken at full speed, and the follower waits at its end.
Way bestCourse(const Way& old, double travelled, const Plan& own, const Prospects& prospects,
               const World& world, Random& random);

/// Straight legs between the places that a course has reached at each moment.
Route routeAlong(const Way& course, const Plan& own, const Prospects& prospects);

} // namespace antenna::relay
