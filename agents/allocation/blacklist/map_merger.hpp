#pragma once

#include "agents/allocation/blacklist/world_map.hpp"

namespace antenna {

/// Finds each agent's newest entry in several lists, and of equally new ones the first, in constant time
/// each.
class MapMerger {
public:
    /// This thread's merger, holding only these entries.
    static MapMerger& startingFrom(MapEntries entries);

    /// Puts an entry in place of any that is held.
    void take(const MapEntry& entry) {
        if (entry.id >= freshness_.size()) [[unlikely]] {
            makeRoomFor(entry.id);
        }
        if (freshness_[entry.id] == 0) {
            places_[entry.id] = static_cast<std::uint32_t>(merged_.size());
            merged_.push_back(entry);
        } else {
            merged_[places_[entry.id]] = entry;
        }
        freshness_[entry.id] = entry.stamp + 1;
    }
    /// Takes each entry that is newer than the one held.
    void learn(MapEntries entries) {
        if (entries.size() > 8) {
            learnMany(entries);
            return;
        }
        for (const MapEntry& entry : entries) {
            if (isNews(entry)) [[unlikely]] {
                take(entry);
            }
        }
    }
    void see(std::span<const Observation> observations, Tick tick);
    /// The entries from `oldest` on that are of targets, or else wanted too. They hold until the next start.
    MapEntries finish(Tick oldest, bool othersToo);

private:
    bool isNews(const MapEntry& entry) const {
        return entry.id >= freshness_.size() || entry.stamp >= freshness_[entry.id];
    }
    void learnMany(MapEntries entries);
    void makeRoomFor(AgentId id);

    /// By agent id: 0 if it has no entry, and else that entry's stamp + 1, and its place.
    std::vector<Tick> freshness_;
    std::vector<std::uint32_t> places_;
    std::vector<MapEntry> merged_;
    bool finished_ = true;
};

} // namespace antenna
