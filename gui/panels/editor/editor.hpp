#pragma once

namespace antenna::gui {

class Workbench;

/// Adds the Editor dock, undo, saving, and reloading.
void addEditor(Workbench& bench);

} // namespace antenna::gui
