#pragma once

namespace antenna::gui {

class Workbench;

/// Opens a window with a picture and a line for each built-in scenario, under headings.
void showGallery(Workbench& bench);

} // namespace antenna::gui
