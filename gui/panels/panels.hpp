#pragma once

#include "gui/panels/workbench.hpp"

namespace antenna::gui {

/// Adds the Inspector dock: the selected agent's state and account, or else what the scenario is about.
void addInspector(Workbench& bench);
/// Adds the Plots dock, and the pictures `coverage` and `plots`.
void addPlots(Workbench& bench);
/// Adds the Editor dock, undo, saving, and reloading.
void addEditor(Workbench& bench);
/// Adds the Tuning dock: sliders and mouse tools that change a run while it goes on.
void addTuning(Workbench& bench);
/// Adds the Sweep dock, which runs sweeps and opens their folders, and its picture.
void addExperiments(Workbench& bench);

} // namespace antenna::gui
