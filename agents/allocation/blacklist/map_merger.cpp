#include "agents/allocation/blacklist/map_merger.hpp"

#include <bit>
#include <utility>

namespace antenna {

MapMerger& MapMerger::startingFrom(MapEntries entries) {
    thread_local MapMerger merger;
    // An exception may have cut the last merge short.
    if (!std::exchange(merger.finished_, false)) {
        std::ranges::fill(merger.freshness_, 0);
    }
    merger.merged_.assign(entries.begin(), entries.end());
    for (std::uint32_t place = 0; const MapEntry& entry : entries) {
        if (entry.id >= merger.freshness_.size()) [[unlikely]] {
            merger.makeRoomFor(entry.id);
        }
        merger.freshness_[entry.id] = entry.stamp + 1;
        merger.places_[entry.id] = place++;
    }
    return merger;
}

void MapMerger::makeRoomFor(AgentId id) {
    freshness_.resize(std::size_t{id} + 1);
    places_.resize(freshness_.size());
}

/// Which entries of a long list are news is as good as random, so they are marked without a branch, and taken
/// after.
void MapMerger::learnMany(MapEntries entries) {
    constexpr std::size_t block = 64;
    for (std::size_t first = 0; first < entries.size(); first += block) {
        std::uint64_t news = 0;
        for (std::size_t i = std::min(entries.size(), first + block); i-- > first;) {
            news = 2 * news + (isNews(entries[i]) ? 1 : 0);
        }
        for (; news != 0; news &= news - 1) {
            take(entries[first + static_cast<std::size_t>(std::countr_zero(news))]);
        }
    }
}

void MapMerger::see(std::span<const Observation> observations, Tick tick) {
    for (const Observation& seen : observations) {
        take({seen.position, seen.id, tick, seen.kind == Kind::Target});
    }
}

MapEntries MapMerger::finish(Tick oldest, bool othersToo) {
    for (const MapEntry& entry : merged_) {
        freshness_[entry.id] = 0;
    }
    finished_ = true;
    std::erase_if(merged_, [&](const MapEntry& entry) {
        return entry.stamp < oldest || !(entry.isTarget || othersToo);
    });
    return merged_;
}

} // namespace antenna
