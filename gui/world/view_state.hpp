#pragma once

#include "gui/world/drawing/legend.hpp"
#include "gui/world/drawing/scene.hpp"
#include "gui/world/trails.hpp"
#include "gui/world/world_view.hpp"

#include <QImage>

#include <map>

namespace antenna::gui {

/// Where the parts of the view lie, before they are magnified.
struct WorldView::Layout {
    struct Pane {
        OpenRun* run = nullptr;
        /// Empty unless worlds are compared.
        QRectF heading;
        QRectF world;
    };

    QSizeF size;
    double magnification = 1;
    /// Whether it is for an export, in which no world is the active one.
    bool picture = false;
    /// Empty if there is none.
    QRectF caption;
    /// For the scenario's own captions.
    QRectF story;
    /// Of one size, and never none.
    std::vector<Pane> panes;
    Legend legend;

    /// These take a pixel of the widget.
    const Pane& paneAt(QPointF pixel) const {
        return pixel.x() / magnification < size.width() / 2 ? panes.front() : panes.back();
    }
    QPointF within(const Pane& pane, QPointF pixel) const {
        return pixel / magnification - pane.world.topLeft();
    }
    const Pane& paneOf(const OpenRun& run) const {
        return panes.back().run == &run ? panes.back() : panes.front();
    }
};

struct WorldView::State {
    enum class Gesture { None, Click, Pan, Band, Tool };

    struct CloseUp {
        Vec2 centre;
        /// A multiple of the scale that fits the world, so a picture of any size shows as much as the view.
        double zoom = 1;
    };

    /// What is kept of one run's past.
    struct Past {
        Trails trails;
        std::vector<LogRow> chosenRows;
    };

    Layers layers;
    /// Without it the view fits the world.
    std::optional<CloseUp> close;
    bool following = false;
    bool presenting = false;
    WorldTool* tool = nullptr;

    Gesture gesture = Gesture::None;
    Qt::MouseButton gestureButton = Qt::NoButton;
    /// Whether Shift was down as it began.
    bool shifted = false;
    QPointF lastPixel;
    QPointF lastClick;
    /// The far corner of a band that began at lastPixel.
    QPointF bandCorner;
    std::map<const OpenRun*, Past> pasts;
    /// Crowds are drawn pixel by pixel, which a widget does not allow.
    QImage buffer;
    Tick shownTick = -1;
    int worldTop = 0;
};

} // namespace antenna::gui
