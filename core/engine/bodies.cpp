#include "core/engine/bodies.hpp"

#include <utility>

namespace antenna {
namespace {

/// Points close in the world are mostly close in this number (Morton's order), at every scale.
std::uint64_t curvePlace(const World& world, Vec2 point) {
    const double scale = 0xFFFFFFFF / std::max(world.size().x, world.size().y);
    const auto spread = [&](double place) {
        auto bits = static_cast<std::uint64_t>(std::clamp(place * scale, 0.0, double{0xFFFFFFFF}));
        bits = (bits | bits << 16U) & 0x0000FFFF0000FFFF;
        bits = (bits | bits << 8U) & 0x00FF00FF00FF00FF;
        bits = (bits | bits << 4U) & 0x0F0F0F0F0F0F0F0F;
        bits = (bits | bits << 2U) & 0x3333333333333333;
        return (bits | bits << 1U) & 0x5555555555555555;
    };
    const Vec2 offset = point - world.bounds().low;
    return spread(offset.x) | spread(offset.y) << 1U;
}

} // namespace

void Bodies::assign(std::vector<Body> rows) {
    release();
    rows_ = std::move(rows);
    for (Slot slot = 0; slot < rows_.size(); ++slot) {
        const AgentId id = rows_[slot].id;
        if (id >= slots_.size()) {
            slots_.resize(std::size_t{id} + 1, noSlot);
        }
        slots_[id] = slot;
    }
}

std::vector<Body> Bodies::release() {
    for (const Body& body : rows_) {
        slots_[body.id] = noSlot;
    }
    return std::exchange(rows_, {});
}

std::vector<const Body*> Bodies::inIdOrder() const {
    std::vector<const Body*> ordered(rows_.size());
    std::ranges::transform(rows_, ordered.begin(), [](const Body& body) { return &body; });
    std::ranges::sort(ordered, {}, &Body::id);
    return ordered;
}

void sortByPlace(Bodies& bodies, const World& world) {
    struct Key {
        std::uint64_t place;
        AgentId id;
        Slot slot;
    };
    std::vector<Body> rows = bodies.release();
    std::vector<Key> keys(rows.size());
    for (Slot slot = 0; slot < rows.size(); ++slot) {
        keys[slot] = {curvePlace(world, rows[slot].position), rows[slot].id, slot};
    }
    std::ranges::sort(keys, {}, [](const Key& key) { return std::pair(key.place, key.id); });

    // Follows the permutation's cycles, since a second table would be the run's peak of memory.
    for (Slot start = 0; start < rows.size(); ++start) {
        const Body first = rows[start];
        Slot slot = start;
        for (; keys[slot].slot != start; slot = std::exchange(keys[slot].slot, slot)) {
            rows[slot] = rows[keys[slot].slot];
        }
        rows[slot] = first;
        keys[slot].slot = slot;
    }
    bodies.assign(std::move(rows));
}

} // namespace antenna
