#pragma once

namespace antenna::gui {

class Workbench;

/// Adds the Sweep dock, which opens the folders of `antenna sweep`, and its picture.
void addSweepViewer(Workbench& bench);

} // namespace antenna::gui
