#pragma once

#include "core/scenario/catalogue.hpp"
#include "gui/panels/workbench.hpp"
#include "gui/session/export.hpp"

namespace antenna::gui {

/// Play, step, speed and the rest of the Run menu.
void addRunControls(Workbench& bench);
/// The strategy picker, and Compare.
void addComparisonControls(Workbench& bench);
/// Zoom, follow, layers and the theme.
void addViewControls(Workbench& bench);
/// The tick, the coverage, the agents, the frame rate and at last the fingerprint.
void addStatusBar(Workbench& bench);

/// Asks which picture, how large, of which ticks and where, and saves it.
void askToExport(QWidget& parent, Session& session, const std::vector<NamedPicture>& pictures);
/// Asks where, and saves it as wide as a journal's column.
void askToExportFigure(QWidget& parent, Session& session, Picture& picture);
/// Asks for a new folder, and writes the active run's scenario there with its files.
void askToPack(QWidget& parent, Session& session);
/// Asks where, and saves the session's history there.
void askToSaveRecording(QWidget& parent, Session& session);

/// Lists what the mouse does, and every shortcut of the window's actions.
void showShortcuts(QWidget& window);
/// The manual's page of rules, from BlackList on.
void showRules(QWidget& window);
/// What each does, and its parameters.
void showStrategies(QWidget& window, const Catalogue& catalogue);
void showAbout(QWidget& window);

/// Opens a window with a picture and a line for each built-in scenario, under headings.
void showGallery(Workbench& bench);

} // namespace antenna::gui
