#pragma once

#include "core/space/box_tree.hpp"
#include "core/space/obstacle.hpp"

namespace antenna {

/// Obstacles in a plane, such that a query costs what is near it. No path leads between two that touch.
class ObstacleIndex {
public:
    /// If `walled`, no path leads between an obstacle and the edge of `bounds` either.
    ObstacleIndex(std::vector<Obstacle> obstacles, const Box& bounds, bool walled);

    const std::vector<Obstacle>& obstacles() const { return obstacles_; }
    bool contains(Vec2 point) const;
    std::optional<Contact> firstContact(Vec2 from, Vec2 path) const { return contact(from, path, false); }
    /// The same, sooner, for a path that is known to start outside them.
    std::optional<Contact> firstEntry(Vec2 from, Vec2 path) const { return contact(from, path, true); }
    int entries(Vec2 from, Vec2 path) const;

    template <class Visit>
    void forEachNear(const Box& box, const Visit& visit) const {
        tree_.search(box, [&](std::uint32_t index) {
            if (obstacles_[index].bounds.overlaps(box)) {
                visit(obstacles_[index]);
            }
        });
    }

private:
    std::optional<Contact> contact(Vec2 from, Vec2 path, bool fromOutside) const;

    std::vector<Obstacle> obstacles_;
    BoxTree tree_;
    /// Each is stopped by a disc that is only just wider than rounding.
    std::vector<Vec2> pinches_;
    double pinchRadius_;
    BoxTree pinchTree_;
};

} // namespace antenna
