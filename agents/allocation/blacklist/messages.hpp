#pragma once

#include "core/network/message.hpp"

namespace antenna::blacklist {

/// A follower's world map, broadcast to followers. Its payload is a list of MapEntry.
extern const MessageType tell;
/// From a follower to the target that it has chosen.
extern const MessageType following;
/// From a target to a follower for whom it has no place.
extern const MessageType doNotFollow;

} // namespace antenna::blacklist
