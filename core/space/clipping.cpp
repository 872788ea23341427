#include "core/space/clipping.hpp"

#include <polyclipping/clipper.hpp>

namespace antenna::clipping {
namespace {

/// A ring moved to its right. Its loops overlap, but what they wind round is just the grown shape.
/// Round a corner it turns by at most `sharpest` degrees at a time.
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

/// Sutherland and Hodgman's cut at one side of a box: keeps what has `sign` * (coordinate - `edge`) <= 0.
std::vector<Vec2> cutRing(const std::vector<Vec2>& ring, double Vec2::* axis, double edge, double sign) {
    std::vector<Vec2> kept;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 from = ring[i];
        const Vec2 to = ring[(i + 1) % ring.size()];
        const bool inside = sign * (from.*axis - edge) <= 0;
        if (inside) {
            kept.push_back(from);
        }
        if (inside != (sign * (to.*axis - edge) <= 0)) {
            kept.push_back(from + (to - from) * ((edge - from.*axis) / (to.*axis - from.*axis)));
            kept.back().*axis = edge;
        }
    }
    return kept;
}

/// The union of the polygons grown by `distance`, or the difference of the box and that.
Polygons clipped(const Box& box, ClipperLib::ClipType operation, const Polygons& polygons, double distance,
                 double sharpest) {
    const double step = latticeStep(box);
    const auto pathOf = [&](const std::vector<Vec2>& ring) {
        ClipperLib::Path path;
        for (const Vec2 corner : ring) {
            const Vec2 steps = (corner - box.low) / step;
            path.emplace_back(static_cast<ClipperLib::cInt>(std::floor(steps.x)),
                              static_cast<ClipperLib::cInt>(std::floor(steps.y)));
        }
        return path;
    };
    const auto ringOf = [&](const ClipperLib::PolyNode* node) {
        std::vector<Vec2> ring;
        for (const ClipperLib::IntPoint& point : node->Contour) {
            ring.push_back(box.low + Vec2{static_cast<double>(point.X), static_cast<double>(point.Y)} * step);
        }
        return ring;
    };
    const auto boxPath = [&](const Box& it) {
        return pathOf({it.low, {it.high.x, it.low.y}, it.high, {it.low.x, it.high.y}});
    };

    // What reaches far beyond the box would not fit the lattice.
    const Box frame = box.grown(Vec2{step, step} * 1024);
    ClipperLib::Clipper clipper;
    if (operation == ClipperLib::ctDifference) {
        clipper.AddPath(boxPath(box), ClipperLib::ptSubject, true);
    }
    for (const auto& rings : polygons) {
        for (const std::vector<Vec2>& given : rings) {
            std::vector<Vec2> ring = offsetRing(given, distance, sharpest);
            for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
                ring = cutRing(cutRing(ring, axis, frame.low.*axis, -1), axis, frame.high.*axis, 1);
            }
            clipper.AddPath(pathOf(ring), ClipperLib::ptClip, true);
        }
    }
    ClipperLib::PolyTree tree;
    clipper.Execute(operation, tree, ClipperLib::pftPositive);

    Polygons result;
    for (const ClipperLib::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
        if (!node->IsHole()) {
            result.push_back({ringOf(node)});
            std::ranges::transform(node->Childs, std::back_inserter(result.back()), ringOf);
        }
    }
    return result;
}

} // namespace

double latticeStep(const Box& box) {
    return std::max(std::max(box.size().x, box.size().y) / (1U << 29U), length(box.centre()) * 1e-14);
}

Polygons partsBetween(const Polygons& polygons, double margin, const Box& box) {
    return clipped(box, ClipperLib::ctDifference, polygons, margin, 100);
}

Polygons inflated(const Polygons& polygons, double distance, const Box& box) {
    return clipped(box, ClipperLib::ctUnion, polygons, distance, 30);
}

} // namespace antenna::clipping
