#pragma once

#include "core/space/obstacle_index.hpp"
#include "core/space/ways/open_ground.hpp"

#include <mutex>

namespace antenna {

/// The corners that jut into open ground, which are the only places where a shortest way bends, and the lines
/// of sight between them. A corner's lines are found when a search first needs them, on any thread.
class CornerGraph {
public:
    CornerGraph(const OpenGround& ground, const ObstacleIndex& obstacles);

    /// The length of the shortest way between two points of one part of the ground, or infinity if that is
    /// over `limit`. Adds the corners on it to `bends`, unless that is null.
    double search(Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) const;

private:
    class Search;

    struct Corner {
        Vec2 position;
        /// The unit directions of its two sides, away from it.
        Vec2 back;
        Vec2 on;
    };

    struct Line {
        Vec2 offset;
        double length = 0;
        std::uint32_t to = 0;
    };

    struct Lines {
        std::once_flag found;
        std::vector<Line> all;
    };

    /// Whether a line in this direction touches the corner without cutting into it.
    bool grazes(const Corner& corner, Vec2 offset) const;
    bool isClear(Vec2 from, Vec2 to) const { return !obstacles_->firstEntry(from, to - from); }
    const std::vector<Line>& linesFrom(std::uint32_t corner) const;

    const OpenGround* ground_;
    const ObstacleIndex* obstacles_;
    std::vector<Corner> corners_;
    /// By side of the ground.
    std::vector<std::uint32_t> cornerAt_;
    BoxTree tree_;
    Box extent_;
    mutable std::vector<Lines> lines_;
};

} // namespace antenna
