
#include "core/space/polygon.hpp"

// Boost 1.74 includes headers that it has itself deprecated, and counts past the ends of its enums.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"
#endif
#define BOOST_ALLOW_DEPRECATED_HEADERS
// Else it first rounds the corners to a coarse lattice, on which thin walls cross themselves.
#define BOOST_GEOMETRY_NO_ROBUSTNESS
#include <boost/geometry/algorithms/is_valid.hpp>
#include <boost/geometry/geometries/point_xy.hpp>
#include <boost/geometry/geometries/polygon.hpp>
#include <boost/geometry/strategies/strategies.hpp>

namespace antenna {

std::string_view polygonFault(const std::vector<std::vector<Vec2>>& rings) {
    namespace bg = boost::geometry;
    if (rings.empty() || std::ranges::any_of(rings, [](const auto& ring) { return ring.size() < 3; })) {
        return "needs at least 3 different corners";
    }
    // Boost's tolerances suit lengths of about 1.
    const Box box = boundsOf(rings[0]);
    const int exponent = 10 - std::ilogb(std::max(box.size().x, box.size().y));
    bg::model::polygon<bg::model::d2::point_xy<double>, false, false> polygon;
    for (const std::vector<Vec2>& ring : rings) {
        auto& copy = &ring == &rings.front() ? polygon.outer() : polygon.inners().emplace_back();
        for (const Vec2 corner : ring) {
            copy.emplace_back(std::ldexp(corner.x - box.low.x, exponent),
                              std::ldexp(corner.y - box.low.y, exponent));
        }
    }
    bg::validity_failure_type failure = bg::no_failure;
    bg::is_valid(polygon, failure);
    switch (failure) {
    case bg::no_failure:
    case bg::failure_disconnected_interior:
        return "";
    case bg::failure_interior_rings_outside:
        return "has a hole that lies outside it";
    case bg::failure_nested_interior_rings:
        return "has a hole within a hole";
    case bg::failure_spikes:
        return "doubles back along its own outline";
    default:
        return "crosses itself";
    }
}

} // namespace antenna
