#include "gui/app/window_parts.hpp"

#include "gui/app/controls/export_dialog.hpp"
#include "gui/app/gallery/gallery.hpp"
#include "gui/app/help.hpp"
#include "gui/app/preferences.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/world_view.hpp"

#include <QDockWidget>
#include <QFileDialog>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

namespace antenna::gui {
namespace {

QMenu* recentMenu(MainWindow& window) {
    auto* menu = new QMenu("Open &recent", &window);
    menu->setObjectName("recent");
    QObject::connect(menu, &QMenu::aboutToShow, menu, [&window, menu] {
        menu->clear();
        for (const QString& path : Preferences().value("recent").toStringList()) {
            QObject::connect(menu->addAction(plainCaption(path)), &QAction::triggered, &window,
                             [&window, path] { window.open(path); });
        }
        if (menu->isEmpty()) {
            menu->addAction("No files yet")->setEnabled(false);
        }
    });
    return menu;
}

void askToOpen(MainWindow& window, bool folder) {
    const QString latest = Preferences().value("recent").toStringList().value(0);
    const QString start = latest.isEmpty() ? QString() : QFileInfo(latest).path();
    const QString path =
        folder ? QFileDialog::getExistingDirectory(&window, "Open a sweep's folder", start)
               : QFileDialog::getOpenFileName(&window, "Open", start,
                                              "Scenarios, recordings, tracks and maps (*);;Scenarios "
                                              "(*.json);;Recordings (*.antenna)");
    if (!path.isEmpty()) {
        window.open(path);
    }
}

} // namespace

void MainWindow::addToMenu(Menu menu, QAction* action) {
    if (action == nullptr) {
        parts_->menus[menu]->addSeparator();
    } else {
        parts_->menus[menu]->addAction(action);
    }
}

void MainWindow::addToToolBar(QAction* action) {
    QToolBar& bar = *parts_->toolBar;
    if (action != nullptr) {
        bar.addAction(action);
    } else if (!bar.actions().back()->isSeparator()) {
        bar.addSeparator();
    }
    auto* button = qobject_cast<QToolButton*>(bar.widgetForAction(action));
    if (button != nullptr) {
        button->setPopupMode(QToolButton::InstantPopup);
        button->setToolButtonStyle(action->priority() == QAction::HighPriority ? Qt::ToolButtonTextBesideIcon
                                                                               : Qt::ToolButtonIconOnly);
    }
}

void MainWindow::buildMenus() {
    parts_->menus = {{Menu::File, menuBar()->addMenu("&File")},
                     {Menu::Edit, menuBar()->addMenu("&Edit")},
                     {Menu::Run, menuBar()->addMenu("&Run")},
                     {Menu::View, menuBar()->addMenu("&View")}};
    parts_->toolBar = addToolBar("Toolbar");
    parts_->toolBar->setObjectName("toolBar");
    parts_->toolBar->setMovable(false);
    parts_->toolBar->setIconSize({20, 20});
    parts_->toolBar->toggleViewAction()->setVisible(false);

    QAction* gallery = makeAction(
        *this, "gallery", "&Gallery…", "Ctrl+G", [this] { showGallery(*this); }, icon(Icon::Gallery));
    gallery->setIconText("Gallery");
    gallery->setPriority(QAction::HighPriority);
    QAction* fresh = makeAction(this, "new", "&New", "Ctrl+N");
    QAction* openFile =
        makeAction(*this, "open", "&Open…", "Ctrl+O", [this] { askToOpen(*this, false); }, icon(Icon::Open));
    QAction* openFolder =
        makeAction(*this, "openSweep", "Open a s&weep…", "", [this] { askToOpen(*this, true); });
    QAction* const separator = nullptr;
    for (QAction* action :
         {fresh, gallery, openFile, openFolder, recentMenu(*this)->menuAction(), separator}) {
        addToMenu(Menu::File, action);
    }
    for (QAction* action : {gallery, openFile, separator}) {
        addToToolBar(action);
    }
}

void MainWindow::finishMenus() {
    QAction* record = makeAction(*this, "saveRecording", "Save as a re&cording…", "",
                                 [this] { askToSaveRecording(*this, session()); });
    record->setEnabled(false);
    connect(&session(), &Session::loaded, record, [record] { record->setEnabled(true); });
    QAction* pictures = makeAction(
        *this, "export", "&Export a picture or film…", "Ctrl+Shift+E",
        [this] { askToExport(*this, session(), parts_->pictures); }, icon(Icon::Export));
    QAction* quit = makeAction(*this, "quit", "&Quit", "Ctrl+Q", [this] { close(); });
    QAction* const separator = nullptr;
    for (QAction* action : {separator, record, pictures, separator, quit}) {
        addToMenu(Menu::File, action);
    }
    parts_->menus[Menu::Edit]->menuAction()->setVisible(!parts_->menus[Menu::Edit]->isEmpty());

    if (QAction* last = parts_->toolBar->actions().back(); last->isSeparator()) {
        delete last;
    }

    QAction* alone = makeAction(*this, "worldAlone", "The world &alone, on the full screen", "F11",
                                [this] { showWorldAlone(parts_->setAside.empty()); });
    addToMenu(Menu::View, alone);
    connect(&worldView(), &WorldView::escaped, this, [this] { showWorldAlone(false); });

    QMenu* panels = menuBar()->addMenu("&Panels");
    for (const Parts::Panel& panel : parts_->panels) {
        panels->addAction(panel.entry);
    }
    panels->addSeparator();
    QAction* rearrange = makeAction(*this, "rearrange", "Show &handles to drag them by", "", [this] {
        parts_->rearranging = !parts_->rearranging;
        tidyTitles();
    });
    rearrange->setCheckable(true);
    panels->addAction(rearrange);
    panels->addAction(makeAction(*this, "resetLayout", "&Reset the layout", "", [this] { arrangeDocks(); }));

    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction(
        makeAction(*this, "shortcuts", "&Keys and mouse", "F1", [this] { showShortcuts(*this); }));
    help->addAction(
        makeAction(*this, "rules", "&BlackList's rules, and the metrics", "", [this] { showRules(*this); }));
    help->addAction(makeAction(*this, "about", "&About Antenna", "", [this] { showAbout(*this); }));
    // So that their keys work while the menu bar is hidden.
    addActions(menuBar()->actions());
}

} // namespace antenna::gui
