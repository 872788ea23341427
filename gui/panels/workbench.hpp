#pragma once

#include <QAction>

#include <functional>

class QDockWidget;
class QMainWindow;
class QWidget;

namespace antenna::gui {

class OpenRun;
class Picture;
class Session;
class WorldView;

/// What a panel may ask of the main window. Panels are added in app/panels.cpp.
class Workbench {
public:
    /// Panels of one place share it as tabs, in the order added.
    enum class Place {
        Left,       ///< closed at first: the editor
        Right,      ///< tall and narrow: the inspector
        LowerRight, ///< under it: plots
        Bottom,     ///< wide and low: the timeline, the message log
    };
    enum class Menu { File, Edit, Run, View };

    virtual ~Workbench() = default;

    virtual Session& session() = 0;
    virtual WorldView& worldView() = 0;
    /// The parent for dialogs, actions and whatever else should last as long as the window. Its title has
    /// the [*] that setWindowModified() needs.
    virtual QMainWindow& mainWindow() = 0;

    /// Takes the widget, docks it and lists it in the Panels menu. The dock's object name, which keys the
    /// remembered layout, is `title` + "Dock".
    virtual QDockWidget* addPanel(const QString& title, QWidget* panel, Place place, bool open = true) = 0;
    /// The panel is there only while an open run passes the test.
    virtual void offerWhen(QDockWidget* dock, std::function<bool(const OpenRun&)> canFill) = 0;
    /// Its shortcut then works anywhere in the window, and is listed under Help. Null adds a separator.
    virtual void addToMenu(Menu menu, QAction* action) = 0;
    /// After the window's own buttons. Null adds a separator; a QWidgetAction adds any widget. An action of
    /// high priority shows its text.
    virtual void addToToolBar(QAction* action) = 0;
    /// Shows a note above the world, with a button for each action.
    virtual void offer(const QString& note, const QList<QAction*>& actions) = 0;
    /// Offers it under File > Export and as `--picture NAME`. It must last as long as the window.
    virtual void addPicture(const QString& name, const QString& title, Picture& picture) = 0;

    /// Asks where, and saves it as a figure for a paper.
    virtual void exportFigure(Picture& picture) = 0;
    /// Asked before the window opens something else or closes: false keeps what is open.
    virtual void addGuard(std::function<bool()> mayLeave) = 0;
    /// Offered each path before the session is. It returns whether the path was its kind of thing, and
    /// throws if it was but cannot be opened.
    virtual void addOpener(std::function<bool(const QString& path)> open) = 0;
    /// Asks the guards, for a panel that is about to load something into the session itself.
    virtual bool mayLeave() = 0;
    /// The value of an option such as `--metric`, by its name without dashes; or empty. Repeats are a line
    /// each.
    virtual QString option(const QString& name) const = 0;
};

/// An action that lasts as long as the window.
QAction* makeAction(Workbench& bench, const QString& name, const QString& text, const QString& keys,
                    std::function<void()> effect, const QIcon& picture = {});
void bringForward(QDockWidget* dock);

} // namespace antenna::gui
