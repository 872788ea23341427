#include "gui/app/window_parts.hpp"

#include "gui/app/controls/controls.hpp"
#include "gui/app/preferences.hpp"
#include "gui/widgets/forms/parameter_form.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/captions.hpp"
#include "gui/world/drawing/layers.hpp"
#include "gui/world/world_view.hpp"

#include <QAction>
#include <QApplication>
#include <QCloseEvent>
#include <QFileInfo>
#include <QGridLayout>
#include <QMenu>
#include <QMimeData>
#include <QToolButton>

namespace antenna::gui {
namespace {

constexpr qsizetype mostRecentFiles = 10;

QString droppedPath(const QDropEvent& event) {
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(const Catalogue& catalogue) : parts_(std::make_unique<Parts>(catalogue)) {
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
    // It stays clear of the names and figures over two worlds.
    connect(&session(), &Session::comparisonChanged, overlay, [this, overlay] {
        overlay->setContentsMargins(0, session().comparing() ? qRound(headingHeight) : 0, 0, 0);
    });
    parts_->focusRing = new FocusRing(*this);
    setCentralWidget(middle);
    connect(&session(), &Session::loaded, this, [this](LoadCause cause) {
        if (cause != LoadCause::Switched) {
            introduce(cause == LoadCause::Opened);
        }
    });
    connect(&session(), &Session::historyChanged, this, &MainWindow::offerPanels);
    connect(&session(), &Session::comparisonChanged, this, &MainWindow::offerPanels);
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
    arrangeDocks();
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
    setWindowTitle(session().left().title().simplified().replace("[*]", "[*][*]") + "[*] – Antenna");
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

QStringList MainWindow::pictureNames() const {
    QStringList names;
    for (const NamedPicture& named : parts_->pictures) {
        names << named.name;
    }
    return names;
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

bool MainWindow::open(const QString& pathOrName) {
    return open(pathOrName, {});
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
    parts_->hasTargets = preferences.value("hadTargets", true).toBool();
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
    restorePanels();
    Preferences preferences;
    preferences.setValue("geometry", saveGeometry());
    preferences.setValue("docks", saveState());
    preferences.setValue("hadTargets", parts_->hasTargets);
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

} // namespace antenna::gui
