#include "gui/panels/panels.hpp"

#include "gui/panels/editor/editor_panel.hpp"
#include "gui/session/document/document.hpp"
#include "gui/session/document/scenario_file.hpp"
#include "gui/widgets/theme/icons.hpp"

#include <QDockWidget>
#include <QMainWindow>

namespace antenna::gui {
namespace {

void addSaving(Workbench& bench, Document& document, EditorPanel& panel) {
    QMainWindow& window = bench.mainWindow();
    auto* file = new ScenarioFile(document, window);
    QAction* save = makeAction(
        bench, "saveScenario", EditorPanel::tr("&Save scenario"), "Ctrl+S", [file] { file->save(); },
        icon(Icon::Save));
    QAction* saveAs = makeAction(bench, "saveScenarioAs", EditorPanel::tr("Save scenario &as…"),
                                 "Ctrl+Shift+S", [file] { file->saveAs(); });
    for (QAction* action : {save, saveAs}) {
        action->setEnabled(document.scenario() != nullptr);
        QObject::connect(&document, &Document::opened, action,
                         [action, &document] { action->setEnabled(document.scenario() != nullptr); });
        bench.addToMenu(Workbench::Menu::File, action);
    }

    bench.addGuard([&panel, file] {
        panel.finishTyping();
        return file->mayLeave();
    });
    QObject::connect(&document.steps(), &QUndoStack::cleanChanged, &window,
                     [&window](bool clean) { window.setWindowModified(!clean); });
}

void addUndo(Workbench& bench, Document& document) {
    QAction* undo = document.steps().createUndoAction(&bench.mainWindow());
    QAction* redo = document.steps().createRedoAction(&bench.mainWindow());
    undo->setObjectName("undo");
    redo->setObjectName("redo");
    undo->setIcon(icon(Icon::Undo));
    redo->setIcon(icon(Icon::Redo));
    undo->setShortcut(QKeySequence::Undo);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    for (QAction* action : {undo, redo}) {
        bench.addToMenu(Workbench::Menu::Edit, action);
    }
    bench.addToToolBar(undo);
}

} // namespace

void addEditor(Workbench& bench) {
    auto* document = new Document(bench.session(), &bench.mainWindow());
    auto* panel = new EditorPanel(*document, bench.worldView());
    QDockWidget* dock = bench.addPanel(EditorPanel::tr("Editor"), panel, Workbench::Place::Left, false);

    const auto toggle = [panel, dock] {
        // A dock behind another's tab counts as visible, but shows nothing.
        dock->setVisible(panel->visibleRegion().isEmpty());
        dock->raise();
    };
    QAction* editing = makeAction(bench, "editScenario", EditorPanel::tr("&Edit the scenario"), "Ctrl+E",
                                  toggle, icon(Icon::Pencil));
    editing->setCheckable(true);
    QObject::connect(dock, &QDockWidget::visibilityChanged, panel, [editing, panel](bool visible) {
        editing->setChecked(visible);
        panel->setEditing(visible);
    });
    // File > New is among the window's own entries, but leads here.
    QObject::connect(
        bench.mainWindow().findChild<QAction*>("new"), &QAction::triggered, dock, [&bench, dock] {
            constexpr const char* fresh =
                R"({"targets": [{"position": [500, 500]}], "followers": [{"count": 3}]})";
            if (bench.mayLeave() &&
                bench.session().load(Scenario::parse(fresh, bench.session().catalogue(), {}, {"untitled"}))) {
                bringForward(dock);
            }
        });
    bench.addToMenu(Workbench::Menu::Edit, editing);
    bench.addToToolBar(nullptr);
    bench.addToToolBar(editing);
    addUndo(bench, *document);
    addSaving(bench, *document, *panel);
}

} // namespace antenna::gui
