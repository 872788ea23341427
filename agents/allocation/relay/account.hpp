#pragma once

#include "agents/allocation/relay/picture.hpp"
#include "core/engine/team.hpp"

namespace antenna::relay {

/// Gives the route, the forecasts, and a reason for each target in the picture.
void giveAccount(const Plan& own, const Picture& picture, const Telling& telling, Account& account);

} // namespace antenna::relay
