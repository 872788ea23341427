#include "agents/allocation/blacklist/map_merger.hpp"

#include <utility>

namespace antenna {

MapMerger& MapMerger::startingFrom(MapEntries entries) {
    thread_local MapMerger merger;
    // An exception may have cut the last merge short.
    for (; merger.agents_ > 0; --merger.agents_) {
        merger.best_[merger.met_[merger.agents_ - 1]] = 0;
    }
    merger.offers_ = 0;
    merger.learn(entries);
    return merger;
}

void MapMerger::learn(MapEntries entries) {
    if (offers_ + entries.size() > offered_.size()) [[unlikely]] {
        offered_.resize(2 * (offers_ + entries.size()));
        met_.resize(offered_.size());
    }
    std::span<std::uint64_t> best = best_;
    const MapEntry** const offered = offered_.data();
    AgentId* const met = met_.data();
    std::size_t offers = offers_;
    std::size_t agents = agents_;
    for (const MapEntry& entry : entries) {
        const AgentId id = entry.id;
        if (id >= best.size()) [[unlikely]] {
            agents_ = agents;
            best_.resize(std::size_t{id} + 1);
            best = best_;
        }
        const std::uint64_t rank =
            static_cast<std::uint64_t>(entry.stamp) << 32U | ~static_cast<std::uint32_t>(offers);
        const std::uint64_t before = best[id];
        best[id] = std::max(before, rank);
        offered[offers++] = &entry;
        met[agents] = id;
        agents += before == 0 ? 1 : 0;
    }
    offers_ = offers;
    agents_ = agents;
}

void MapMerger::see(std::span<const Observation> observations, Tick tick, const Body* self) {
    seen_.clear();
    if (self != nullptr) {
        seen_.push_back({self->position, self->id, tick});
    }
    for (const Observation& seen : observations) {
        seen_.push_back({seen.position, seen.id, tick, seen.kind == Kind::Target});
    }
    learn(seen_);
}

MapEntries MapMerger::finish(Tick oldest, bool othersToo) {
    if (merged_.size() < agents_) {
        merged_.resize(2 * agents_);
    }
    MapEntry* next = merged_.data();
    for (const AgentId id : std::span(met_).first(std::exchange(agents_, 0))) {
        const MapEntry& entry = *offered_[~static_cast<std::uint32_t>(std::exchange(best_[id], 0))];
        *next = entry;
        next += static_cast<int>(entry.stamp >= oldest) & static_cast<int>(entry.isTarget || othersToo);
    }
    return {merged_.data(), next};
}

} // namespace antenna
