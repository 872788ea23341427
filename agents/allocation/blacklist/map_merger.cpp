#include "agents/allocation/blacklist/map_merger.hpp"

#include "core/base/limits.hpp"

#include <bit>

namespace antenna {

MapMerger::MapMerger(MapEntries entries) {
    constexpr unsigned stampBits = 30;
    static_assert(limits::ticks < 1 << stampBits);
    thread_local struct {
        std::vector<MapEntry> merged;
        std::vector<Held> index;
        std::uint64_t mergers = 0;
    } shared;
    if (++shared.mergers >> (64 - stampBits) != 0) {
        shared.index.clear();
        shared.mergers = 1;
    }
    merged_ = &shared.merged;
    sharedIndex_ = &shared.index;
    index_ = shared.index;
    epoch_ = shared.mergers << stampBits;
    merged_->assign(entries.begin(), entries.end());
    for (std::uint32_t place = 0; const MapEntry& entry : entries) {
        held(entry.id) = {freshnessOf(entry), place++};
    }
}

void MapMerger::growIndex(AgentId id) {
    sharedIndex_->resize(std::size_t{id} + 1);
    index_ = *sharedIndex_;
}

/// Which entries of a long list are news is as good as random, so they are marked without a branch, and taken
/// after.
[[gnu::flatten]] void MapMerger::learnMany(MapEntries entries) {
    constexpr std::size_t block = 64;
    for (; !entries.empty(); entries = entries.subspan(std::min(entries.size(), block))) {
        std::uint64_t news = 0;
        const std::span<const Held> index = index_;
#pragma GCC unroll 4
        for (std::size_t i = std::min(entries.size(), block); i-- > 0;) {
            const MapEntry& entry = entries[i];
            const std::uint64_t known = entry.id < index.size() ? index[entry.id].freshness : 0;
            news = 2 * news + (freshnessOf(entry) > known ? 1 : 0);
        }
        for (; news != 0; news &= news - 1) {
            take(entries[static_cast<std::size_t>(std::countr_zero(news))]);
        }
    }
}

void MapMerger::see(std::span<const Observation> observations, Tick tick) {
    for (const Observation& seen : observations) {
        take({seen.position, seen.id, tick, seen.kind == Kind::Target});
    }
}

MapEntries MapMerger::finish(Tick oldest, bool othersToo) {
    std::erase_if(*merged_, [&](const MapEntry& entry) {
        return entry.stamp < oldest || !(entry.isTarget || othersToo);
    });
    return *merged_;
}

} // namespace antenna
