#include "gui/app/window_parts.hpp"

#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/world_view.hpp"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QStatusBar>
#include <QTimer>
#include <QToolBar>
#include <QToolButton>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace antenna::gui {
namespace {

/// The panel's name and a button that closes it, or nothing at all if it is `bare`.
QWidget* titleBarOf(QDockWidget& dock, bool bare) {
    auto* bar = new QWidget;
    bar->setProperty("bare", bare);
    auto* row = new QHBoxLayout(bar);
    row->setContentsMargins(bare ? QMargins() : QMargins(10, 3, 3, 3));
    if (!bare) {
        auto* close = new QToolButton;
        close->setIcon(icon(Icon::Close));
        close->setToolTip("Close this panel");
        close->setAutoRaise(true);
        close->setFocusPolicy(Qt::NoFocus);
        QObject::connect(close, &QToolButton::clicked, &dock, &QWidget::close);
        row->addWidget(plainLabel(dock.windowTitle()), 1);
        row->addWidget(close);
    }
    return bar;
}

/// Qt moves a panel that is behind another's tab out of the window.
bool inSight(const QDockWidget& dock) {
    return dock.isVisible() && (dock.isFloating() || dock.geometry().right() >= 0);
}

} // namespace

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Place place, bool open) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title + "Dock");
    dock->setWidget(panel);
    // A panel behind another's tab is open but not in sight, and whoever asks for it wants to see it.
    QAction* entry = makeAction(*this, "show" + title, plainCaption(title), "", [dock] {
        inSight(*dock) ? static_cast<void>(dock->close()) : bringForward(dock);
    });
    entry->setCheckable(true);
    parts_->panels.push_back({dock, place, open, entry});
    const auto tidySoon = [this] { QTimer::singleShot(0, this, [this] { tidyTitles(); }); };
    connect(dock->toggleViewAction(), &QAction::toggled, this, tidySoon);
    connect(dock, &QDockWidget::dockLocationChanged, this, tidySoon);
    connect(dock, &QDockWidget::visibilityChanged, entry, &QAction::setChecked);
    return dock;
}

void MainWindow::offerWhen(QDockWidget* dock, std::function<bool(const OpenRun&)> canFill) {
    std::ranges::find(parts_->panels, dock, &Parts::Panel::dock)->canFill = std::move(canFill);
}

void MainWindow::offerPanels() {
    const std::vector<OpenRun*> runs = session().runs();
    if (runs.empty() || !parts_->setAside.empty()) {
        return;
    }
    for (Parts::Panel& panel : parts_->panels) {
        const bool useful = !panel.canFill || std::ranges::any_of(runs, [&](const OpenRun* run) {
            return panel.canFill(*run);
        });
        panel.entry->setVisible(useful);
        if (useful ? panel.withheld : !panel.dock->isHidden()) {
            panel.withheld = !useful;
            panel.dock->setVisible(useful);
        }
    }
    if (const bool targets = hasTargets(*session().history()->info());
        std::exchange(parts_->hasTargets, targets) != targets) {
        tidyTitles();
        sizeBottomPanels();
    }
}

void MainWindow::restorePanels() {
    for (Parts::Panel& panel : parts_->panels) {
        if (std::exchange(panel.withheld, false)) {
            panel.dock->show();
        }
    }
}

void MainWindow::showWorldAlone(bool alone) {
    if (alone == !parts_->setAside.empty()) {
        return;
    }
    if (alone) {
        parts_->layoutBefore = saveState();
        parts_->setAside = {menuBar(), parts_->toolBar, statusBar()};
        for (const Parts::Panel& panel : parts_->panels) {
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
        offerPanels();
    }
}

void MainWindow::fitInto(QSize room) {
    // The title bar and borders are not known until it is shown.
    resize(QSize(1680, 1000).boundedTo(room - QSize(16, 40)));
    arrangeDocks();
}

bool MainWindow::focusNextPrevChild(bool next) {
    // Qt also stops at the controls of a panel that is behind another's tab.
    const auto outOfSight = [this](const QWidget* widget) {
        // Qt keeps spare tab bars beyond the window's edge.
        return (widget->parent() == this && !rect().intersects(widget->geometry())) ||
               std::ranges::any_of(parts_->panels, [&](const Parts::Panel& panel) {
                   return panel.dock->isAncestorOf(widget) && !inSight(*panel.dock);
               });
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

void MainWindow::arrangeDocks() {
    setDockOptions(AllowTabbedDocks | AllowNestedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    // On a low screen the world needs all the height.
    const bool low = height() < 600;
    restorePanels();
    std::map<Place, QDockWidget*> firsts;
    for (const Parts::Panel& panel : parts_->panels) {
        removeDockWidget(panel.dock);
        panel.dock->setFloating(false);
        firsts.try_emplace(panel.place, panel.dock);
    }
    for (const auto& [place, dock] : firsts) {
        addDockWidget(place == Place::Left     ? Qt::LeftDockWidgetArea
                      : place == Place::Bottom ? Qt::BottomDockWidgetArea
                                               : Qt::RightDockWidgetArea,
                      dock);
    }
    for (const Parts::Panel& panel : parts_->panels) {
        if (firsts[panel.place] != panel.dock) {
            tabifyDockWidget(firsts[panel.place], panel.dock);
        }
        panel.dock->setVisible(panel.open && (!low || panel.place != Place::Bottom));
    }
    for (const auto& [place, dock] : firsts) {
        dock->raise();
        if (place != Place::Bottom) {
            resizeDocks({dock},
                        {std::min(fontMetrics().averageCharWidth() * 53, std::max(270, width() * 23 / 100))},
                        Qt::Horizontal);
        }
    }
    offerPanels();
    sizeBottomPanels();
    tidyTitles();
}

void MainWindow::sizeBottomPanels() {
    for (const Parts::Panel& panel : parts_->panels) {
        if (panel.place == Place::Bottom && !panel.dock->isHidden()) {
            resizeDocks({panel.dock}, {parts_->hasTargets ? height() * (height() < 780 ? 22 : 26) / 100 : 1},
                        Qt::Vertical);
        }
    }
}

void MainWindow::tidyTitles() {
    // A tab names its panel already.
    for (const Parts::Panel& panel : parts_->panels) {
        const QList<QDockWidget*> others = tabifiedDockWidgets(panel.dock);
        const bool tabbed = std::any_of(others.begin(), others.end(),
                                        [](const QDockWidget* other) { return !other->isHidden(); });
        const bool bare = tabbed && !parts_->rearranging;
        if (QWidget* old = panel.dock->titleBarWidget(); old == nullptr || old->property("bare") != bare) {
            panel.dock->setTitleBarWidget(titleBarOf(*panel.dock, bare));
            delete old;
        }
    }
}

} // namespace antenna::gui
