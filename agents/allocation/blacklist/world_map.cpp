#include "agents/allocation/blacklist/world_map.hpp"

#include "core/base/limits.hpp"

#include <bit>
#include <tuple>

namespace antenna {

static_assert(sizeof(MapEntry) == 24);

thread_local std::vector<WorldMap::Editor::Held> WorldMap::Editor::sharedIndex;
thread_local std::uint64_t WorldMap::Editor::editors = 0;

WorldMap::Editor::Editor(WorldMap& map) : entries_(&map.entries_), index_(sharedIndex) {
    constexpr unsigned stampBits = 30;
    static_assert(limits::ticks < 1 << stampBits);
    if (++editors >> (64 - stampBits) != 0) {
        std::ranges::fill(index_, Held{});
        editors = 1;
    }
    epoch_ = editors << stampBits;
    for (std::uint32_t place = 0; const MapEntry& entry : map.entries_) {
        held(entry.id) = {freshnessOf(entry), place++};
    }
}

void WorldMap::Editor::growIndex(AgentId id) {
    sharedIndex.resize(std::size_t{id} + 1);
    index_ = sharedIndex;
}

void WorldMap::Editor::take(const MapEntry& entry) {
    Held& known = held(entry.id);
    if (known.freshness < epoch_) {
        known.place = static_cast<std::uint32_t>(entries_->size());
        entries_->push_back(entry);
    } else {
        (*entries_)[known.place] = entry;
    }
    known.freshness = freshnessOf(entry);
}

void WorldMap::Editor::learn(std::span<const MapEntry> entries, bool othersToo) {
    // Which entries are news is as good as random, so they are marked without a branch and taken after.
    constexpr std::size_t block = 64;
    for (std::size_t first = 0; first < entries.size(); first += block) {
        std::uint64_t news = 0;
        for (std::size_t i = std::min(entries.size(), first + block); i-- > first;) {
            news = 2 * news + (freshnessOf(entries[i]) > held(entries[i].id).freshness ? 1 : 0);
        }
        for (; news != 0; news &= news - 1) {
            const MapEntry& entry = entries[first + static_cast<std::size_t>(std::countr_zero(news))];
            if (entry.isTarget || othersToo) {
                take(entry);
            }
        }
    }
}

void WorldMap::Editor::see(std::span<const Observation> observations, Tick tick) {
    for (const Observation& seen : observations) {
        take({seen.position, seen.id, tick, seen.kind == Kind::Target});
    }
}

void WorldMap::forgetBefore(Tick oldest) {
    std::erase_if(entries_, [&](const MapEntry& entry) { return entry.stamp < oldest; });
}

std::span<const MapEntry> WorldMap::newest(double most) const {
    if (most >= static_cast<double>(entries_.size())) {
        return entries_;
    }
    thread_local std::vector<MapEntry> kept;
    kept.resize(static_cast<std::size_t>(std::max(most, 0.0)));
    const auto rank = [](const MapEntry& entry) {
        return std::tuple(-entry.stamp, !entry.isTarget, entry.id);
    };
    std::ranges::partial_sort_copy(entries_, kept, {}, rank, rank);
    return kept;
}

const MapEntry* WorldMap::find(AgentId id) const {
    const auto found = std::ranges::find(entries_, id, &MapEntry::id);
    return found == entries_.end() ? nullptr : &*found;
}

} // namespace antenna
