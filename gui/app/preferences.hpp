#pragma once

#include <QSettings>

namespace antenna::gui {

/// What the window remembers between runs: on Linux, in ~/.config/antenna/window.ini.
class Preferences : public QSettings {
public:
    Preferences() : QSettings(IniFormat, UserScope, "antenna", "window") {}
};

} // namespace antenna::gui
