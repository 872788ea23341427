#pragma once

#include "core/engine/sensor.hpp"
#include "core/network/bus.hpp"

namespace antenna {

/// Adds to an agent's account what its radio and its sensor are doing, where they are not ideal.
void addEquipment(Account& account, const Body& body, const WorldState& state, const Bus& bus,
                  const Links& links, Sensor& sensor);

} // namespace antenna
