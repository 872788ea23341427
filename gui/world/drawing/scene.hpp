#pragma once

#include "core/record/history/message_log.hpp"
#include "gui/world/drawing/camera.hpp"
#include "gui/world/drawing/layers.hpp"

class QFont;
class QPainter;

namespace antenna::gui {

/// All that one picture of the world is made from.
struct Scene {
    const Frame& frame;
    const Layers& layers;
    Camera camera;
    /// Earlier frames for the trails, the newest first.
    std::vector<const Frame*> past;
    /// By message type; it may be shorter than the run info's list.
    std::vector<bool> broadcast;

    std::vector<AgentId> selected;
    /// That of the last agent selected, or null.
    const Account* account = nullptr;
    /// The copies of the chosen message.
    std::vector<LogRow> chosenRows;
    /// The target of the chosen gap.
    AgentId gapTarget = nobody;
};

/// Fills the camera's view. It draws only what is in view, and the more that is, the more simply.
void paintScene(QPainter& painter, const Scene& scene);

/// Half the length in pixels of a glyph that has no size of its own: smaller where agents are close.
double markerSize(const Frame& frame, const Camera& camera);
/// The same for a glyph of `size` units, which is kept large enough to make out.
double glyphSize(Glyph glyph, double size, const Camera& camera, double marker);

/// The legend is a strip of this height under the world.
double legendHeight(const Frame& frame, const Layers& layers, const QFont& font, double width);
void paintLegend(QPainter& painter, const QRectF& strip, const Frame& frame, const Layers& layers);

} // namespace antenna::gui
