#pragma once

#include "gui/world/drawing/scene.hpp"
#include "gui/world/trails.hpp"
#include "gui/world/world_view.hpp"

#include <QImage>

namespace antenna::gui {

struct WorldView::State {
    enum class Gesture { None, Click, Pan, Tool };

    Layers layers;
    /// Its size is not kept up to date. Without it the view fits the world.
    std::optional<Camera> chosenCamera;
    bool following = false;
    WorldTool* tool = nullptr;

    Gesture gesture = Gesture::None;
    Qt::MouseButton gestureButton = Qt::NoButton;
    QPointF lastPixel;
    QPointF lastClick;

    Trails trails;
    std::vector<LogRow> chosenRows;
    /// Crowds are drawn pixel by pixel, which a widget does not allow.
    QImage buffer;
    Tick shownTick = -1;
};

} // namespace antenna::gui
