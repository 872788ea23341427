#pragma once

#include "core/base/function_ref.hpp"
#include "core/strategy/situation.hpp"

namespace antenna {

class Bus;
class Neighbourhood;
class Outbox;
class PerceptionPass;
class Population;
class Sensor;
class Workers;
class WorldState;

/// What an agent will do at the end of this tick. It starts each tick as standing still.
struct Intent : Decision {
    /// `move` is then the place where the agent is put, whatever its speed and the obstacles.
    bool placed = false;
};

/// Calls its argument with an agent's situation.
using StandIn = FunctionRef<void(FunctionRef<void(Situation&)>)>;

/// The deciding phase of one tick, as populations see it. It gives each agent its Situation.
class Turn {
public:
    const WorldState& state;
    Workers& workers;
    Neighbourhood& neighbourhood;
    /// By slot. A population writes those of its own members only.
    std::span<Intent> intents;
    /// Where the world has one agent, whose situation comes from outside.
    std::optional<StandIn> standIn;
    /// In an order that does not depend on the threads.
    Measures measures;

    Turn(const WorldState& current, Workers& pool, Neighbourhood& near, std::span<Intent> wishes, Bus& bus,
         Sensor* sensors, const PerceptionPass& perception)
        : state(current), workers(pool), neighbourhood(near), intents(wishes), bus_(&bus), sensors_(sensors),
          perception_(&perception) {}

    /// What a follower takes its own body to be.
    const Body& selfOf(Slot slot) const;

    /// Calls visit(member, situation) for each member, on any thread. Only `Purpose::Strategy` reads mail.
    void forEachSituation(const Population& population, Purpose purpose,
                          FunctionRef<void(std::size_t, Situation&)> visit);

    /// The same for some members, in this order and on this thread.
    void forEachSituation(const Population& population, std::span<const std::size_t> members,
                          FunctionRef<void(std::size_t, Situation&)> visit);

private:
    void visitOne(Slot slot, Purpose purpose, Outbox& outbox, Sensor& sensor, Measures& reported,
                  const auto& visit);

    Bus* bus_;
    /// One for each thread.
    Sensor* sensors_;
    const PerceptionPass* perception_;
};

} // namespace antenna
