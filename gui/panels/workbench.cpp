#include "gui/panels/workbench.hpp"

#include "gui/widgets/buttons.hpp"
#include "gui/widgets/forms/parameter_form.hpp"

#include <QDockWidget>
#include <QMainWindow>

namespace antenna::gui {

QAction* makeAction(Workbench& bench, const QString& name, const QString& text, const QString& keys,
                    std::function<void()> effect, const QIcon& picture) {
    QAction* action = makeAction(&bench.mainWindow(), name, text, keys, picture);
    // Neither a shortcut nor the toolbar takes the focus from a field.
    QObject::connect(action, &QAction::triggered, action, [&bench, act = std::move(effect)] {
        ParameterForm::finishAllIn(bench.mainWindow());
        act();
    });
    return action;
}

void bringForward(QDockWidget* dock) {
    dock->show();
    dock->raise();
}

} // namespace antenna::gui
