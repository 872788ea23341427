#pragma once

#include "core/space/obstacle_index.hpp"

#include <mutex>

namespace antenna {

/// The corners that jut into open ground, which are the only places where a shortest way bends, and the lines
/// of sight between them. A corner's lines are found when a search first needs them, on any thread.
class CornerGraph {
public:
    struct Corner {
        Vec2 position;
        /// The unit directions of its two sides, away from it. Going on, the obstacle is on the left.
        Vec2 back;
        Vec2 on;
        std::uint32_t number = 0;
        std::uint32_t stretch = 0;

        /// Whether a line in this direction touches it without cutting deeper than `tolerance`.
        bool isGrazedBy(Vec2 offset, double tolerance) const {
            const double first = cross(offset, back);
            const double second = cross(offset, on);
            return std::min(first, second) >= -tolerance || std::max(first, second) <= tolerance;
        }
    };

    /// A few sides of an outline, end to end.
    struct Stretch {
        Box bounds;
        std::vector<Vec2> points;
        std::vector<Corner> corners;
    };

    struct Line {
        Vec2 offset;
        double length = 0;
        const Corner* to = nullptr;
    };

    struct Side {
        Vec2 from;
        Vec2 to;
    };

    /// The way in which a path bends round a corner.
    enum class Turn { Left, Right };

    /// Outlines keep `margin` from their obstacles.
    CornerGraph(const Box& bounds, double margin);

    /// `obstacles` are all that there now are, and `outlines` those of the new ones.
    void add(const Rings& outlines, ObstacleIndex obstacles);

    double margin() const { return margin_; }
    const Box& bounds() const { return bounds_; }
    const ObstacleIndex& obstacles() const { return obstacles_; }
    const BoxIndex<Stretch>& stretches() const { return stretches_; }
    std::size_t corners() const { return corners_; }

    /// Whether a line between the two corners only touches them.
    bool grazesBoth(const Corner& one, const Corner& other) const {
        const Vec2 offset = other.position - one.position;
        return offset != Vec2{} && other.isGrazedBy(offset, margin_ / 1024) &&
               one.isGrazedBy(offset, margin_ / 1024);
    }
    bool isClear(Vec2 from, Vec2 to) const { return !obstacles_.firstEntry(from, to - from); }
    /// Whether a line crosses a side by so much that it surely meets the obstacle behind.
    bool stops(const Side& side, Vec2 from, Vec2 to) const;
    std::optional<Side> sideThatStops(Vec2 from, Vec2 to) const;
    /// The clear lines by which a path that bends so can leave the corner, and graze another.
    const std::vector<Line>& linesFrom(const Corner& corner, Turn turn) const;

private:
    static constexpr std::size_t sidesInStretch = 16;

    struct Lines {
        std::once_flag found;
        std::vector<Line> all;
    };

    /// Most stretches of a large world never need it.
    struct LinesOfStretch {
        std::once_flag made;
        std::unique_ptr<std::array<Lines, 2 * sidesInStretch>> byCornerAndTurn;
    };

    std::vector<Line> findLines(const Corner& corner, Turn turn) const;

    Box bounds_;
    double margin_;
    ObstacleIndex obstacles_;
    BoxIndex<Stretch> stretches_;
    std::uint32_t corners_ = 0;
    /// Copies share them until one is added to.
    std::shared_ptr<std::vector<LinesOfStretch>> lines_;
};

/// The length of the shortest way between two points of one part of the ground, or infinity if that is over
/// `limit`. Adds the corners on it to `bends`, unless that is null.
double searchWay(const CornerGraph& graph, Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends);

} // namespace antenna
