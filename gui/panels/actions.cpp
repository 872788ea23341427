#include "gui/panels/actions.hpp"

#include <QMainWindow>

namespace antenna::gui {

QAction* makeAction(Workbench& bench, const QString& name, const QString& text, const QString& keys,
                    std::function<void()> effect, const QIcon& picture) {
    auto* action = new QAction(picture, text, &bench.mainWindow());
    action->setObjectName(name);
    if (!keys.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(keys));
        action->setToolTip(action->toolTip() + " (" + action->shortcut().toString(QKeySequence::NativeText) +
                           ")");
    }
    QObject::connect(action, &QAction::triggered, action, std::move(effect));
    return action;
}

} // namespace antenna::gui
