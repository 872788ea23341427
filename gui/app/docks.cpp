#include "gui/app/docks.hpp"

#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"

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

QDockWidget* Docks::add(const QString& title, QWidget* panel, Workbench::Place place, bool open) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(title + "Dock");
    dock->setWidget(panel);
    // A panel behind another's tab is open but not in sight, and whoever asks for it wants to see it.
    QAction* entry = makeAction(bench_, "show" + title, plainCaption(title), "", [dock] {
        inSight(*dock) ? static_cast<void>(dock->close()) : bringForward(dock);
    });
    entry->setCheckable(true);
    panels.push_back({dock, place, open, entry});
    const auto tidySoon = [this] { QTimer::singleShot(0, this, [this] { tidyTitles(); }); };
    connect(dock->toggleViewAction(), &QAction::toggled, this, tidySoon);
    connect(dock, &QDockWidget::dockLocationChanged, this, tidySoon);
    connect(dock, &QDockWidget::visibilityChanged, entry, &QAction::setChecked);
    return dock;
}

void Docks::offerWhen(QDockWidget* dock, std::function<bool(const OpenRun&)> canFill) {
    std::ranges::find(panels, dock, &Panel::dock)->canFill = std::move(canFill);
}

void Docks::offer() {
    const std::vector<OpenRun*> runs = session_.runs();
    if (runs.empty() || setAside) {
        return;
    }
    for (Panel& panel : panels) {
        const bool useful = !panel.canFill || std::ranges::any_of(runs, [&](const OpenRun* run) {
            return panel.canFill(*run);
        });
        panel.entry->setVisible(useful);
        if (useful ? panel.withheld : !panel.dock->isHidden()) {
            panel.withheld = !useful;
            panel.dock->setVisible(useful);
        }
    }
    if (const bool targets = hasTargets(*session_.history()->info());
        std::exchange(hadTargets, targets) != targets) {
        tidyTitles();
        sizeBottomPanels();
    }
}

void Docks::restore() {
    for (Panel& panel : panels) {
        if (std::exchange(panel.withheld, false)) {
            panel.dock->show();
        }
    }
}

void Docks::arrange() {
    window_.setDockOptions(QMainWindow::AllowTabbedDocks | QMainWindow::AllowNestedDocks);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    // On a low screen the world needs all the height.
    const bool low = window_.height() < 600;
    restore();
    std::map<Workbench::Place, QDockWidget*> firsts;
    for (const Panel& panel : panels) {
        window_.removeDockWidget(panel.dock);
        panel.dock->setFloating(false);
        firsts.try_emplace(panel.place, panel.dock);
    }
    for (const auto& [place, dock] : firsts) {
        window_.addDockWidget(place == Workbench::Place::Left     ? Qt::LeftDockWidgetArea
                              : place == Workbench::Place::Bottom ? Qt::BottomDockWidgetArea
                                                                  : Qt::RightDockWidgetArea,
                              dock);
    }
    for (const Panel& panel : panels) {
        if (firsts[panel.place] != panel.dock) {
            window_.tabifyDockWidget(firsts[panel.place], panel.dock);
        }
        panel.dock->setVisible(panel.open && (!low || panel.place != Workbench::Place::Bottom));
    }
    for (const auto& [place, dock] : firsts) {
        dock->raise();
        if (place != Workbench::Place::Bottom) {
            window_.resizeDocks({dock},
                                {std::min(window_.fontMetrics().averageCharWidth() * 53,
                                          std::max(270, window_.width() * 23 / 100))},
                                Qt::Horizontal);
        }
    }
    offer();
    sizeBottomPanels();
    tidyTitles();
}

void Docks::sizeBottomPanels() {
    for (const Panel& panel : panels) {
        if (panel.place == Workbench::Place::Bottom && !panel.dock->isHidden()) {
            window_.resizeDocks(
                {panel.dock}, {hadTargets ? window_.height() * (window_.height() < 780 ? 22 : 26) / 100 : 1},
                Qt::Vertical);
        }
    }
}

void Docks::tidyTitles() {
    // A tab names its panel already.
    for (const Panel& panel : panels) {
        const QList<QDockWidget*> others = window_.tabifiedDockWidgets(panel.dock);
        const bool tabbed = std::any_of(others.begin(), others.end(),
                                        [](const QDockWidget* other) { return !other->isHidden(); });
        const bool bare = tabbed && !rearranging;
        if (QWidget* old = panel.dock->titleBarWidget(); old == nullptr || old->property("bare") != bare) {
            panel.dock->setTitleBarWidget(titleBarOf(*panel.dock, bare));
            delete old;
        }
    }
}

bool Docks::hides(const QWidget& widget) const {
    return std::ranges::any_of(panels, [&](const Panel& panel) {
        return panel.dock->isAncestorOf(&widget) && !inSight(*panel.dock);
    });
}

} // namespace antenna::gui
