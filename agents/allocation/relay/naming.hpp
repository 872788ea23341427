#pragma once

#include "agents/allocation/relay/picture.hpp"

namespace antenna::relay {

/// The target that a follower should name, of those that it sees. It works out who sees what and takes
/// its own part of one matching, so team-mates who know the same agree without a word.
AgentId chooseName(const Plan& own, const Picture& picture, const SensorModel& sensor, double commRadius,
                   const World& world);

} // namespace antenna::relay
