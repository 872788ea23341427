#pragma once

#include "core/space/vec2.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace antenna {

/// Where a straight path first meets something.
struct Contact {
    /// The share of the path before it, from 0 to 1.
    double share = 0;
    /// The unit vector that points out of the surface there.
    Vec2 normal;
};

/// A polygon's outline, and then those of its holes.
using Rings = std::vector<std::vector<Vec2>>;

class IndexedPolygon;

/// Blocks sight and movement, and can weaken radio. Its outline is not part of it.
struct Obstacle {
    enum class Shape { Circle, Rect, Polygon };

    Shape shape = Shape::Rect;
    Box bounds;
    /// Of a polygon. Copies share them.
    std::shared_ptr<const IndexedPolygon> sides = nullptr;

    static Obstacle circle(Vec2 centre, double radius) {
        return {Shape::Circle, Box{centre, centre}.grown({radius, radius})};
    }
    static Obstacle rect(const Box& box) { return {Shape::Rect, box}; }
    /// Rings may wind either way, closed or not. They must have corners, and not cross.
    static Obstacle polygon(Rings rings);

    double radius() const { return bounds.size().x / 2; }
    /// Of a polygon: not closed, and with the inside on their left.
    const Rings& rings() const;
    bool contains(Vec2 point) const;
    std::optional<Contact> firstContact(Vec2 from, Vec2 path) const;
};

} // namespace antenna
