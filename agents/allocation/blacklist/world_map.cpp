#include "agents/allocation/blacklist/world_map.hpp"

#include <tuple>

namespace antenna {

static_assert(sizeof(MapEntry) == 24);

const MapEntry* WorldMap::find(AgentId id) const {
    const MapEntries all = entries();
    const auto found = std::ranges::find(all, id, &MapEntry::id);
    return found == all.end() ? nullptr : &*found;
}

void WorldMap::replace(MapEntries entries) {
    kept_.assign(entries.begin(), entries.end());
    told_ = {};
}

void WorldMap::replaceAndTell(MapEntries entries, const MessageType& type, Radio& radio) {
    const double room = std::max(radio.depth() - Message::headerBytes, 0.0);
    if (static_cast<double>(entries.size_bytes()) <= room) {
        kept_.clear();
        told_ = itemsOf<MapEntry>(radio.broadcast(type, Kind::Follower, std::as_bytes(entries)));
        return;
    }
    replace(entries);
    thread_local std::vector<MapEntry> newest;
    newest.resize(static_cast<std::size_t>(room) / sizeof(MapEntry));
    const auto rank = [](const MapEntry& entry) {
        return std::tuple(-entry.stamp, !entry.isTarget, entry.id);
    };
    std::ranges::partial_sort_copy(entries, newest, {}, rank, rank);
    radio.broadcast(type, Kind::Follower, std::as_bytes(std::span(newest)));
}

} // namespace antenna
