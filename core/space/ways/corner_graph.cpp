#include "core/space/ways/corner_graph.hpp"

#include <tuple>

namespace antenna {
namespace {

constexpr std::uint32_t noCorner = ~0U;

} // namespace

/// A*. The start's own lines of sight are the costly part, so each is tested only when its turn comes, and
/// corners are called up from an ellipse round the two ends that widens as the way turns out longer.
class CornerGraph::Search {
public:
    double run(const CornerGraph& graph, Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) {
        graph_ = &graph;
        start_ = start;
        goal_ = goal;
        ++number_;
        visits_.resize(std::max(visits_.size(), graph.corners_.size()));
        queue_.clear();
        startWalls_.clear();
        goalWalls_.clear();

        const double straight = length(goal - start);
        const double widest = 2 * length(graph.extent_.including(start).including(goal).size());
        double excess = straight / 8 + graph.ground_->margin();
        for (double searched = -1; searched < limit; excess *= 3) {
            const double bound = straight + excess < widest ? std::min(limit, straight + excess) : limit;
            callUp(searched, bound);
            searched = bound;
            while (!queue_.empty() && queue_.front().estimate <= bound) {
                std::ranges::pop_heap(queue_, later);
                const Step step = queue_.back();
                queue_.pop_back();
                if (take(step)) {
                    retrace(step.corner, bends);
                    return step.estimate;
                }
            }
        }
        return HUGE_VAL;
    }

private:
    struct Step {
        double estimate;
        double walked;
        std::uint32_t corner;
        std::uint32_t parent;
    };

    struct Visit {
        std::uint64_t search = 0;
        double walked = 0;
        std::uint32_t parent = noCorner;
        bool settled = false;
    };

    /// A total order, so that every library's heap gives the same way.
    static constexpr auto later = [](const Step& a, const Step& b) {
        return a.estimate != b.estimate ? a.estimate > b.estimate
                                        : std::tie(a.corner, a.parent) > std::tie(b.corner, b.parent);
    };

    using Walls = std::vector<const OpenGround::Side*>;

    /// Most lines of sight from one end are stopped by the same few `walls`, so those are tried first.
    bool isInSight(Vec2 end, Vec2 corner, Walls& walls) const {
        const OpenGround& ground = *graph_->ground_;
        const auto wall = std::ranges::find_if(
            walls, [&](const OpenGround::Side* side) { return ground.stops(*side, end, corner); });
        if (wall != walls.end()) {
            std::rotate(walls.begin(), wall, wall + 1);
            return false;
        }
        if (const OpenGround::Side* side = ground.sideThatStops(end, corner)) {
            constexpr std::size_t remembered = 12;
            walls.resize(std::min(walls.size(), remembered));
            walls.insert(walls.begin(), side);
            return false;
        }
        return graph_->isClear(end, corner);
    }

    Visit& visitOf(std::uint32_t corner) {
        Visit& visit = visits_[corner];
        return visit.search == number_ ? visit : visit = {number_, HUGE_VAL};
    }

    void offer(const Step& step) {
        queue_.push_back(step);
        std::ranges::push_heap(queue_, later);
    }

    /// Offers first steps to the corners between two ellipses.
    void callUp(double above, double upTo) {
        const auto wanted = [&](const Box& box) {
            return length(nearestIn(box, start_) - start_) + length(nearestIn(box, goal_) - goal_) <= upTo;
        };
        graph_->tree_.search(start_, wanted, [&](std::uint32_t index) {
            const Corner& corner = graph_->corners_[index];
            if (graph_->grazes(corner, corner.position - start_)) {
                const double walked = length(corner.position - start_);
                const double estimate = walked + length(goal_ - corner.position);
                if (estimate > above && estimate <= upTo) {
                    offer({estimate, walked, index, noCorner});
                }
            }
        });
    }

