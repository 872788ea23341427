#pragma once

#include <cstdint>
#include <limits>

namespace antenna {

using Tick = std::int32_t;

/// Given in creation order and never reused.
using AgentId = std::uint32_t;
inline constexpr AgentId nobody = std::numeric_limits<AgentId>::max();

/// From here on, ids are those that trackers give to targets that have no names.
inline constexpr AgentId firstTrack = AgentId{1} << 31U;

inline bool isTrack(AgentId id) {
    return id >= firstTrack && id != nobody;
}

/// Messages are numbered from 0 in the order in which they enter the bus.
using MessageId = std::int64_t;
inline constexpr MessageId noMessage = -1;

/// What an agent is. Models add kinds of their own after these two.
enum class Kind : std::uint8_t { Target, Follower };

/// A present agent's place in the table of bodies, and the number of its mailbox. It changes when agents
/// come or go; an id holds for ever.
using Slot = std::uint32_t;
inline constexpr Slot noSlot = nobody;

} // namespace antenna

/// Input past any of these is refused at once, by name.
namespace antenna::limits {

inline constexpr std::uint64_t scenarioBytes = 64ULL << 20;
inline constexpr int scenarioDepth = 64;
inline constexpr std::uint64_t trackFileBytes = 2ULL << 30;
inline constexpr int agents = 10'000'000;
inline constexpr int ticks = 1'000'000'000;
inline constexpr int messageDelay = 10'000;
inline constexpr double length = 1e9;

} // namespace antenna::limits
