#pragma once

#include "core/engine/run_info.hpp"

namespace antenna::gui {

/// The outline of what an agent sees within a radius, as offsets from it, right to about `precision`.
/// Empty if no obstacle cuts its view.
std::vector<Vec2> outlineOfSight(const Body& body, const Radius& radius, const World& world,
                                 double precision);

} // namespace antenna::gui
