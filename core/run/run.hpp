#pragma once

#include "core/engine/simulation.hpp"
#include "core/measure/coverage.hpp"
#include "core/scenario/scenario.hpp"

namespace antenna {

class CoverageMeter;

/// One playing of a scenario, with its measures. Every front end steps this, so they cannot differ.
class Run {
public:
    explicit Run(Scenario scenario, const Resources& resources = {});
    ~Run();

    /// With the pokes so far, so that it repeats this run.
    const Scenario& scenario() const;
    /// The ticks done, which is also the number of the next.
    Tick ticks() const;
    bool done() const { return ticks() >= scenario().settings().ticks; }

    /// The frame holds until the next step. After an exception the run cannot go on.
    const Frame& step(const Detail& detail = {}) {
        sense(detail);
        return act();
    }
    /// The halves of a step, for a caller that sees first and chooses after: see Simulation.
    Turn& sense(const Detail& detail = {});
    const Frame& act();
    /// Adds an event, given without its `tick`, to the next tick. A bad one throws InputError and changes
    /// nothing.
    void poke(Json event);

    /// The account of an agent on the last tick stepped.
    Account account(AgentId agent) const;
    /// The result's metrics, and the totals `messages` and `bytes`.
    std::vector<Metric> metrics() const;
    std::string fingerprint() const;
    std::vector<std::string> warnings() const;
    /// What `antenna run --json` prints, for the ticks done.
    Json result() const;
    /// The message rows that would end the log if the run stopped now.
    std::vector<Settlement> unsettled() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

class Observer {
public:
    virtual ~Observer() = default;
    virtual Detail wants() const { return {}; }
    virtual void observe(const Frame& frame) = 0;
    /// Called when the run has ended or was interrupted, but not after it failed.
    virtual void finish(const Run& /*run*/) {}
};

/// Steps to the end, or until `stop` says so, and then finishes the observers.
void play(Run& run, std::span<Observer* const> observers = {}, const std::function<bool()>& stop = {});

/// The keys `metrics`, `targets` and `messages` of a result.
Json measuredJson(const std::vector<Metric>& metrics, const CoverageMeter& coverage,
                  const std::vector<Tally>& tallies, const RunInfo& info);

/// What a metric means: a common one, or one of the catalogue's models. Empty if it is not known.
std::string helpOfMetric(std::string_view name, const Catalogue* catalogue = nullptr);

} // namespace antenna
