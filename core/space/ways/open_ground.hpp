#pragma once

#include "core/space/box_tree.hpp"
#include "core/space/obstacle.hpp"

namespace antenna {

/// What obstacles leave of a box, as connected parts. It keeps a hair's breadth from the obstacles, which
/// closes it where they touch, and keeps ways along its outline clear of them whatever the rounding.
class OpenGround {
public:
    struct Part {
        Box bounds;
        double area = 0;
    };

    /// The ground lies on its left.
    struct Side {
        Vec2 before;
        Vec2 from;
        Vec2 to;
        std::uint32_t part = 0;
    };

    struct Spot {
        Vec2 position;
        std::uint32_t part = 0;
    };

    OpenGround(std::span<const Obstacle> obstacles, const Box& bounds);

    /// The hair's breadth.
    double margin() const { return margin_; }
    /// The largest first.
    const std::vector<Part>& parts() const { return parts_; }
    const std::vector<Side>& sides() const { return sides_; }

    /// The nearest point on the outline of one part, or of any. From open ground, that is its own part's.
    Spot nearestOutline(Vec2 point, std::optional<std::uint32_t> part = {}) const;
    bool isByOutline(Vec2 point) const;
    /// Whether a line crosses a side by so much that it surely meets the obstacle behind.
    bool stops(const Side& side, Vec2 from, Vec2 to) const {
        const Vec2 path = to - from;
        const Vec2 along = side.to - side.from;
        const auto parts = [this](Vec2 line, Vec2 a, Vec2 b) {
            const double first = cross(line, a);
            const double second = cross(line, b);
            return first * second < 0 && std::min(std::abs(first), std::abs(second)) >
                                             4 * margin_ * (std::abs(line.x) + std::abs(line.y));
        };
        return parts(path, side.from - from, side.to - from) &&
               parts(along, from - side.from, to - side.from);
    }
    /// Any side that stops the line, or null.
    const Side* sideThatStops(Vec2 from, Vec2 to) const;
    /// The sides whose first corner may be seen from a point: all that can be, and few others.
    std::vector<std::uint32_t> sidesInView(Vec2 eye) const;

private:
    double margin_;
    std::vector<Part> parts_;
    std::vector<Side> sides_;
    BoxTree tree_;
};

} // namespace antenna
