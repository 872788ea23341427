#pragma once

#include "agents/allocation/blacklist/world_map.hpp"

namespace antenna {

/// Finds each agent's newest entry in several lists, and of equally new ones the first, in constant time
/// each. A thread may have only one at a time.
class MapMerger {
public:
    explicit MapMerger(MapEntries entries);

    /// Puts an entry in place of any that is held.
    void take(const MapEntry& entry) {
        Held& known = held(entry.id);
        if (known.freshness < epoch_) {
            known.place = static_cast<std::uint32_t>(merged_->size());
            merged_->push_back(entry);
        } else {
            (*merged_)[known.place] = entry;
        }
        known.freshness = freshnessOf(entry);
    }
    /// Takes each entry that is newer than the one held.
    void learn(MapEntries entries) {
        if (entries.size() > 8) {
            learnMany(entries);
            return;
        }
        for (const MapEntry& entry : entries) {
            if (freshnessOf(entry) > held(entry.id).freshness) [[unlikely]] {
                take(entry);
            }
        }
    }
    void see(std::span<const Observation> observations, Tick tick);
    /// The entries from `oldest` on that are of targets, or else wanted too. They hold until the next merger.
    MapEntries finish(Tick oldest, bool othersToo);

private:
    /// Where the map holds an agent. A thread's mergers share one list of these, by agent id. Each merger's
    /// freshness starts above that of all before it, so the list never needs clearing.
    struct Held {
        std::uint64_t freshness = 0;
        std::uint32_t place = 0;
    };

    std::uint64_t freshnessOf(const MapEntry& entry) const {
        return epoch_ + static_cast<std::uint64_t>(entry.stamp);
    }
    Held& held(AgentId id) {
        if (id >= index_.size()) [[unlikely]] {
            growIndex(id);
        }
        return index_[id];
    }
    void growIndex(AgentId id);
    void learnMany(MapEntries entries);

    std::vector<MapEntry>* merged_;
    std::vector<Held>* sharedIndex_;
    std::span<Held> index_;
    std::uint64_t epoch_;
};

} // namespace antenna
