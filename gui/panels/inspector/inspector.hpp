#pragma once

namespace antenna::gui {

class Workbench;

/// Adds the Inspector dock: the selected agent's state and account, or else what the scenario is about.
void addInspector(Workbench& bench);

} // namespace antenna::gui
