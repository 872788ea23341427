#pragma once

#include "gui/panels/workbench.hpp"

#include <QMainWindow>

#include <memory>

namespace antenna {
struct Catalogue;
struct Overrides;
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
    void addGuard(std::function<bool()> mayLeave) override;
    void addOpener(std::function<bool(const QString&)> open) override;
    bool open(const QString& pathOrName) override;
    bool mayLeave() override;
    QString option(const QString& name) const override;

    bool open(const QString& pathOrName, const Overrides& overrides);
    void setOption(const QString& name, const QString& value);
    /// Sizes it for a screen with this much room, and lays it out for that size.
    void fitInto(QSize room);
    /// Restores the layout and overlays of last time, and from now on remembers them and the files opened.
    void usePreferences();

    /// Null if there is none of that name.
    Picture* picture(const QString& name) const;
    QStringList pictureNames() const;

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
    void arrangeDocks();
    /// Without targets they have little to show, and the world gets the room.
    void sizeBottomPanels();
    void tidyTitles();
    /// Takes away the panels that the open runs cannot fill, and brings back those that they can.
    void offerPanels();
    /// Brings back the panels that were taken away, as the user left them.
    void restorePanels();
    void showWorldAlone(bool alone);

    std::unique_ptr<Parts> parts_;
};

/// Adds every panel but the world view.
void addPanels(Workbench& bench);

} // namespace antenna::gui
