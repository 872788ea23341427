#pragma once

#include "core/engine/simulation.hpp"
#include "core/scenario/scenario.hpp"
#include "core/scenario/section.hpp"

#include <map>

namespace antenna {

/// Builds a scenario's groups in a simulation, and applies its events as their ticks come.
class EventPlayer {
public:
    EventPlayer(Scenario scenario, Simulation& simulation);

    const Scenario& scenario() const { return scenario_; }
    /// Applies those that are due by this tick.
    void apply(Tick tick);
    /// Adds an event after the others of a tick yet to come. A bad one throws InputError and changes nothing.
    void add(Tick tick, Json event);

private:
    struct BuiltGroup {
        Section::Retune retune;
        /// Shares in the scenario that it came from, until an event changes it.
        std::shared_ptr<const Json> keys;
    };

    void setNetwork() {
        simulation_->setNetwork(NetworkSettings::from(*network_, scenario_.settings().secondsPerTick()));
    }
    void build(const Json& sections);
    void remove(const std::string& name, Tick tick);
    void set(const std::string& path, const Json& value);

    Scenario scenario_;
    Simulation* simulation_;
    std::size_t nextEvent_ = 0;
    std::shared_ptr<Json> network_;
    std::map<std::string, std::vector<BuiltGroup>> groups_;
};

} // namespace antenna
