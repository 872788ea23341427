#pragma once

#include "core/recording/live_history.hpp"
#include "core/run/run.hpp"

#include <nlohmann/json.hpp>

namespace antenna::gui {

/// A scenario as it was loaded, and what the user has done to it since.
struct PokedScenario {
    Scenario original;
    /// Events, by rising tick.
    std::vector<Json> pokes;

    Scenario scenario() const;

    // These throw InputError if the result is not valid.
    PokedScenario with(const Overrides& overrides) const { return {original.with(overrides), pokes}; }
    /// As `--strategy` gives it, but events lose the keys that the strategy lacks.
    PokedScenario withStrategy(const std::string& strategy) const;
    /// With the values that pokes have set as those of the start.
    PokedScenario withTunedStart() const;
};

/// A scenario's events, or pokes, as they apply where its followers run `strategy`.
std::vector<Json> eventsForStrategy(const Scenario& scenario, const std::vector<Json>& events,
                                    const std::string& strategy);

/// Fills a history on demand. A run cannot go backward, so to get behind itself it starts again, which
/// gives the same ticks. One thread at a time may use it.
class LiveRun {
public:
    /// Runs the first tick.
    explicit LiveRun(PokedScenario poked, std::uint64_t historyBytes = LiveHistory::defaultBudget);

    const std::shared_ptr<LiveHistory>& history() const { return history_; }
    const PokedScenario& poked() const { return poked_; }
    const Scenario& scenario() const { return scenario_; }
    /// What the newest frames hold: less, the bigger the world has been.
    const Detail& detail() const { return detail_; }

    /// Runs one tick on the way to having `goal` in the history. Returns false if it is there already.
    bool stepToward(Tick goal);
    /// Adds an event on the tick after `shown`, and drops the ticks and pokes that came later.
    void poke(const Json& event, Tick shown);
    /// Gives the scenario more ticks, and carries on as if it had always had them.
    void lengthen(Tick ticks);
    /// Keeps these agents' accounts even where the world is too big to keep everyone's.
    void watch(std::vector<AgentId> agents);
    /// Those of the watched agents, if `tick` is the last that was run.
    std::vector<Account> accountsAt(Tick tick) const;
    /// Settles the messages in flight, so that the history can be saved.
    void conclude();

private:
    void record();

    PokedScenario poked_;
    Scenario scenario_;
    std::shared_ptr<LiveHistory> history_;
    /// Null when it must start again.
    std::unique_ptr<Run> run_;
    Detail detail_;
    std::vector<AgentId> watched_;
};

} // namespace antenna::gui
