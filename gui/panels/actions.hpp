#pragma once

#include "gui/panels/workbench.hpp"

#include <QAction>

namespace antenna::gui {

/// An action that lasts as long as the window. `keys` holds its shortcuts, as in "Right; ." The first is
/// named in its tooltip.
QAction* makeAction(Workbench& bench, const QString& name, const QString& text, const QString& keys,
                    std::function<void()> effect, const QIcon& picture = {});

} // namespace antenna::gui
