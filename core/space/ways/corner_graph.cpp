#include "core/space/ways/corner_graph.hpp"

#include "core/space/polygon.hpp"

namespace antenna {
namespace {

/// For each narrow sector of a wedge, a distance from its tip beyond which nothing in the sector can be seen.
class Horizon {
public:
    /// The wedge lies about the unit vector `axis`, and reaches `edge` on one side.
    Horizon(Vec2 eye, Vec2 axis, Vec2 edge)
        : eye_(eye), axis_(axis),
          scale_(sectors / 2.0 / (std::abs(cross(axis, edge) / dot(axis, edge)) + 1e-6)) {
        squaredDepths_.fill(HUGE_VAL);
    }

    /// A line of sides hides what is behind each, and also the sectors that two of them share.
    void hideBehind(std::span<const Vec2> points) {
        Span whole{sectors, -1};
        double farthest = 0;
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Vec2 a = points[i - 1] - eye_;
            const Vec2 b = points[i] - eye_;
            const double depth = std::max(squaredLength(a), squaredLength(b));
            const Span span = cross(a, b) > 0 ? spanOf(a, b) : cross(a, b) < 0 ? spanOf(b, a) : Span{};
            hide(span, depth);
            whole = {std::min(whole.first, span.first), std::max(whole.last, span.last)};
            farthest = std::min(dot(axis_, a), dot(axis_, b)) > 0 ? std::max(farthest, depth) : HUGE_VAL;
        }
        hide(whole, farthest);
    }

    bool mayShow(Vec2 point) const { return mayShow(point - eye_, point - eye_, point); }

    bool mayShow(const Box& box) const {
        if (box.contains(eye_)) {
            return true;
        }
        const Vec2 low = box.low - eye_;
        const Vec2 high = box.high - eye_;
        Vec2 right = low;
        Vec2 left = low;
        for (const Vec2 corner : {high, Vec2{low.x, high.y}, Vec2{high.x, low.y}}) {
            right = cross(right, corner) < 0 ? corner : right;
            left = cross(left, corner) > 0 ? corner : left;
        }
        return mayShow(right, left, nearestIn(box, eye_));
    }

private:
    static constexpr int sectors = 256;

    /// Of sectors. -1 and `sectors` stand for all that lies to either side of the wedge.
    struct Span {
        int first = sectors;
        int last = -1;
    };

    /// From one offset counter-clockwise to another, which is less than half a turn.
    Span spanOf(Vec2 right, Vec2 left) const {
        const auto sectorOf = [this](Vec2 offset, int behind) {
            const double ahead = dot(axis_, offset);
            const double place = cross(axis_, offset) / ahead * scale_ + sectors / 2.0;
            return ahead > 0 ? static_cast<int>(std::clamp<double>(place + 1, 0, sectors + 1)) - 1 : behind;
        };
        return dot(axis_, right) > 0 || dot(axis_, left) > 0
                   ? Span{sectorOf(right, -1), sectorOf(left, sectors)}
                   : Span{};
    }

    void hide(Span span, double squaredDepth) {
        for (int sector = span.first + 1; sector < span.last; ++sector) {
            double& known = squaredDepths_[static_cast<std::size_t>(sector)];
            known = std::min(known, squaredDepth);
        }
    }

    bool mayShow(Vec2 right, Vec2 left, Vec2 nearest) const {
        const Span span = spanOf(right, left);
        const double depth = squaredLength(nearest - eye_);
        for (int sector = std::max(span.first, 0); sector <= std::min(span.last, sectors - 1); ++sector) {
            if (depth <= squaredDepths_[static_cast<std::size_t>(sector)]) {
                return true;
            }
        }
        return false;
    }

    Vec2 eye_;
    Vec2 axis_;
    double scale_;
    std::array<double, sectors> squaredDepths_;
};

} // namespace

CornerGraph::CornerGraph(const Box& bounds, double margin)
    : bounds_(bounds), margin_(margin), obstacles_(bounds, true) {}

