#pragma once

#include "core/engine/frame.hpp"
#include "gui/world/drawing/camera.hpp"

#include <QString>

namespace antenna::gui {

/// The agents whose glyphs are at or near a pixel, the nearest first.
std::vector<AgentId> agentsAt(const Frame& frame, const Camera& camera, QPointF pixel);
/// The topmost, as a place in the world's list.
std::optional<std::size_t> obstacleAt(const World& world, Vec2 point);

/// A line or two of plain text for a tooltip.
QString describeAgent(const Frame& frame, AgentId agent);

} // namespace antenna::gui
