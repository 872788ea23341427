#include "core/maps/smoothing.hpp"

#include "core/space/polygon.hpp"

#include <bit>

namespace antenna::maps {
namespace {

/// Whether the line from the first corner to the last has all the others just inside it.
bool canBridge(std::span<const Vec2> corners) {
    const Vec2 line = corners.back() - corners.front();
    return line != Vec2{} && std::ranges::all_of(corners, [&](Vec2 corner) {
               const Vec2 offset = corner - corners.front();
               const double depth = cross(line, offset);
               return depth >= 0 && depth * depth <= squaredLength(line) && dot(line, offset) >= 0 &&
                      dot(line, offset) <= squaredLength(line);
           });
}

std::vector<Vec2> bridged(std::vector<Vec2> ring) {
    constexpr std::size_t longestBridge = 64;
    ring.push_back(ring.front());
    std::vector<Vec2> kept;
    for (std::span<const Vec2> rest = ring; rest.size() > 1;) {
        std::size_t corners = std::min(rest.size(), longestBridge);
        while (corners > 2 && !canBridge(rest.first(corners))) {
            --corners;
        }
        kept.push_back(rest.front());
        rest = rest.subspan(corners - 1);
    }
    return kept;
}

} // namespace

clipping::Polygons smoothed(clipping::Polygons polygons, Vec2 size) {
    for (Rings& rings : polygons) {
        rings = tidied(std::move(rings));
        std::ranges::transform(rings, rings.begin(), bridged);
        std::erase_if(rings, [](const std::vector<Vec2>& ring) { return ring.size() < 3; });
    }
    // Bridges may cross other outlines. In a box whose side is a power of two, the union keeps cells' corners
    // exact.
    const auto side =
        static_cast<double>(std::bit_ceil(static_cast<std::uint64_t>(std::max(size.x, size.y))));
    return clipping::inflated(polygons, 0, {{0, 0}, {side, side}});
}

} // namespace antenna::maps
