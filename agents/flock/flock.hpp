#pragma once

#include "agents/flock/flock_metrics.hpp"
#include "core/scenario/section.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna {

/// One rule's share in a bird's change of velocity.
struct Pull {
    std::string_view name;
    Vec2 change;
    Colour colour = colours::grey;
};

/// Lists the pulls, and draws them as arrows to one scale on which the strongest is `longest`.
void showPulls(std::span<const Pull> pulls, Vec2 position, double longest, Account& account);

/// All birds and targets that follow one rule. They are each other's mates, whatever their groups.
class Flock : public Population {
public:
    Flock(std::string_view rule, WorldState& state)
        : rule_(rule), metrics_(&state.population<FlockMetrics>()) {}

    /// Gives a group of birds the speed and the look that its row of settings asks for.
    virtual void dress(std::size_t row, Group& group) const = 0;

    void decide(Turn& turn) final { sums_ = members().empty() ? FlockSums{} : fly(turn); }
    void resolve(WorldState& state) final;

protected:
    /// Gathers the mates, of which there is at least one, and writes each one's move.
    virtual FlockSums fly(Turn& turn) = 0;

    /// Whether the scenario has any group with this rule.
    virtual bool used() const = 0;

    Mates& mates() { return mates_; }
    const Mates& mates() const { return mates_; }

private:
    std::string_view rule_;
    FlockMetrics* metrics_;
    Mates mates_;
    FlockSums sums_;
};

/// A flock with a row of `Settings` for each group.
template <class RuleSettings>
class FlockWith : public Flock {
public:
    using Settings = RuleSettings;
    using Flock::Flock;

    void configure(std::size_t row, const Json& settings) final { setRow(rows_, row, settings); }

protected:
    bool used() const final { return !rows_.empty(); }
    const std::vector<Settings>& rows() const { return rows_; }
    const Settings& settingsOf(std::size_t member) const { return rows_[members()[member].row]; }

private:
    std::vector<Settings> rows_;
};

/// The run's flock of a class that has a `name` and is made from the world state.
template <class Rule>
Rule& flockOf(WorldState& state) {
    // Made beforehand, so that the populations which it asks for step before it.
    auto fresh = std::make_unique<Rule>(state);
    return static_cast<Rule&>(state.population(typeid(Rule).name(), [&] { return std::move(fresh); }));
}

inline constexpr std::string_view flockRuleFamily = "flock rule";

template <class Rule>
Behaviour flockRule(std::string_view help) {
    return {.family = std::string(flockRuleFamily),
            .name = std::string(Rule::name),
            .help = std::string(help),
            .parameters = tableOf<typename Rule::Settings>(),
            .population = flockOf<Rule>};
}

Behaviour nearestRule();
Behaviour fishRule();
Behaviour boidsRule();
Behaviour vicsekRule();
EventType rippleEvent();

} // namespace antenna
