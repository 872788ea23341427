#pragma once

#include "gui/panels/editor/part.hpp"
#include "gui/world/drawing/scene.hpp"

class QPainter;

namespace antenna::gui {

/// A value that has a shape in the world, with handles by which to drag it.
struct Figure {
    enum class Shape { Point, Path, Polygon, Box, Circle };

    Shape shape = Shape::Point;
    /// Within its part.
    KeyPath path;
    /// A box has two opposite corners, and a circle its centre and a point of its outline.
    std::vector<Vec2> points;

    std::vector<Vec2> handles() const;
    void moveHandle(std::size_t handle, Vec2 to);
    void moveBy(Vec2 offset);
    /// As a scenario writes it. `precision` is that of a circle's radius.
    Json value(double precision) const;
    void paint(QPainter& painter, const Camera& camera) const;
};

/// Of a valid document: an obstacle's outline, or a group's positions, regions and paths.
std::vector<Figure> figuresOf(const Part& part, const Catalogue& catalogue, const Json& document);

} // namespace antenna::gui
