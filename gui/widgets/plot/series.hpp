#pragma once

#include "gui/widgets/plot/plot.hpp"

namespace antenna::gui {

/// The interval, the line and the dots of one series.
void paintSeries(QPainter& painter, const PlotArea& area, const Series& series, bool alone);

} // namespace antenna::gui
