#pragma once

#include <QIcon>

#include <functional>

namespace antenna::gui {

enum class Icon {
    Open,
    Save,
    Gallery,
    Export,
    Play,
    Pause,
    Step,
    Back,
    Restart,
    Dice,
    Fit,
    ZoomIn,
    ZoomOut,
    Follow,
    Layers,
    Undo,
    Redo,
    Pointer,
    Pencil,
    Plus,
    Trash,
    Close,
    Endless,
    Compare,
    Antenna,
};

/// Icons are drawn whenever they are needed, so they are sharp at any scale and follow the theme.
QIcon icon(Icon which);
/// `draw` gets a square of 24 by 24, no brush, and a round pen in the colour that the icon should have.
QIcon drawnIcon(std::function<void(QPainter&)> draw);

} // namespace antenna::gui
