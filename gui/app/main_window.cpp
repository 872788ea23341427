#include "gui/app/main_window.hpp"

#include "gui/app/controls/controls.hpp"
#include "gui/app/docks.hpp"
#include "gui/session/export.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/buttons.hpp"
#include "gui/widgets/focus_ring.hpp"
#include "gui/widgets/forms/parameter_form.hpp"
#include "gui/widgets/notice_bar.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"
#include "gui/world/world_view.hpp"

#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileDialog>
#include <QFileInfo>
#include <QGridLayout>
#include <QMap>
#include <QMenu>
#include <QMenuBar>
#include <QMimeData>
#include <QToolBar>
#include <QToolButton>

namespace antenna::gui {
namespace {

constexpr qsizetype mostRecentFiles = 10;

QString droppedPath(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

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

struct MainWindow::Parts {
    Parts(MainWindow& window, const Catalogue& catalogue)
        : session(catalogue), docks(window, window, session) {}

    Session session;
    Docks docks;
    WorldView* world = nullptr;
    NoticeBar* notice = nullptr;
    QToolBar* toolBar = nullptr;
    FocusRing* focusRing = nullptr;
    /// What is hidden while the world is shown alone.
    std::vector<QWidget*> setAside;
    QByteArray layoutBefore;
    std::map<Menu, QMenu*> menus;
    std::vector<NamedPicture> pictures;
    std::vector<std::function<bool()>> guards;
    std::vector<std::function<bool(const QString&)>> openers;
    QMap<QString, QString> options;
    /// Whether preferences are read and written.
    bool remembering = false;
};

MainWindow::MainWindow(const Catalogue& catalogue) : parts_(std::make_unique<Parts>(*this, catalogue)) {
    setWindowTitle("Antenna[*]");
    setWindowIcon(icon(Icon::Antenna));
    setAcceptDrops(true);
    resize(1280, 800);

    parts_->notice = new NoticeBar;
    parts_->world = new WorldView(session());
    auto* middle = new QWidget;
    auto* layers = new QGridLayout(middle);
    layers->setContentsMargins({});
    layers->addWidget(parts_->world, 0, 0);
    auto* overlay = new QVBoxLayout;
    overlay->addWidget(parts_->notice, 0, Qt::AlignTop);
    layers->addLayout(overlay, 0, 0);
    // A notice covers no caption or heading, unless those take half of the view.
    connect(parts_->world, &WorldView::worldTopMoved, overlay, [middle, overlay](int y) {
        overlay->setContentsMargins(0, std::min(y, middle->height() / 2), 0, 0);
    });
    parts_->focusRing = new FocusRing(*this);
    setCentralWidget(middle);
    connect(&session(), &Session::loaded, this, [this](LoadCause cause) {
        if (cause != LoadCause::Switched) {
            introduce(cause == LoadCause::Opened);
        }
    });
    connect(&session(), &Session::historyChanged, &parts_->docks, &Docks::offer);
    connect(&session(), &Session::comparisonChanged, &parts_->docks, &Docks::offer);
    connect(&session().right(), &OpenRun::loaded, this, [this] { introduce(false); });
    connect(&session().playhead(), &Playhead::playingChanged, this, [this](bool playing) {
        // What was said of the last attempt is no longer so.
        if (playing && parts_->notice->level() != NoticeBar::Level::Warning) {
            parts_->notice->clear();
        }
    });
    connect(&session(), &Session::failed, this,
            [this](const QString& text) { parts_->notice->display(NoticeBar::Level::Error, text); });
    connect(&session(), &Session::noted, this,
            [this](const QString& text) { parts_->notice->displayBriefly(text); });

    addPicture("world", "World", *parts_->world);
    buildMenus();
    addRunControls(*this);
    addComparisonControls(*this);
    addViewControls(*this);
    addStatusBar(*this);
    addPanels(*this);
    finishMenus();
    parts_->docks.arrange();
    parts_->world->setFocus();
    qApp->installEventFilter(this);
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
    // What has been typed counts once the user clicks elsewhere, though that may not take the focus.
    if (event->type() == QEvent::MouseButtonPress && watched->isWidgetType() &&
        QApplication::activePopupWidget() == nullptr) {
        const QWidget* field = QApplication::focusWidget();
        const auto* pressed = static_cast<QWidget*>(watched);
        if (field != nullptr && !field->isAncestorOf(pressed) &&
            (pressed->focusPolicy() & Qt::ClickFocus) == 0 && !pressed->isAncestorOf(field)) {
            ParameterForm::finishAllIn(*this);
        }
    }
    // A button is not told that the pointer left it while its menu was open, and would stay lit.
    if (event->type() == QEvent::Hide && qobject_cast<QMenu*>(watched) != nullptr) {
        for (QToolButton* button : findChildren<QToolButton*>()) {
            if (button->underMouse() && !button->rect().contains(button->mapFromGlobal(QCursor::pos()))) {
                button->setAttribute(Qt::WA_UnderMouse, false);
                button->update();
            }
        }
    }
    return QMainWindow::eventFilter(watched, event);
}

MainWindow::~MainWindow() {
    // Panels hold references to the session and the world view, so they go first, the newest first.
    qApp->removeEventFilter(this);
    hide();
    session().blockSignals(true);
    session().playhead().blockSignals(true);
    session().left().blockSignals(true);
    session().right().blockSignals(true);
    parts_->world->blockSignals(true);
    while (true) {
        const auto child =
            std::find_if(children().rbegin(), children().rend(), [this](const QObject* object) {
                return object != layout() && object != centralWidget();
            });
        if (child == children().rend()) {
            break;
        }
        delete *child;
    }
    delete centralWidget();
}

Session& MainWindow::session() {
    return parts_->session;
}

WorldView& MainWindow::worldView() {
    return *parts_->world;
}

void MainWindow::introduce(bool opened) {
    QStringList names{QFileInfo(session().left().source()).fileName(), session().left().title()};
    names.removeDuplicates();
    setWindowTitle(names.join(" – ").simplified().replace("[*]", "[*][*]") + "[*] – Antenna");
    const Scenario* scenario = session().left().scenario();
    QStringList lines;
    if (scenario != nullptr) {
        for (const Problem& warning : scenario->warnings()) {
            lines << "warning: " + qt(warning.message());
        }
    }
    const auto level = lines.isEmpty() ? NoticeBar::Level::Note : NoticeBar::Level::Warning;
    if (scenario != nullptr && opened) {
        for (const std::string& note : scenario->notes()) {
            lines << qt(note);
        }
    }
    parts_->notice->display(level, lines.join('\n'));
    if (scenario == nullptr || !scenario->source().file.empty()) {
        rememberFile(session().left().source());
    }
}

void MainWindow::offer(const QString& note, const QList<QAction*>& actions) {
    parts_->notice->display(NoticeBar::Level::Note, note, actions);
}

void MainWindow::rememberFile(const QString& path) {
    if (!parts_->remembering) {
        return;
    }
    Preferences preferences;
    const QString whole = QFileInfo(path).absoluteFilePath();
    QStringList recent = preferences.value("recent").toStringList();
    recent.removeAll(whole);
    recent.prepend(whole);
    preferences.setValue("recent", recent.mid(0, mostRecentFiles));
}

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Place place, bool open) {
    return parts_->docks.add(title, panel, place, open);
}

void MainWindow::offerWhen(QDockWidget* dock, std::function<bool(const OpenRun&)> canFill) {
    parts_->docks.offerWhen(dock, std::move(canFill));
}

void MainWindow::showWorldAlone(bool alone) {
    if (alone == !parts_->setAside.empty()) {
        return;
    }
    parts_->docks.setAside = alone;
    if (alone) {
        parts_->layoutBefore = saveState();
        parts_->setAside = {menuBar(), parts_->toolBar, statusBar()};
        for (const Docks::Panel& panel : parts_->docks.panels) {
            panel.dock->hide();
        }
    }
    for (QWidget* widget : parts_->setAside) {
        widget->setVisible(!alone);
    }
    setWindowState(windowState().setFlag(Qt::WindowFullScreen, alone));
    worldView().setPresenting(alone);
    worldView().setFocus();
    if (!alone) {
        parts_->setAside.clear();
        restoreState(parts_->layoutBefore);
        parts_->docks.offer();
    }
}

void MainWindow::fitInto(QSize room) {
    // The title bar and borders are not known until it is shown.
    resize(QSize(1680, 1000).boundedTo(room - QSize(16, 40)));
    parts_->docks.arrange();
}

bool MainWindow::focusNextPrevChild(bool next) {
    // Qt also stops at the controls of a panel that is behind another's tab.
    const auto outOfSight = [this](const QWidget* widget) {
        // Qt keeps spare tab bars beyond the window's edge.
        return (widget->parent() == this && !rect().intersects(widget->geometry())) ||
               parts_->docks.hides(*widget);
    };
    QWidget* const first = focusWidget() != nullptr ? focusWidget() : this;
    QWidget* stop = first;
    do {
        stop = next ? stop->nextInFocusChain() : stop->previousInFocusChain();
        if (stop->window() == this && stop->isVisible() && stop->isEnabled() &&
            stop->focusProxy() == nullptr && (stop->focusPolicy() & Qt::TabFocus) != 0 && !outOfSight(stop)) {
            stop->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
            parts_->focusRing->surround(*stop);
            return true;
        }
    } while (stop != first);
    return false;
}

void MainWindow::addPicture(const QString& name, const QString& title, Picture& picture) {
    parts_->pictures.push_back({name, title, &picture});
}

Picture* MainWindow::picture(const QString& name) const {
    for (const NamedPicture& named : parts_->pictures) {
        if (named.name == name) {
            return named.picture;
        }
    }
    return nullptr;
}

std::vector<std::string> MainWindow::pictureNames() const {
    std::vector<std::string> names;
    for (const NamedPicture& named : parts_->pictures) {
        names.push_back(named.name.toStdString());
    }
    return names;
}

void MainWindow::exportFigure(Picture& picture) {
    askToExportFigure(*this, session(), picture);
}

void MainWindow::addGuard(std::function<bool()> mayLeave) {
    parts_->guards.push_back(std::move(mayLeave));
}

void MainWindow::addOpener(std::function<bool(const QString&)> open) {
    parts_->openers.push_back(std::move(open));
}

bool MainWindow::mayLeave() {
    return std::all_of(parts_->guards.begin(), parts_->guards.end(),
                       [](const auto& guard) { return guard(); });
}

QString MainWindow::option(const QString& name) const {
    return parts_->options.value(name);
}

void MainWindow::setOption(const QString& name, const QString& value) {
    parts_->options[name] = value;
}

bool MainWindow::open(const QString& pathOrName, const Overrides& overrides) {
    try {
        for (const auto& opener : parts_->openers) {
            if (opener(pathOrName)) {
                rememberFile(pathOrName);
                return true;
            }
        }
    } catch (const std::exception& error) {
        emit session().failed(qt(error.what()));
        return false;
    }
    return mayLeave() && session().open(pathOrName, overrides);
}

void MainWindow::usePreferences() {
    parts_->remembering = true;
    const Preferences preferences;
    restoreGeometry(preferences.value("geometry").toByteArray());
    restoreState(preferences.value("docks").toByteArray());
    parts_->docks.hadTargets = preferences.value("hadTargets", true).toBool();
    Layers layers = worldView().layers();
    layers.trailTicks = std::max(1, preferences.value("trail", Layers::shortTrail).toInt());
    for (const bool on : {true, false}) {
        for (const QString& key : preferences.value(on ? "shown" : "hidden").toStringList()) {
            layers.set(key.toStdString(), on);
        }
    }
    worldView().setLayers(layers);
}

void MainWindow::savePreferences() {
    // Only what differs from the defaults, so that a layer of a later release starts as it should.
    const auto keysOnlyIn = [](const Layers& these, const Layers& those) {
        QStringList keys;
        for (const std::string& key : these.shown) {
            if (!those.has(key)) {
                keys << qt(key);
            }
        }
        return keys;
    };
    showWorldAlone(false);
    parts_->docks.restore();
    Preferences preferences;
    preferences.setValue("geometry", saveGeometry());
    preferences.setValue("docks", saveState());
    preferences.setValue("hadTargets", parts_->docks.hadTargets);
    preferences.setValue("dark", theme().dark);
    preferences.setValue("trail", worldView().layers().trailTicks);
    preferences.setValue("shown", keysOnlyIn(worldView().layers(), {}));
    preferences.setValue("hidden", keysOnlyIn({}, worldView().layers()));
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayLeave());
    if (event->isAccepted() && parts_->remembering) {
        savePreferences();
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!droppedPath(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    // Later, so that a prompt about unsaved work does not hold up the program that the file came from.
    QMetaObject::invokeMethod(this, [this, path = droppedPath(*event)] { open(path); }, Qt::QueuedConnection);
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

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
    QAction* pack = makeAction(*this, "pack", "&Pack the scenario with its files…", "",
                               [this] { askToPack(*this, session()); });
    for (QAction* action : {record, pack}) {
        action->setEnabled(false);
        connect(&session(), &Session::loaded, action, [action] { action->setEnabled(true); });
    }
    QAction* pictures = makeAction(
        *this, "export", "&Export a picture, film or page…", "Ctrl+Shift+E",
        [this] { askToExport(*this, session(), parts_->pictures); }, icon(Icon::Export));
    QAction* quit = makeAction(*this, "quit", "&Quit", "Ctrl+Q", [this] { close(); });
    QAction* const separator = nullptr;
    for (QAction* action : {separator, pack, record, pictures, separator, quit}) {
        addToMenu(Menu::File, action);
    }

    QAction* alone = makeAction(*this, "worldAlone", "The world &alone, on the full screen", "F11",
                                [this] { showWorldAlone(parts_->setAside.empty()); });
    addToMenu(Menu::View, alone);
    connect(&worldView(), &WorldView::escaped, this, [this] { showWorldAlone(false); });

    QMenu* panels = menuBar()->addMenu("&Panels");
    for (const Docks::Panel& panel : parts_->docks.panels) {
        panels->addAction(panel.entry);
    }
    panels->addSeparator();
    QAction* rearrange = makeAction(*this, "rearrange", "Show &handles to drag them by", "", [this] {
        parts_->docks.rearranging = !parts_->docks.rearranging;
        parts_->docks.tidyTitles();
    });
    rearrange->setCheckable(true);
    panels->addAction(rearrange);
    panels->addAction(
        makeAction(*this, "resetLayout", "&Reset the layout", "", [this] { parts_->docks.arrange(); }));

    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction(
        makeAction(*this, "shortcuts", "&Keys and mouse", "F1", [this] { showShortcuts(*this); }));
    help->addAction(
        makeAction(*this, "rules", "&BlackList's rules, and the metrics", "", [this] { showRules(*this); }));
    help->addAction(makeAction(*this, "strategies", "The &strategies", "",
                               [this] { showStrategies(*this, session().catalogue()); }));
    help->addAction(makeAction(*this, "about", "&About Antenna", "", [this] { showAbout(*this); }));
    // So that their keys work while the menu bar is hidden.
    addActions(menuBar()->actions());
}

} // namespace antenna::gui
