#pragma once

#include "core/strategy/account.hpp"

namespace antenna {

struct Body;
struct Intent;
class Bus;
class Links;
class Sensor;
class WorldState;

/// Adds to an agent's account what its radio and its sensor are doing, where they are not ideal, and the way
/// that it is taking or what holds it up.
void addEngineAccount(Account& account, const Body& body, const Intent& intent, const WorldState& state,
                      const Bus& bus, const Links& links, Sensor& sensor);

} // namespace antenna
