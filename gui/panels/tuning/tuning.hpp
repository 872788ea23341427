#pragma once

namespace antenna::gui {

class Workbench;

/// Adds the Tuning dock: sliders and mouse tools that change a run while it goes on.
void addTuning(Workbench& bench);

} // namespace antenna::gui
