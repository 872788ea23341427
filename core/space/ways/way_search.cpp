#include "core/space/ways/corner_graph.hpp"

#include "core/base/stop.hpp"

#include <tuple>

namespace antenna {
namespace {

/// A*. Corners are called up from an ellipse round the two ends, which widens as the way turns out longer.
///
/// Among small, scattered obstacles the ellipse stays thin while a corner sees thousands of others. So as
/// long as it is thin or all but empty, steps go straight to the corners in it, and each line of sight is
/// tested when its turn comes. After that, only the start does so, and corners use the graph's lines.
class WaySearch {
public:
    using Corner = CornerGraph::Corner;
    using Turn = CornerGraph::Turn;

    double run(const CornerGraph& graph, Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) {
        begin(graph, start, goal);
        const double straight = length(goal - start);
        const double widest = 2 * length(graph.bounds().including(start).including(goal).size());
        double excess = 2 * leastExcess() + graph.margin();
        for (double searched = -1; searched < limit; excess *= 4) {
            const double bound = straight + excess < widest ? std::min(limit, straight + excess) : limit;
            callUp(searched, bound, excess < straight / 4096);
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
        const Corner* corner;
        /// Null for the start.
        const Corner* parent;
        /// Whether its line is known to be clear.
        bool clear;
    };

    struct Visit {
        std::uint64_t search = 0;
        double walked = 0;
        const Corner* parent = nullptr;
        bool settled = false;
    };

    /// A corner that the shortest way to it has reached.
    struct Bend {
        const Corner* corner;
        double walked;
        Vec2 in;
        double inLength;
        /// 1 if a way can bend only to the left there, -1 if only to the right, or 0.
        double side;
    };

    using Walls = std::vector<CornerGraph::Side>;

    /// A total order, so that every library's heap gives the same way.
    static constexpr auto later = [](const Step& a, const Step& b) {
        const auto rank = [](const Step& step) {
            return std::pair(step.corner->number, step.parent != nullptr ? step.parent->number : ~0U);
        };
        return a.estimate != b.estimate ? a.estimate > b.estimate : rank(a) > rank(b);
    };

    void begin(const CornerGraph& graph, Vec2 start, Vec2 goal) {
        graph_ = &graph;
        start_ = start;
        goal_ = goal;
        ++number_;
        visits_.resize(std::max(visits_.size(), graph.corners()));
        queue_.clear();
        startWalls_.clear();
        goalWalls_.clear();
        called_.clear();
        waiting_.clear();
        usesGraph_ = false;
    }

    /// Any way must pass one end of a side that lies across the straight line.
    double leastExcess() {
        const auto side = graph_->sideThatStops(start_, goal_);
        if (!side) {
            return 0;
        }
        return std::min(lengthBy(side->from), lengthBy(side->to)) - length(goal_ - start_);
    }

    double lengthBy(Vec2 point) const { return length(point - start_) + length(goal_ - point); }

    /// Offers steps to the corners between two ellipses.
    void callUp(double above, double upTo, bool thin) {
        constexpr std::size_t fewCorners = 16;
        const std::size_t earlier = called_.size();
        const Vec2 along = unit(goal_ - start_);
        const double breadth = std::sqrt(upTo * upTo - squaredLength(goal_ - start_)) + graph_->margin();
        const auto wanted = [&](const Box& box) {
            const double aside = std::abs(cross(along, box.low + box.high - 2 * start_));
            return aside <= breadth + std::abs(along.y) * box.size().x + std::abs(along.x) * box.size().y &&
                   length(nearestIn(box, start_) - start_) + length(nearestIn(box, goal_) - goal_) <= upTo;
        };
        graph_->stretches().search(start_, wanted, [&](const CornerGraph::Stretch& stretch, std::size_t) {
            for (const Corner& corner : stretch.corners) {
                const bool first = corner.isGrazedBy(corner.position - start_, graph_->margin());
                if (!first && usesGraph_) {
                    continue;
                }
                if (const double estimate = lengthBy(corner.position); estimate > above && estimate <= upTo) {
                    called_.push_back(&corner);
                    if (first) {
                        offer({estimate, length(corner.position - start_), &corner, nullptr, false});
                    }
                    usesGraph_ = usesGraph_ || (!thin && called_.size() > fewCorners);
                }
            }
        });
        for (const Bend& bend : waiting_) {
            usesGraph_ ? stepByGraph(bend) : stepTo(std::span(called_).subspan(earlier), bend);
        }
        waiting_.resize(usesGraph_ ? 0 : waiting_.size());
    }

    /// Returns whether the goal is in sight after it.
    bool take(const Step& step) {
        const Corner& corner = *step.corner;
        Visit& visit = visitOf(corner);
        if (visit.settled ||
            !(step.clear || (step.parent != nullptr ? graph_->isClear(step.parent->position, corner.position)
                                                    : isInSight(start_, corner.position, startWalls_)))) {
            return false;
        }
        visit = {number_, step.walked, step.parent, true};
        if (++taken_ % 64 == 0) {
            stopIfAsked();
        }

        const Vec2 in = corner.position - (step.parent != nullptr ? step.parent->position : start_);
        const double side = length(in) < 4 * graph_->margin()      ? 0
                            : dot(in, corner.on - corner.back) > 0 ? 1
                                                                   : -1;
        const Bend bend{&corner, step.walked, in, length(in), side};
        if (const Vec2 out = goal_ - corner.position; corner.isGrazedBy(out, graph_->margin()) &&
                                                      isTaut(bend, out, length(out)) &&
                                                      isInSight(goal_, corner.position, goalWalls_)) {
            return true;
        }
        if (usesGraph_) {
            stepByGraph(bend);
        } else {
            stepTo(called_, waiting_.emplace_back(bend));
        }
        return false;
    }

    void stepTo(std::span<const Corner* const> corners, const Bend& bend) {
        const Corner& from = *bend.corner;
        for (const Corner* to : corners) {
            const Vec2 offset = to->position - from.position;
            if (bend.side * dot(offset, from.on - from.back) >= 0 && graph_->grazesBoth(from, *to)) {
                stepAlong({offset, length(offset), to}, bend, false);
            }
        }
    }

    void stepByGraph(const Bend& bend) {
        for (const Turn turn : {Turn::Left, Turn::Right}) {
            if (turn == Turn::Left ? bend.side >= 0 : bend.side <= 0) {
                for (const CornerGraph::Line& line : graph_->linesFrom(*bend.corner, turn)) {
                    stepAlong(line, bend, true);
                }
            }
        }
    }

    void stepAlong(const CornerGraph::Line& line, const Bend& bend, bool clear) {
        if (!isTaut(bend, line.offset, line.length)) {
            return;
        }
        const double walked = bend.walked + line.length;
        if (Visit& next = visitOf(*line.to); !next.settled && walked < next.walked) {
            next.walked = clear ? walked : next.walked;
            offer({walked + length(goal_ - line.to->position), walked, line.to, bend.corner, clear});
        }
    }

    /// A shortest way bends only toward the obstacle.
    bool isTaut(const Bend& bend, Vec2 out, double outLength) const {
        return bend.side * cross(bend.in, out) >= -4 * graph_->margin() * (bend.inLength + outLength);
    }

    /// Most lines of sight from one end are stopped by the same few `walls`, so those are tried first.
    bool isInSight(Vec2 end, Vec2 corner, Walls& walls) const {
        const auto wall = std::ranges::find_if(
            walls, [&](const CornerGraph::Side& side) { return graph_->stops(side, end, corner); });
        if (wall != walls.end()) {
            std::rotate(walls.begin(), wall, wall + 1);
            return false;
        }
        if (const auto side = graph_->sideThatStops(end, corner)) {
            constexpr std::size_t remembered = 12;
            walls.resize(std::min(walls.size(), remembered));
            walls.insert(walls.begin(), *side);
            return false;
        }
        return graph_->isClear(end, corner);
    }

    Visit& visitOf(const Corner& corner) {
        Visit& visit = visits_[corner.number];
        return visit.search == number_ ? visit : visit = {number_, HUGE_VAL};
    }

    void offer(const Step& step) {
        queue_.push_back(step);
        std::ranges::push_heap(queue_, later);
    }

    void retrace(const Corner* last, std::vector<Vec2>* bends) const {
        if (bends != nullptr) {
            const auto earlier = std::ssize(*bends);
            for (const Corner* corner = last; corner != nullptr; corner = visits_[corner->number].parent) {
                bends->push_back(corner->position);
            }
            std::reverse(bends->begin() + earlier, bends->end());
        }
    }

    const CornerGraph* graph_ = nullptr;
    Vec2 start_;
    Vec2 goal_;
    std::uint64_t number_ = 0;
    std::uint64_t taken_ = 0;
    std::vector<Visit> visits_;
    std::vector<Step> queue_;
    Walls startWalls_;
    Walls goalWalls_;
    bool usesGraph_ = false;
    /// Until it does: the corners in the ellipse, and the bends that wait for it to take in more.
    std::vector<const Corner*> called_;
    std::vector<Bend> waiting_;
};

} // namespace

double searchWay(const CornerGraph& graph, Vec2 start, Vec2 goal, double limit, std::vector<Vec2>* bends) {
    thread_local WaySearch scratch;
    return scratch.run(graph, start, goal, limit, bends);
}

} // namespace antenna
