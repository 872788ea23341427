#include "gui/panels/workbench.hpp"

#include "gui/widgets/buttons.hpp"

#include <QDockWidget>
#include <QMainWindow>

namespace antenna::gui {

QAction* makeAction(Workbench& bench, const QString& name, const QString& text, const QString& keys,
                    std::function<void()> effect, const QIcon& picture) {
    QAction* action = makeAction(&bench.mainWindow(), name, text, keys, picture);
    QObject::connect(action, &QAction::triggered, action, std::move(effect));
    return action;
}

void bringForward(QDockWidget* dock) {
    dock->show();
    dock->raise();
}

} // namespace antenna::gui
