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

/// The newest known observation of each agent, in no particular order.
class WorldMap {
public:
    /// Adds entries in constant time each. A thread may have only one editor at a time.
    class Editor {
    public:
        explicit Editor(WorldMap& map);

        /// Puts an entry in place of any that is held.
        void take(const MapEntry& entry);
        /// Takes each entry that is newer than the one held, and is of a target or else wanted too.
        void learn(std::span<const MapEntry> entries, bool othersToo);
        void see(std::span<const Observation> observations, Tick tick);

    private:
        /// Where the map holds an agent. The thread's editors all share one list of these, by agent
        /// id. Each editor's freshness starts above that of all before it, so the list never needs clearing.
        struct Held {
            std::uint64_t freshness = 0;
            std::uint32_t place = 0;
        };

        static thread_local std::vector<Held> sharedIndex;
        static thread_local std::uint64_t editors;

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

        std::vector<MapEntry>* entries_;
        std::span<Held> index_;
        std::uint64_t epoch_;
    };

    void forgetBefore(Tick oldest);

    std::span<const MapEntry> entries() const { return entries_; }
    /// At most so many entries. They hold until this thread asks again.
    std::span<const MapEntry> newest(double most) const;
    /// Null if the agent is not on the map.
    const MapEntry* find(AgentId id) const;

private:
    std::vector<MapEntry> entries_;
};

} // namespace antenna
