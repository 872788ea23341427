#pragma once

#include "core/record/history/history.hpp"
#include "gui/widgets/plot/plot.hpp"

namespace antenna::gui {

bool hasTargets(const RunInfo& info);
/// The counts of the ticks from the warm-up to `last`, as the run's report would give them then.
CoverCounts coverageUpTo(const History& history, Tick last);

/// The share of targets that are covered on each tick, and `k_coverage` and `exact_k` so far.
Plot coveragePlot(const History& history, Tick shown);
/// That one if the run has targets, and one for each plot that its models' gauges name.
std::vector<Plot> runPlots(const History& history, Tick shown);

} // namespace antenna::gui
