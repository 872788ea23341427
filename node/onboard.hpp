#pragma once

#include "core/robot/perception.hpp"
#include "core/run/event_player.hpp"
#include "node/inputs.hpp"

namespace antenna::node {

/// What comes of one tick's inputs.
struct Outputs {
    Decision decision;
    /// Where it believes its named target to be.
    std::optional<Vec2> named;
    /// The targets that its strategy was given, or else gave as its estimates.
    std::vector<Observation> targets;
    std::vector<Letter> letters;
    Measures measures;
};

/// One agent's tracker and strategy, as the simulator has them, with no world behind them.
class Onboard {
public:
    enum class Events { Ignored, Played };

    /// Throws InputError unless that agent can be a node.
    Onboard(const Scenario& scenario, std::string_view name, Events events = Events::Ignored);

    /// Ticks must rise.
    Outputs decide(const Inputs& inputs);
    Account account() const;

    AgentId id() const { return id_; }
    /// Unless events are played, these hold from the start.
    const Body& body() const { return state_.bodies()[0]; }
    const Group& group() const { return state_.groupOf(body()); }
    const World& world() const { return state_.worldOf(body()); }
    const RunInfo& info() const { return state_.info(); }

private:
    Simulation simulation_;
    const WorldState& state_;
    EventPlayer events_;
    bool playsEvents_;
    AgentId id_;
    double mtu_;
    LetterCodec codec_;
    Perception perception_;
    MessageId sent_ = 0;
};

} // namespace antenna::node
