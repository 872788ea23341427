#include "core/space/clipping/clipping.hpp"

#include <boost/polygon/polygon.hpp>

namespace antenna::clipping {
namespace {

namespace bp = boost::polygon;
using LatticePoint = bp::point_data<int>;
using LatticeSet = bp::polygon_set_data<int>;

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

struct Lattice {
    Vec2 origin;
    double step = 1;

    LatticePoint pointAt(Vec2 place) const {
        const Vec2 steps = (place - origin) / step;
        return {static_cast<int>(std::floor(steps.x)), static_cast<int>(std::floor(steps.y))};
    }

    LatticeSet setOf(const Box& box) const {
        LatticeSet set;
        const LatticePoint high = pointAt(box.high);
        set.insert(bp::rectangle_data<int>(0, 0, high.x(), high.y()));
        return set;
    }

    LatticeSet grown(const Polygons& polygons, double distance, double sharpest, const Box& box) const {
        // What reaches far beyond the box would not fit the lattice.
        const Box frame = box.grown(Vec2{step, step} * 1024);
        LatticeSet set;
        for (const auto& rings : polygons) {
            for (const std::vector<Vec2>& given : rings) {
                std::vector<Vec2> ring = offsetRing(given, distance, sharpest);
                for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
                    ring = cutRing(cutRing(ring, axis, frame.low.*axis, -1), axis, frame.high.*axis, 1);
                }
                std::vector<LatticePoint> points(ring.size());
                std::ranges::transform(ring, points.begin(), [&](Vec2 place) { return pointAt(place); });
                points.erase(std::unique(points.begin(), points.end()), points.end());
                set.insert_vertex_sequence(points.begin(), points.end(), bp::COUNTERCLOCKWISE, false);
            }
        }
        return set;
    }

    template <class Shape, class Set>
    Polygons polygonsOf(const Set& set) const {
        const auto ringOf = [&](const auto& loop) {
            std::vector<Vec2> ring;
            for (auto point = loop.begin(); point != loop.end(); ++point) {
                ring.push_back(origin + Vec2{1.0 * (*point).x(), 1.0 * (*point).y()} * step);
            }
            return ring;
        };
        std::vector<Shape> shapes;
        set.get(shapes);
        Polygons polygons;
        for (const Shape& shape : shapes) {
            polygons.push_back({ringOf(shape)});
            std::transform(shape.begin_holes(), shape.end_holes(), std::back_inserter(polygons.back()),
                           ringOf);
        }
        return polygons;
    }
};

} // namespace

double latticeStep(const Box& box) {
    return std::max(std::max(box.size().x, box.size().y) / (1U << 29U), length(box.centre()) * 1e-14);
}

Polygons partsBetween(const Polygons& polygons, double margin, const Box& box) {
    using bp::operators::operator-=;
    const Lattice lattice{box.low, latticeStep(box)};
    LatticeSet open = lattice.setOf(box);
    open -= lattice.grown(polygons, margin, 100, box);
    return lattice.polygonsOf<bp::polygon_with_holes_data<int>>(open);
}

Polygons inflated(const Polygons& polygons, double distance, const Box& box) {
    const Lattice lattice{box.low, latticeStep(box)};
    return lattice.polygonsOf<bp::polygon_with_holes_data<int>>(lattice.grown(polygons, distance, 30, box));
}

Polygons unionOfCells(std::span<const Box> boxes) {
    const Lattice lattice;
    bp::polygon_90_set_data<int> set;
    for (const Box& box : boxes) {
        const LatticePoint low = lattice.pointAt(box.low);
        const LatticePoint high = lattice.pointAt(box.high);
        set.insert(bp::rectangle_data<int>(low.x(), low.y(), high.x(), high.y()));
    }
    return lattice.polygonsOf<bp::polygon_90_with_holes_data<int>>(set);
}

} // namespace antenna::clipping
