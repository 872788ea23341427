#pragma once

#include "core/engine/frame.hpp"
#include "core/engine/situation.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna {

struct Member {
    AgentId id = nobody;
    Slot slot = noSlot;
    /// Which of the population's rows of settings its group has.
    std::uint32_t row = 0;
};

/// All agents of one behaviour. An agent may be in several: a target is in one for its motion and
/// one for its strategy. The engine keeps the list of members; a population keeps its own state in
/// arrays beside that list. The hooks are in the order in which they are called.
class Population {
public:
    virtual ~Population() = default;

    /// A group joins with these settings (see setRow), or a `set` event changed them.
    virtual void configure(std::size_t row, const Json& settings) = 0;
    /// An agent enters, as the last member. Its body may still be changed.
    virtual void admit(std::size_t /*row*/, Body& /*body*/, Entrance& /*entrance*/) {}
    /// Members left or changed places: pass `order` to reorder() for each array of state.
    virtual void rearrange(std::span<const std::uint32_t> /*order*/) {}

    /// After the tick's events, on one thread. Agents that it adds or removes do so on this tick.
    virtual void prepare(WorldState& /*state*/) {}
    /// Reads the tick's start and writes its members' intents. It may use the workers.
    virtual void decide(Turn& /*turn*/) {}
    /// After all have decided, on one thread: settles conflicts in id order, and sets gauges.
    /// Agents that it adds or removes do so on the next tick.
    virtual void resolve(WorldState& /*state*/) {}

    virtual void describe(const WorldState& /*state*/, Scenery& /*scenery*/) const {}
    virtual void account(std::size_t /*member*/, const WorldState& /*state*/, Account& /*account*/) const {}
    /// Adds metrics, and any further keys of the run's result. An object of plain values, or a list of such
    /// objects, is also shown in the readable report.
    virtual void report(const WorldState& /*state*/, std::vector<Metric>& /*metrics*/,
                        Json& /*result*/) const {}

    /// In an order that depends on nothing but the members themselves.
    std::span<const Member> members() const { return members_; }
    /// Their places in members(), by rising id.
    std::vector<std::size_t> placesById() const;

private:
    friend class WorldState;
    std::vector<Member> members_;
    std::uint32_t rows_ = 0;
};

/// Finds or makes the run's population of a behaviour.
Population& populationOf(const Behaviour& behaviour, WorldState& state);

} // namespace antenna
