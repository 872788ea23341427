#pragma once

#include "gui/widgets/plot/plot.hpp"

namespace antenna::gui {

class Session;

/// The share of targets that are covered on each tick, and `k_coverage` and `exact_k` so far; or in a
/// comparison, each run's `k_coverage`.
Plot coveragePlot(Session& session);
/// That one if the active run has targets, one for each plot that its models' gauges name, and its traffic.
std::vector<Plot> runPlots(Session& session);

} // namespace antenna::gui
