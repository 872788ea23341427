#include "core/space/ways/open_ground.hpp"

#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"

namespace antenna {
namespace {

/// For each narrow sector round an eye, a distance beyond which nothing in it can be seen.
class Horizon {
public:
    explicit Horizon(Vec2 eye) : eye_(eye) { squaredDepths_.fill(HUGE_VAL); }

    void hideBehind(Vec2 from, Vec2 to) {
        const Vec2 a = from - eye_;
        const Vec2 b = to - eye_;
        if (a == Vec2{} || b == Vec2{}) {
            return;
        }
        const auto [first, last] =
            cross(a, b) > 0 ? std::pair(sectorOf(a), sectorOf(b)) : std::pair(sectorOf(b), sectorOf(a));
        const unsigned width = (last - first) % sectors;
        const double depth = std::max(squaredLength(a), squaredLength(b));
        for (unsigned i = 1; i < width && width < sectors / 2; ++i) {
            double& known = squaredDepths_[(first + i) % sectors];
            known = std::min(known, depth);
        }
    }

    bool mayShow(Vec2 point) const {
        return point != eye_ && squaredLength(point - eye_) <= squaredDepths_[sectorOf(point - eye_)];
    }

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
        const double depth = squaredLength(nearestIn(box, eye_) - eye_);
        const unsigned first = sectorOf(right);
        const unsigned width = (sectorOf(left) - first) % sectors;
        for (unsigned i = 0; i <= width; ++i) {
            if (depth <= squaredDepths_[(first + i) % sectors]) {
                return true;
            }
        }
        return false;
    }

private:
    static constexpr unsigned sectors = 1024;

    /// Rises with the angle, which is all that is needed of it.
    static unsigned sectorOf(Vec2 offset) {
        const double across = offset.x / (std::abs(offset.x) + std::abs(offset.y));
        return static_cast<unsigned>((offset.y >= 0 ? 1 - across : 3 + across) * sectors / 4) % sectors;
    }

    Vec2 eye_;
    std::array<double, sectors> squaredDepths_;
};

double areaOf(const Rings& rings) {
    double area = 0;
    for (const std::vector<Vec2>& ring : rings) {
        area += signedArea(ring);
    }
    return area;
}

} // namespace

OpenGround::OpenGround(std::span<const Obstacle> obstacles, const Box& bounds)
    : margin_(8 * clipping::latticeStep(bounds)) {
    clipping::Polygons blocked(obstacles.size());
    std::ranges::transform(obstacles, blocked.begin(), outlineOf);
    std::vector<std::pair<double, Rings>> open;
    for (Rings& part : clipping::partsBetween(blocked, margin_, bounds)) {
        part = tidied(std::move(part));
        const double area = areaOf(part);
        open.emplace_back(area, std::move(part));
    }
    std::ranges::stable_sort(open, std::greater(), [](const auto& part) { return part.first; });

    std::vector<Box> boxes;
    for (const auto& part : open) {
        Box box{part.second[0][0], part.second[0][0]};
        for (const std::vector<Vec2>& ring : part.second) {
            forEachCorner(ring, [&](Vec2 before, Vec2 corner, Vec2 after) {
                sides_.push_back({before, corner, after, static_cast<std::uint32_t>(parts_.size())});
                boxes.push_back(boxAround(corner, after));
                box = box.including(corner);
            });
        }
        parts_.push_back({box, part.first});
    }
    tree_ = BoxTree(boxes);
}

OpenGround::Spot OpenGround::nearestOutline(Vec2 point, std::optional<std::uint32_t> part) const {
    Spot nearest{point};
    double least = HUGE_VAL;
    const auto wanted = [&](const Box& box) {
        return squaredLength(nearestIn(box, point) - point) < least &&
               (!part || box.overlaps(parts_[*part].bounds));
    };
    tree_.search(point, wanted, [&](std::uint32_t index) {
        const Side& side = sides_[index];
        const Vec2 place = nearestOnSegment(side.from, side.to, point);
        if (squaredLength(place - point) < least && side.part == part.value_or(side.part)) {
            least = squaredLength(place - point);
            nearest = {place, side.part};
        }
    });
    return nearest;
}

bool OpenGround::isByOutline(Vec2 point) const {
    const double reach = 2 * margin_;
    bool near = false;
    tree_.search(Box{point, point}.grown({reach, reach}), [&](std::uint32_t index) {
        const Side& side = sides_[index];
        near = near || squaredLength(nearestOnSegment(side.from, side.to, point) - point) < reach * reach;
    });
    return near;
}

const OpenGround::Side* OpenGround::sideThatStops(Vec2 from, Vec2 to) const {
    const PathFilter filter(from, to - from);
    const Side* found = nullptr;
    tree_.search(
        from, [&](const Box& box) { return found == nullptr && filter(box); },
        [&](std::uint32_t index) { found = stops(sides_[index], from, to) ? &sides_[index] : found; });
    return found;
}

std::vector<std::uint32_t> OpenGround::sidesInView(Vec2 eye) const {
    Horizon horizon(eye);
    std::vector<std::uint32_t> found;
    tree_.search(
        eye, [&](const Box& box) { return horizon.mayShow(box); },
        [&](std::uint32_t index) {
            horizon.hideBehind(sides_[index].from, sides_[index].to);
            found.push_back(index);
        });
    std::erase_if(found, [&](std::uint32_t index) { return !horizon.mayShow(sides_[index].from); });
    return found;
}

} // namespace antenna
