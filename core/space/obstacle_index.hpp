#pragma once

#include "core/space/box_tree.hpp"
#include "core/space/obstacle.hpp"

namespace antenna {

/// Obstacles in a plane, such that a query costs what is near it. No path leads between two that touch.
/// It is cheap to copy.
class ObstacleIndex {
public:
    /// If `walled`, no path leads between an obstacle and the edge of `bounds` either.
    ObstacleIndex(const Box& bounds, bool walled);

    void add(std::vector<Obstacle> obstacles);

    bool contains(Vec2 point) const;
    std::optional<Contact> firstContact(Vec2 from, Vec2 path) const { return contact(from, path, false); }
    /// The same, sooner, for a path that is known to start outside them.
    std::optional<Contact> firstEntry(Vec2 from, Vec2 path) const { return contact(from, path, true); }
    int entries(Vec2 from, Vec2 path) const;

    template <class Visit>
    void forEachNear(const Box& box, const Visit& visit) const {
        obstacles_.search(box, visit);
    }

private:
    /// It is stopped by a disc that is only just wider than rounding.
    struct Pinch {
        Vec2 point;
        Box bounds;
    };

    std::optional<Contact> contact(Vec2 from, Vec2 path, bool fromOutside) const;

    std::optional<Box> walls_;
    double pinchRadius_;
    BoxIndex<Obstacle> obstacles_;
    BoxIndex<Pinch> pinches_;
};

} // namespace antenna
