#pragma once

#include "gui/panels/workbench.hpp"
#include "gui/session/session.hpp"

#include <QMainWindow>

namespace antenna::gui {

/// Where the window's panels lie, and which of them are on offer.
class Docks : public QObject {
public:
    struct Panel {
        QDockWidget* dock;
        Workbench::Place place;
        bool open;
        /// Its entry in the Panels menu.
        QAction* entry;
        std::function<bool(const OpenRun&)> canFill;
        /// Whether it is hidden only because there is nothing for it to show.
        bool withheld = false;
    };

    Docks(Workbench& bench, QMainWindow& window, Session& session)
        : bench_(bench), window_(window), session_(session) {}

    /// See Workbench.
    QDockWidget* add(const QString& title, QWidget* panel, Workbench::Place place, bool open);
    void offerWhen(QDockWidget* dock, std::function<bool(const OpenRun&)> canFill);

    void arrange();
    /// Takes away the panels that the open runs cannot fill, and brings back those that they can.
    void offer();
    /// Brings back the panels that were taken away, as the user left them.
    void restore();
    void tidyTitles();
    /// Whether the widget is in a panel that is closed, or behind another's tab.
    bool hides(const QWidget& widget) const;

    std::vector<Panel> panels;
    bool hadTargets = true;
    /// Whether tabbed panels keep the title bars by which they can be dragged.
    bool rearranging = false;
    /// Whether the world is shown alone.
    bool setAside = false;

private:
    /// Without targets they have little to show, and the world gets the room.
    void sizeBottomPanels();

    Workbench& bench_;
    QMainWindow& window_;
    Session& session_;
};

} // namespace antenna::gui
