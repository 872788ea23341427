#pragma once

#include "agents/allocation/blacklist/messages.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna {

/// The newest known observation of each agent, in no particular order. An agent draws up its next map with a
/// MapMerger on every tick, and then calls one of the two functions that replace this one.
class WorldMap {
public:
    MapEntries entries() const { return told_.empty() ? kept_ : told_; }
    /// Null if the agent is not on the map.
    const MapEntry* find(AgentId id) const;

    void replace(MapEntries entries);
    /// Also broadcasts the entries, or as many of the newest as a message can hold.
    void replaceAndTell(MapEntries entries, Radio& radio);
    void giveAccount(const Telling& telling, Account& account) const;

private:
    /// Where the radio keeps a copy of the whole map, that serves, and spares a third of a crowd's memory.
    MapEntries told_;
    std::vector<MapEntry> kept_;
};

/// Finds each agent's newest entry in several lists, and of equally new ones the first, in constant time
/// each. A thread may have only one at a time.
class MapMerger {
public:
    explicit MapMerger(MapEntries entries);

    /// Puts an entry in place of any that is held.
    void take(const MapEntry& entry);
    void see(std::span<const Observation> observations, Tick tick);
    /// Takes each entry of each `tell` that is newer than the one held. Returns how many tells there were.
    std::size_t learn(Inbox inbox);
    /// The entries from `oldest` on that are of targets, or else wanted too. They hold until the next merger.
    MapEntries finish(Tick oldest, bool othersToo);

private:
    struct Table;

    Table& table_;
};

} // namespace antenna