void CornerGraph::add(const Rings& outlines, ObstacleIndex obstacles) {
    std::vector<Stretch> added;
    for (const std::vector<Vec2>& ring : outlines) {
        std::size_t sides = 0;
        forEachCorner(ring, [&](Vec2 before, Vec2 corner, Vec2 after) {
            if (sides++ % sidesInStretch == 0) {
                added.push_back({{corner, corner}, {corner}});
            }
            Stretch& stretch = added.back();
            stretch.points.push_back(after);
            stretch.bounds = stretch.bounds.including(after);
            const Vec2 back = unit(before - corner);
            const Vec2 on = unit(after - corner);
            // Only the loops that an outline makes inside its obstacle turn more sharply.
            if (cross(on, back) > 0 && dot(on, back) < 0.25 && bounds_.contains(corner)) {
                const auto place = static_cast<std::uint32_t>(stretches_.size() + added.size() - 1);
                stretch.corners.push_back({corner, back, on, corners_++, place});
            }
        });
    }
    stretches_.add(std::move(added));
    obstacles_ = std::move(obstacles);
    lines_ = std::make_shared<std::vector<LinesOfStretch>>(stretches_.size());
}

bool CornerGraph::stops(const Side& side, Vec2 from, Vec2 to) const {
    const auto parts = [this](Vec2 line, Vec2 a, Vec2 b) {
        const double first = cross(line, a);
        const double second = cross(line, b);
        return first * second < 0 && std::min(std::abs(first), std::abs(second)) >
                                         4 * margin_ * (std::abs(line.x) + std::abs(line.y));
    };
    return parts(to - from, side.from - from, side.to - from) &&
           parts(side.to - side.from, from - side.from, to - side.from);
}

std::optional<CornerGraph::Side> CornerGraph::sideThatStops(Vec2 from, Vec2 to) const {
    const PathFilter filter(from, to - from);
    std::optional<Side> found;
    stretches_.search(
        from, [&](const Box& box) { return !found && filter(box); },
        [&](const Stretch& stretch, std::size_t /*index*/) {
            for (std::size_t i = 1; i < stretch.points.size() && !found; ++i) {
                if (const Side side{stretch.points[i - 1], stretch.points[i]}; stops(side, from, to)) {
                    found = side;
                }
            }
        });
    return found;
}

const std::vector<CornerGraph::Line>& CornerGraph::linesFrom(const Corner& corner, Turn turn) const {
    LinesOfStretch& ofStretch = (*lines_)[corner.stretch];
    std::call_once(ofStretch.made, [&] {
        ofStretch.byCornerAndTurn = std::make_unique<std::array<Lines, 2 * sidesInStretch>>();
    });
    Lines& lines =
        (*ofStretch.byCornerAndTurn)[2 * (corner.number % sidesInStretch) + static_cast<std::size_t>(turn)];
    std::call_once(lines.found, [&] { lines.all = findLines(corner, turn); });
    return lines.all;
}

std::vector<CornerGraph::Line> CornerGraph::findLines(const Corner& corner, Turn turn) const {
    const Vec2 eye = corner.position;
    Horizon horizon(eye, unit(turn == Turn::Left ? corner.on - corner.back : corner.back - corner.on),
                    corner.on);
    std::vector<Line> lines;
    stretches_.search(
        eye, [&](const Box& box) { return horizon.mayShow(box); },
        [&](const Stretch& stretch, std::size_t /*index*/) {
            horizon.hideBehind(stretch.points);
            for (const Corner& other : stretch.corners) {
                if (grazesBoth(corner, other)) {
                    lines.push_back({other.position - eye, length(other.position - eye), &other});
                }
            }
        });
    std::erase_if(lines, [&](const Line& line) {
        return !horizon.mayShow(line.to->position) || !isClear(eye, line.to->position);
    });
    lines.shrink_to_fit();
    return lines;
}

} // namespace antenna
