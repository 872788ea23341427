#pragma once

#include "core/base/memory.hpp"
#include "core/engine/placement.hpp"
#include "core/engine/population.hpp"

#include <typeinfo>
#include <utility>

namespace antenna {

class PerceptionPass;

/// Who is in the world, and the one way to change that. Arrivals and departures are queued, and take
/// effect when the engine commits them between phases.
class WorldState {
public:
    WorldState(World world, std::uint64_t seed, Tick warmup, MemoryLimit memory);

    Tick tick() const { return frame_.tick; }
    std::uint64_t seed() const { return seed_; }
    const World& world() const { return world_; }
    /// The same, with ways that allow for its radius.
    const World& worldOf(const Body& body) const {
        const double radius = groupOf(body).abilities.radius;
        return radius > 0 ? discWorlds_.at(radius) : world_;
    }
    const RunInfo& info() const { return *info_; }
    const Bodies& bodies() const { return frame_.bodies; }
    const Group& groupOf(const Body& body) const { return info_->groups[body.group]; }
    const MemoryLimit& memory() const { return memory_; }
    Random random(Purpose purpose, const Body& body) const {
        return {seed_, purpose, body.kind, body.number, tick()};
    }
    Telling tellingOf(Slot slot) const;

    /// The run's one population with this key, made when first asked for. They step in that order.
    Population& population(std::string_view key, const std::function<std::unique_ptr<Population>()>& make);
    /// Null if there is none.
    Population* findPopulation(std::string_view key) const;
    template <class Type>
    Type& population() {
        return static_cast<Type&>(population(typeid(Type).name(), [] { return std::make_unique<Type>(); }));
    }

    /// The kind of this name, added if it is new.
    Kind kind(std::string_view name);
    GroupId addGroup(Group group);
    Group& editGroup(GroupId group);
    /// Makes the group's agents members of a population, or changes their settings there. Call it
    /// before they enter. Returns the group's row.
    std::size_t assign(GroupId group, Population& population, const Json& settings);

    /// Creates one agent, with the next number after its group's stem.
    AgentId spawn(GroupId group, Vec2 position, Vec2 heading = {1, 0});
    Names& editNames() { return editInfo().names; }
    /// Makes room for so many more, or throws OutOfMemory.
    void expect(std::size_t arrivals);
    /// Makes the body of an agent that has just been named, who is absent until passed to enter().
    Body create(GroupId group, AgentId id);
    /// Does nothing for an agent that has been removed.
    void enter(const Body& body, bool placed = true);
    /// The agent is absent until it enters again, with a fresh mind.
    void leave(AgentId id);
    /// The agent leaves for good.
    void remove(AgentId id);
    void setCharge(Slot slot, float charge) { frame_.bodies[slot].charge = charge; }
    void setActive(Slot slot, bool active) { frame_.bodies[slot].active = active; }
    /// Whoever is inside it, or would enter there later, goes to the nearest open point.
    void addObstacle(const Obstacle& obstacle);

    /// The place of the gauge with this name, added if it is new.
    std::size_t gauge(const Gauge& gauge);
    void setReading(std::size_t gauge, double value) { frame_.readings[gauge] = value; }

private:
    friend class Simulation;

    struct Assignment {
        Population* population;
        std::uint32_t row;
    };

    RunInfo& editInfo();
    /// Applies the queued departures and arrivals. Returns whether there were any.
    bool commit();
    void commitDepartures();
    void commitArrivals();
    /// Moves an agent that is in an obstacle, or too near one, to the nearest open point. Returns whether it
    /// did.
    bool leaveObstacles(Body& body) const;
    /// Now and then, sorts a large table so that neighbours lie together. Returns whether it did.
    bool gatherNeighbours();
    void refreshMembers(Population& population, bool sort);

    /// The simulation's.
    const PerceptionPass* perception_ = nullptr;
    World world_;
    /// By radius.
    std::map<double, World> discWorlds_;
    std::uint64_t seed_;
    MemoryLimit memory_;
    std::shared_ptr<RunInfo> info_;
    Frame frame_;
    std::vector<std::pair<std::string, std::unique_ptr<Population>>> populations_;
    std::vector<std::vector<Assignment>> assignments_;
    std::vector<std::uint32_t> createdOfKind_;
    std::vector<Body> arrivals_;
    std::vector<bool> arrivalsPlaced_;
    std::vector<AgentId> departures_;
    std::vector<bool> removed_;
    bool obstacleAdded_ = false;
    /// If given, no other agent enters.
    std::optional<AgentId> alone_;
};

} // namespace antenna
