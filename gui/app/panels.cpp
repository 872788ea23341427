#include "gui/app/main_window.hpp"

#include "gui/app/debugger.hpp"
#include "gui/panels/editor/editor.hpp"
#include "gui/panels/inspector/inspector.hpp"
#include "gui/panels/plots/plots_panel.hpp"
#include "gui/panels/sweep/sweep.hpp"
#include "gui/panels/tuning/tuning.hpp"

namespace antenna::gui {

// Each part of the window has one function that adds its docks, actions and pictures. Their order is the
// order of the tabs and of the menus' items.
void addPanels(Workbench& bench) {
    // Watching
    addInspector(bench);
    addPlots(bench);

    // Debugging
    addDebugger(bench);

    // Editing
    addEditor(bench);
    addTuning(bench);
    addSweepViewer(bench);
}

} // namespace antenna::gui
