#pragma once

#include "core/base/types.hpp"
#include "gui/world/drawing/scene.hpp"

#include <optional>

class QKeyEvent;
class QPainter;

namespace antenna::gui {

/// The mouse, in the world's terms.
struct Pointer {
    /// It may lie outside the world.
    Vec2 position;
    QPointF pixel;
    /// The button that went down or up; none for a move.
    Qt::MouseButton button = Qt::NoButton;
    Qt::KeyboardModifiers modifiers;
    /// What lies under it in the shown frame.
    AgentId agent = nobody;
    /// A place in the world's list of obstacles.
    std::optional<std::size_t> obstacle;
};

/// Gives the mouse another job in the world view. What a tool declines still selects, pans and zooms.
class WorldTool {
public:
    virtual ~WorldTool() = default;

    /// Return true to take the press, and with it every drag() up to the release().
    virtual bool press(const Pointer& /*pointer*/) { return false; }
    virtual void drag(const Pointer& /*pointer*/) {}
    virtual void release(const Pointer& /*pointer*/) {}
    /// Return true if the key was used.
    virtual bool key(const QKeyEvent& /*event*/) { return false; }

    /// Draws over the world, in pixels. The view repaints after each call above. Exports leave it out.
    virtual void paint(QPainter& /*painter*/, const Camera& /*camera*/) {}
    virtual Qt::CursorShape cursor(const Pointer& /*pointer*/) const { return Qt::CrossCursor; }
};

} // namespace antenna::gui
