#pragma once

#include "core/strategy/wire.hpp"

#include <bit>

namespace antenna {

/// Where an agent was seen, and when. These are also its 24 bytes on the air, so a map needs no encoding.
struct MapEntry {
    Vec2 position;
    AgentId id = nobody;
    Tick stamp : 31 = 0;
    bool isTarget : 1 = false;

    /// Whether a sound sender could have told this on that tick.
    bool isSound(Tick sent) const {
        return id < wire::addressable && stamp >= 0 && stamp <= sent &&
               std::abs(position.x) + std::abs(position.y) <= wire::farthest;
    }
};
static_assert(sizeof(MapEntry) == 24 && std::endian::native == std::endian::little);

using MapEntries = std::span<const MapEntry>;

} // namespace antenna

namespace antenna::blacklist {

/// A follower's world map, broadcast to followers.
extern const MessageType tell;
/// From a follower to the target that it has chosen.
extern const MessageType following;
/// From a target to a follower for whom it has no place.
extern const MessageType doNotFollow;

/// Those of a `tell`; none if it is not a whole number of them. Use only the sound ones.
inline MapEntries entriesOf(const Message& message) {
    return message.payload.size() % sizeof(MapEntry) == 0 ? itemsOf<MapEntry>(message.payload) : MapEntries();
}

} // namespace antenna::blacklist
