#pragma once

#include "gui/panels/workbench.hpp"

namespace antenna::gui {

/// Play, step, speed and the rest of the Run menu.
void addRunControls(Workbench& bench);
/// The strategy picker, and Compare.
void addComparisonControls(Workbench& bench);
/// Zoom, follow, layers and the theme.
void addViewControls(Workbench& bench);
/// The tick, the coverage, the agents, the frame rate and at last the fingerprint.
void addStatusBar(Workbench& bench);

} // namespace antenna::gui
