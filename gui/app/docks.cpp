#include "gui/app/window_parts.hpp"

#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QDockWidget>
#include <QHBoxLayout>
#include <QLabel>
#include <QTimer>
#include <QToolButton>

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

} // namespace

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Place place, bool open) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title + "Dock");
    dock->setWidget(panel);
    parts_->panels.push_back({dock, place, open});
    const auto tidySoon = [this] { QTimer::singleShot(0, this, [this] { tidyTitles(); }); };
    connect(dock->toggleViewAction(), &QAction::toggled, this, tidySoon);
    connect(dock, &QDockWidget::dockLocationChanged, this, tidySoon);
    connect(dock->toggleViewAction(), &QAction::triggered, dock, &QWidget::raise);
    return dock;
}

void MainWindow::arrangeDocks() {
    setDockOptions(AllowTabbedDocks | AllowNestedDocks);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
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
        panel.dock->setVisible(panel.open);
    }
    for (const auto& [place, dock] : firsts) {
        dock->raise();
        if (place != Place::Bottom) {
            resizeDocks({dock}, {fontMetrics().averageCharWidth() * 53}, Qt::Horizontal);
        }
    }
    sizeBottomPanels();
    tidyTitles();
}

void MainWindow::sizeBottomPanels() {
    for (const Parts::Panel& panel : parts_->panels) {
        if (panel.place == Place::Bottom && !panel.dock->isHidden()) {
            resizeDocks({panel.dock}, {parts_->hasTargets ? height() * 28 / 100 : 1}, Qt::Vertical);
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
