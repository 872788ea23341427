#pragma once

#include "core/strategy/behaviour.hpp"

// The strategies of targets, and then those of followers.
namespace antenna {

Behaviour blacklistTarget();
Behaviour silentTarget();

Behaviour blacklistFollower();
Behaviour greedy();

} // namespace antenna

namespace antenna::baselines {

Behaviour aCmommt();
Behaviour auction();
Behaviour linPro();

} // namespace antenna::baselines

namespace antenna::relay {

Behaviour protocol();
Behaviour central();

} // namespace antenna::relay
