#pragma once

#include "core/base/types.hpp"
#include "core/space/grid.hpp"
#include "core/strategy/behaviour.hpp"

#include <array>
#include <limits>

namespace antenna {

/// reorder(), which first shows `farewell` each item that it is about to drop.
template <class Item, class Farewell>
void reorder(std::vector<Item>& items, std::span<const std::uint32_t> order, const Farewell& farewell) {
    if (order.size() < items.size()) {
        std::vector<bool> stays(items.size());
        for (const std::uint32_t index : order) {
            stays[index] = true;
        }
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (!stays[index]) {
                farewell(items[index]);
            }
        }
    }
    reorder(items, order);
}

inline double valueAt(Interval interval, double share) {
    return interval.low + share * (interval.high - interval.low);
}

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Calls visit(item, offset, squaredDistance) for each point within `radius`, in the grid's order.
template <class Visit>
void forEachWithin(const Grid& grid, const World& world, Vec2 centre, double radius, const Visit& visit) {
    grid.forEachRun(centre, radius, [&](std::uint32_t begin, std::uint32_t end) {
        for (std::uint32_t i = begin; i < end; ++i) {
            const Vec2 offset = world.offset(centre, {grid.xs()[i], grid.ys()[i]});
            if (const double squared = squaredLength(offset); squared <= radius * radius) {
                visit(grid.items()[i], offset, squared);
            }
        }
    });
}

/// A candidate for the nearest agent. The lower id wins a tie, so the order of a search never shows.
struct Nearby {
    double squaredDistance = unbounded;
    AgentId id = nobody;
    Vec2 offset;

    bool found() const { return id != nobody; }
    bool within(double radius) const { return squaredDistance <= radius * radius; }
    friend bool operator<(const Nearby& a, const Nearby& b) {
        return a.squaredDistance < b.squaredDistance ||
               (a.squaredDistance == b.squaredDistance && a.id < b.id);
    }
};

/// The median of a few evenly spread values out of `count`: enough to size a grid's cells by.
template <class ValueOf>
double typicalOf(std::size_t count, const ValueOf& valueOf) {
    std::array<double, 5> sample{};
    for (std::size_t i = 0; i < sample.size(); ++i) {
        sample[i] = valueOf((2 * i + 1) * count / (2 * sample.size()));
    }
    std::ranges::sort(sample);
    return sample[sample.size() / 2];
}

} // namespace antenna