    /// Returns whether the goal is in sight after it.
    bool take(const Step& step) {
        Visit& visit = visitOf(step.corner);
        const Corner& corner = graph_->corners_[step.corner];
        if (visit.settled || (step.parent == noCorner && !isInSight(start_, corner.position, startWalls_))) {
            return false;
        }
        visit = {number_, step.walked, step.parent, true};

        // A shortest way bends only toward the obstacle.
        const Vec2 in =
            corner.position - (step.parent == noCorner ? start_ : graph_->corners_[step.parent].position);
        const double slack = 4 * graph_->ground_->margin();
        const double side = cross(in, corner.back + corner.on);
        const double inward = side > slack ? 1 : side < -slack ? -1 : 0;
        const double before = length(in);
        const auto isTaut = [&](Vec2 out, double size) {
            return inward * cross(in, out) >= -slack * (before + size);
        };

        if (const Vec2 out = goal_ - corner.position; graph_->grazes(corner, out) &&
                                                      isTaut(out, length(out)) &&
                                                      isInSight(goal_, corner.position, goalWalls_)) {
            return true;
        }
        for (const Line& line : graph_->linesFrom(step.corner)) {
            if (!isTaut(line.offset, line.length)) {
                continue;
            }
            const double walked = step.walked + line.length;
            if (Visit& next = visitOf(line.to); !next.settled && walked < next.walked) {
                next.walked = walked;
                offer({walked + length(goal_ - graph_->corners_[line.to].position), walked, line.to,
                       step.corner});
            }
        }
        return false;
    }

    void retrace(std::uint32_t last, std::vector<Vec2>* bends) const {
        if (bends != nullptr) {
            const auto earlier = std::ssize(*bends);
            for (std::uint32_t corner = last; corner != noCorner; corner = visits_[corner].parent) {
                bends->push_back(graph_->corners_[corner].position);
            }
            std::reverse(bends->begin() + earlier, bends->end());
        }
    }

    const CornerGraph* graph_ = nullptr;
    Vec2 start_;
    Vec2 goal_;
    std::uint64_t number_ = 0;
    std::vector<Visit> visits_;
    std::vector<Step> queue_;
    Walls startWalls_;
    Walls goalWalls_;
};

CornerGraph::CornerGraph(const OpenGround& ground, const ObstacleIndex& obstacles)
    : ground_(&ground), obstacles_(&obstacles) {
    std::vector<Box> boxes;
    for (const OpenGround::Side& side : ground.sides()) {
        const bool juts = cross(side.from - side.before, side.to - side.from) < 0;
        cornerAt_.push_back(juts ? static_cast<std::uint32_t>(corners_.size()) : noCorner);
        if (juts) {
            corners_.push_back({side.from, unit(side.before - side.from), unit(side.to - side.from)});
            boxes.push_back({side.from, side.from});
            extent_ = boxes.size() == 1 ? boxes.front() : extent_.including(side.from);
        }
    }
    tree_ = BoxTree(boxes);
    lines_ = std::vector<Lines>(corners_.size());
}

double CornerGraph::search(Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) const {
    thread_local Search scratch;
    return scratch.run(*this, start, goal, limit, bends);
}

bool CornerGraph::grazes(const Corner& corner, Vec2 offset) const {
    const double back = cross(offset, corner.back);
    const double on = cross(offset, corner.on);
    return std::min(back, on) >= -ground_->margin() || std::max(back, on) <= ground_->margin();
}

const std::vector<CornerGraph::Line>& CornerGraph::linesFrom(std::uint32_t corner) const {
    Lines& lines = lines_[corner];
    std::call_once(lines.found, [&] {
        const Corner& here = corners_[corner];
        for (const std::uint32_t side : ground_->sidesInView(here.position)) {
            if (const std::uint32_t other = cornerAt_[side]; other != noCorner) {
                const Vec2 offset = corners_[other].position - here.position;
                if (grazes(here, offset) && grazes(corners_[other], offset) &&
                    isClear(here.position, corners_[other].position)) {
                    lines.all.push_back({offset, length(offset), other});
                }
            }
        }
        lines.all.shrink_to_fit();
    });
    return lines.all;
}

} // namespace antenna
