#pragma once

#include "gui/app/main_window.hpp"
#include "gui/session/session.hpp"
#include "gui/world/world_view.hpp"

#include <stdexcept>

namespace antenna::test {

/// The real window with every panel, shown and active at 1280 by 800, with fresh settings.
class TestWindow : public gui::MainWindow {
public:
    /// Opens the path or built-in name, if one is given, and throws if that fails.
    explicit TestWindow(const QString& pathOrName = {});

    /// Loads a scenario from its text.
    void load(const std::string& scenario);
    /// Shows a tick, and waits for it.
    void goTo(Tick tick);
    /// Presses keys such as "Ctrl+Z" wherever the focus is, and waits for the simulation unless it plays.
    void press(const QString& keys);
    /// Where the world view draws an agent on the shown tick.
    QPoint pixelOf(std::string_view agent);
    /// Clicks the button of this name in the gallery.
    void openFromGallery(const QString& card);
    /// A dialog leaves no window active where there is no window manager.
    void comeBack();
    /// The errors, warnings and notes that the window is showing.
    QString notice() const;

    /// The child with this object name, or the first of its type. Throws if there is none.
    template <class Child>
    Child& child(const QString& name = {}) const {
        auto* found = findChild<Child*>(name);
        if (found == nullptr) {
            throw std::runtime_error("the window has no such child: " + name.toStdString());
        }
        return *found;
    }
};

} // namespace antenna::test
