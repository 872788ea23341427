#pragma once

#include "core/record/history/message_log.hpp"
#include "gui/world/drawing/camera.hpp"
#include "gui/world/drawing/layers.hpp"

#include <optional>

class QFont;
class QPainter;

namespace antenna::gui {

/// Where each agent was on one tick, by id.
using Positions = std::vector<std::optional<Vec2>>;
Positions positionsOf(const Frame& frame);

/// All that one picture of the world is made from.
struct Scene {
    const Frame& frame;
    const Layers& layers;
    Camera camera;
    /// For the trails, the newest first.
    std::vector<const Positions*> past;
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

} // namespace antenna::gui
