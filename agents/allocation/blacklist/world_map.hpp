#pragma once

#include "core/engine/situation.hpp"

#include <vector>

namespace antenna {

/// Where an agent was seen, and when. It takes 24 bytes, in memory as on the air.
struct MapEntry {
    Vec2 position;
    AgentId id = nobody;
    Tick stamp : 31 = 0;
    bool isTarget : 1 = false;
};

using MapEntries = std::span<const MapEntry>;

/// The newest known observation of each agent, in no particular order. An agent draws up its next map with a
/// MapMerger on every tick, and then calls one of the two functions that replace this one.
class WorldMap {
public:
    MapEntries entries() const { return told_.empty() ? kept_ : told_; }
    /// Null if the agent is not on the map.
    const MapEntry* find(AgentId id) const;

    void replace(MapEntries entries);
    /// Also broadcasts the entries, or as many of the newest as a message can hold.
    void replaceAndTell(MapEntries entries, const MessageType& type, Radio& radio);

private:
    /// A map that was told in whole is read from the bus's copy, which spares a third of a crowd's memory.
    MapEntries told_;
    std::vector<MapEntry> kept_;
};

} // namespace antenna
