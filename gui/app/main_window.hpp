#pragma once

#include "core/scenario/document.hpp"
#include "gui/panels/workbench.hpp"

#include <QMainWindow>
#include <QSettings>

#include <memory>

namespace antenna::gui {

/// What the window remembers between runs: on Linux, in ~/.config/antenna/window.ini.
class Preferences : public QSettings {
public:
    Preferences() : QSettings(IniFormat, UserScope, "antenna", "window") {}
};

} // namespace antenna::gui

namespace antenna {

class Catalogue;

} // namespace antenna

namespace antenna::gui {

/// The world view in the middle, with menus, a toolbar, a status bar and the panels of addPanels() round it.
class MainWindow : public QMainWindow, public Workbench {
    Q_OBJECT

public:
    explicit MainWindow(const Catalogue& catalogue);
    ~MainWindow() override;

    Session& session() override;
    WorldView& worldView() override;
    QMainWindow& mainWindow() override { return *this; }
    QDockWidget* addPanel(const QString& title, QWidget* panel, Place place, bool open) override;
    void offerWhen(QDockWidget* dock, std::function<bool(const OpenRun&)> canFill) override;
    void offer(const QString& note, const QList<QAction*>& actions) override;
    void addToMenu(Menu menu, QAction* action) override;
    void addToToolBar(QAction* action) override;
    void addPicture(const QString& name, const QString& title, Picture& picture) override;
    void exportFigure(Picture& picture) override;
    void addGuard(std::function<bool()> mayLeave) override;
    void addOpener(std::function<bool(const QString&)> open) override;
    bool mayLeave() override;
    QString option(const QString& name) const override;

    /// Opens a path or a built-in name as File > Open does, guards and error messages included.
    bool open(const QString& pathOrName, const Overrides& overrides = {});
    void setOption(const QString& name, const QString& value);
    /// Sizes it for a screen with this much room, and lays it out for that size.
    void fitInto(QSize room);
    /// Restores the layout and overlays of last time, and from now on remembers them and the files opened.
    void usePreferences();

    /// Null if there is none of that name.
    Picture* picture(const QString& name) const;
    std::vector<std::string> pictureNames() const;

protected:
    bool focusNextPrevChild(bool next) override;
    bool eventFilter(QObject* watched, QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    struct Parts;

    /// Shows the title, warnings and notes of what has just been loaded.
    void introduce(bool opened);
    void rememberFile(const QString& path);
    void savePreferences();
    void buildMenus();
    void finishMenus();
    void showWorldAlone(bool alone);

    std::unique_ptr<Parts> parts_;
};

/// Adds every panel but the world view.
void addPanels(Workbench& bench);

} // namespace antenna::gui
