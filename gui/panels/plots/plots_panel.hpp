#pragma once

namespace antenna::gui {

class Workbench;

/// Adds the Plots dock, and the pictures `coverage` and `plots`.
void addPlots(Workbench& bench);

} // namespace antenna::gui
