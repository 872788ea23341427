#include "core/import/maps/cells.hpp"

#include "core/base/text.hpp"
#include "core/import/maps/formats.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"

#include <fmt/core.h>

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

/// Fills in the steps and notches, up to one cell deep, of outlines in cells. Obstacles only ever grow.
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

/// Each run of blocked squares in a row, joined with those just like it above. There are fewer than corners.
std::vector<Box> blocksOf(const Cells& cells) {
    std::vector<Box> blocks;
    // By column, the last block that began there.
    std::vector<std::uint32_t> latest(cells.columns);
    for (std::size_t row = 0; row < cells.rows; ++row) {
        const auto top = static_cast<double>(cells.rows - row);
        for (std::size_t column = 0; column < cells.columns; ++column) {
            const std::size_t first = column;
            while (column < cells.columns && cells.blocked[row * cells.columns + column]) {
                ++column;
            }
            if (column == first) {
                continue;
            }
            const Box run{{static_cast<double>(first), top - 1}, {static_cast<double>(column), top}};
            Box* above = blocks.empty() ? nullptr : &blocks[latest[first]];
            if (above != nullptr && above->low == Vec2{run.low.x, top} && above->high.x == run.high.x) {
                above->low = run.low;
            } else {
                latest[first] = static_cast<std::uint32_t>(blocks.size());
                blocks.push_back(run);
                requireFewCorners(blocks.size());
            }
        }
    }
    return blocks;
}

} // namespace

Cells::Cells(std::uint64_t width, std::uint64_t height) : columns(width), rows(height) {
    if (width == 0 || height == 0) {
        throw InputError(fmt::format("it is {} x {}, and so has no area", width, height));
    }
    if (width > limits::mapCells / height) {
        throw InputError(fmt::format("it is {} x {}, past the limit of {} cells; crop it or make them larger",
                                     withCommas(width), withCommas(height), withCommas(limits::mapCells)));
    }
    blocked.resize(columns * rows);
}

RawMap mapOfCells(const Cells& cells, Vec2 origin, double side, Steps steps, double yaw) {
    const Vec2 size{static_cast<double>(cells.columns), static_cast<double>(cells.rows)};
    RawMap map{.polygons = outlinesOf(blocksOf(cells)), .edges = cornersOf({{}, size})};
    std::uint64_t corners = 0;
    for (const Rings& rings : map.polygons) {
        for (const std::vector<Vec2>& ring : rings) {
            corners += ring.size();
        }
    }
    requireFewCorners(corners);
    // Every corner slows the search for ways, and a scanned wall's are noise.
    constexpr std::uint64_t manyCorners = 4000;
    if (steps == Steps::SmoothIfMany && corners > manyCorners) {
        map.polygons = smoothed(std::move(map.polygons), size);
    }
    const auto place = [&](std::vector<Vec2>& ring) {
        std::ranges::for_each(ring, [&](Vec2& corner) { corner = origin + rotated(corner * side, yaw); });
    };
    place(map.edges);
    for (Rings& rings : map.polygons) {
        std::ranges::for_each(rings, place);
    }
    return map;
}

} // namespace antenna::maps
