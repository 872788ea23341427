#pragma once

#include "gui/app/main_window.hpp"
#include "gui/session/export.hpp"
#include "gui/session/session.hpp"
#include "gui/widgets/focus_ring.hpp"
#include "gui/widgets/notice_bar.hpp"

#include <QAction>
#include <QMap>

namespace antenna::gui {

struct MainWindow::Parts {
    struct Panel {
        QDockWidget* dock;
        Place place;
        bool open;
        /// Its entry in the Panels menu.
        QAction* entry;
        std::function<bool(const OpenRun&)> canFill;
        /// Whether it is hidden only because there is nothing for it to show.
        bool withheld = false;
    };

    explicit Parts(const Catalogue& catalogue) : session(catalogue) {}

    Session session;
    WorldView* world = nullptr;
    NoticeBar* notice = nullptr;
    QToolBar* toolBar = nullptr;
    FocusRing* focusRing = nullptr;
    /// What is hidden while the world is shown alone.
    std::vector<QWidget*> setAside;
    QByteArray layoutBefore;
    std::map<Menu, QMenu*> menus;
    std::vector<Panel> panels;
    std::vector<NamedPicture> pictures;
    std::vector<std::function<bool()>> guards;
    std::vector<std::function<bool(const QString&)>> openers;
    QMap<QString, QString> options;
    bool hasTargets = true;
    /// Whether tabbed panels keep the title bars by which they can be dragged.
    bool rearranging = false;
    /// Whether preferences are read and written.
    bool remembering = false;
};

} // namespace antenna::gui
