#pragma once

class QWidget;

namespace antenna::gui {

/// Lists what the mouse does, and every shortcut of the window's actions.
void showShortcuts(QWidget& window);
/// The manual's page of rules, from BlackList on.
void showRules(QWidget& window);
void showAbout(QWidget& window);

} // namespace antenna::gui
