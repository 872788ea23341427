#pragma once

namespace antenna::gui {

class Workbench;

/// The timeline, the message log, the sequence chart and the explanation of a gap.
void addDebugger(Workbench& bench);

} // namespace antenna::gui
