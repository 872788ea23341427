#include "core/space/clipping.hpp"

#include "core/space/polygon.hpp"

#include <polyclipping/clipper.hpp>

namespace antenna::clipping {
namespace {

/// What is in `subject` and in `other`, or not in it, by `operation`. All must lie in or by the box.
Polygons combined(const Rings& subject, ClipperLib::ClipType operation, const Rings& other,
                  ClipperLib::PolyFillType inside, const Box& box) {
    const double step = latticeStep(box);
    ClipperLib::Clipper clipper;
    const auto add = [&](const Rings& rings, ClipperLib::PolyType role) {
        for (const std::vector<Vec2>& ring : rings) {
            ClipperLib::Path path;
            for (const Vec2 corner : ring) {
                const Vec2 steps = (corner - box.low) / step;
                path.emplace_back(static_cast<ClipperLib::cInt>(std::floor(steps.x)),
                                  static_cast<ClipperLib::cInt>(std::floor(steps.y)));
            }
            clipper.AddPath(path, role, true);
        }
    };
    const auto ringOf = [&](const ClipperLib::PolyNode* node) {
        std::vector<Vec2> ring;
        for (const ClipperLib::IntPoint& point : node->Contour) {
            ring.push_back(box.low + Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} * step);
        }
        return ring;
    };
    add(subject, ClipperLib::ptSubject);
    add(other, ClipperLib::ptClip);
    ClipperLib::PolyTree tree;
    clipper.Execute(operation, tree, inside);

    Polygons result;
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (!node->IsHole()) {
            result.push_back({ringOf(node)});
            std::ranges::transform(node->Childs, std::back_inserter(result.back()), ringOf);
        }
    }
    return result;
}

/// What reaches far beyond the box would not fit the lattice.
Rings near(const Box& box, const Rings& rings) {
    return cutTo(box.grown(Vec2{1024, 1024} * latticeStep(box)), rings);
}

} // namespace

double latticeStep(const Box& box) {
    return std::max(std::max(box.size().x, box.size().y) / (1U << 29U), length(box.centre()) * 1e-14);
}

std::vector<Vec2> offsetRing(const std::vector<Vec2>& ring, double distance, double sharpest) {
    std::vector<Vec2> moved;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 in = ring[i] - ring[(i + ring.size() - 1) % ring.size()];
        const Vec2 out = ring[(i + 1) % ring.size()] - ring[i];
        const Vec2 first = unit({in.y, -in.x}) * distance;
        const double turn = angleBetween(in, out);
        const bool roomToMitre = turn > -100 && 3 * distance < std::min(length(in), length(out));
        if (turn < 0 && !roomToMitre) {
            moved.insert(moved.end(), {ring[i] + first, ring[i], ring[i] + unit({out.y, -out.x}) * distance});
            continue;
        }
        const int steps = std::max(1, static_cast<int>(std::ceil(turn / sharpest - 1e-9)));
        for (int step = 0; step < steps; ++step) {
            moved.push_back(ring[i] +
                            rotated(first, turn * (step + 0.5) / steps) / direction(turn / steps / 2).x);
        }
    }
    return moved;
}

// Sutherland and Hodgman's method.
std::vector<Vec2> leftOf(Vec2 from, Vec2 to, const std::vector<Vec2>& ring) {
    std::vector<Vec2> kept;
    forEachCorner(ring, [&](Vec2 /*before*/, Vec2 corner, Vec2 next) {
        const double here = cross(to - from, corner - from);
        const double there = cross(to - from, next - from);
        if (here >= 0) {
            kept.push_back(corner);
        }
        if ((here >= 0) != (there >= 0)) {
            const Vec2 crossing = corner + (next - corner) * (here / (here - there));
            kept.push_back({from.x == to.x ? from.x : crossing.x, from.y == to.y ? from.y : crossing.y});
        }
    });
    return kept;
}

Rings cutTo(const Box& box, const Rings& rings) {
    Rings kept;
    for (const std::vector<Vec2>& ring : rings) {
        if (ring.empty() || !boundsOf(ring).overlaps(box)) {
            continue;
        }
        std::vector<Vec2>& cut = kept.emplace_back(ring);
        if (box.joinedWith(boundsOf(ring)) != box) {
            forEachCorner(cornersOf(box),
                          [&](Vec2 /*before*/, Vec2 from, Vec2 to) { cut = leftOf(from, to, cut); });
        }
    }
    return kept;
}

Polygons uncovered(const Rings& rings, const Box& box) {
    return combined({cornersOf(box)}, ClipperLib::ctDifference, near(box, rings), ClipperLib::pftPositive,
                    box);
}

Polygons inflated(const Polygons& polygons, double distance, const Box& box) {
    Rings grown;
    for (const Rings& rings : polygons) {
        for (const std::vector<Vec2>& ring : rings) {
            grown.push_back(offsetRing(ring, distance, 30));
        }
    }
    return combined({}, ClipperLib::ctUnion, near(box, grown), ClipperLib::pftPositive, box);
}

Polygons mended(const Rings& rings) {
    Box box = boundsOf(rings.front());
    for (const std::vector<Vec2>& ring : rings) {
        box = box.joinedWith(boundsOf(ring));
    }
    return combined({rings.front()}, ClipperLib::ctXor, {rings.begin() + 1, rings.end()},
                    ClipperLib::pftNonZero, box);
}

} // namespace antenna::clipping
