#pragma once

#include "agents/allocation/blacklist/world_map.hpp"

namespace antenna {

/// Finds each agent's newest entry in several lists, and of equally new ones the first. Which entries are
/// news is as good as random, so it takes no branch on that.
class MapMerger {
public:
    /// This thread's merger, holding only these entries.
    static MapMerger& startingFrom(MapEntries entries);

    /// The entries must stay where they are until finish().
    void learn(MapEntries entries);
    /// Call it at most once. `self`, if given, is seen too.
    void see(std::span<const Observation> observations, Tick tick, const Body* self = nullptr);
    /// The entries from `oldest` on that are of targets, or else wanted too. They hold until the next
    /// finish().
    MapEntries finish(Tick oldest, bool othersToo);

private:
    /// By agent id: the stamp of its best entry, above the inverse of that entry's place in `offered_`. 0 for
    /// none.
    std::vector<std::uint64_t> best_;
    std::vector<const MapEntry*> offered_;
    std::size_t offers_ = 0;
    /// Those that have an entry, in the order met.
    std::vector<AgentId> met_;
    std::size_t agents_ = 0;
    std::vector<MapEntry> seen_;
    std::vector<MapEntry> merged_;
};

} // namespace antenna
