#pragma once

#include "gui/panels/editor/figure.hpp"
#include "gui/world/world_tool.hpp"

#include <QCoreApplication>

namespace antenna::gui {

class Document;
class Outline;
class WorldView;

/// Edits a document with the mouse. A gesture that would make it invalid is refused, with the reason.
class EditTool : public WorldTool {
    Q_DECLARE_TR_FUNCTIONS(EditTool)

public:
    enum class Mode { Move, Place, Waypoints, Circle, Rect, Polygon };

    EditTool(Document& document, Outline& outline, WorldView& view)
        : document_(document), outline_(outline), view_(view) {}

    void setMode(Mode mode);
    /// What the mouse does now, in a sentence or two.
    QString hint() const;

    bool press(const Pointer& pointer) override;
    void drag(const Pointer& pointer) override;
    void release(const Pointer& pointer) override;
    bool key(const QKeyEvent& event) override;
    void paint(QPainter& painter, const Camera& camera) override;
    Qt::CursorShape cursor(const Pointer& pointer) const override;

private:
    /// Something on its way to another place.
    struct Drag {
        Figure figure;
        /// Nothing moves the whole figure.
        std::optional<std::size_t> handle;
        /// The figure is this part's, unless it is an agent's start.
        Part part;
        AgentId agent = nobody;
        /// Whether the other selected agents go with it.
        bool withSelection = false;
        QPointF firstPixel;
        Vec2 last;
        bool moved = false;
    };

    std::vector<Figure> chosenFigures() const;
    std::optional<Drag> handleAt(const Pointer& pointer) const;
    std::optional<Drag> grab(const Pointer& pointer);
    void drop(const Drag& drag);
    /// The group that new agents are like: the chosen one, or else the last in its section.
    Part model() const;
    void place(Vec2 position);
    void addWaypoint(Vec2 position);
    /// Whether the chosen group can follow waypoints.
    bool takesWaypoints() const;
    /// Adds a corner to the polygon that is being drawn, or closes it at its first.
    void addCorner(const Pointer& pointer);
    void closePolygon();
    void moveSelection(const Drag& drag);
    void deleteChosen();
    void attempt(const std::function<void()>& edit);
    Vec2 snapped(Vec2 point) const;

    Document& document_;
    Outline& outline_;
    WorldView& view_;
    Mode mode_ = Mode::Move;
    std::optional<Drag> drag_;
    std::vector<Vec2> corners_;
};

} // namespace antenna::gui
