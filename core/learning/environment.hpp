#pragma once

#include "core/base/workers.hpp"
#include "core/engine/simulation.hpp"
#include "core/learning/learners.hpp"
#include "core/scenario/scenario.hpp"

namespace antenna::learning {

/// Every target and follower that a run of a scenario will have, whatever its seed.
struct Roster {
    /// Their names, by Body::number.
    std::vector<std::string> targets;
    std::vector<std::string> followers;
    /// The numbers of the followers that learn, rising.
    std::vector<std::uint32_t> learners;

    /// `strategy` is that of the learners.
    static Roster of(const Scenario& scenario, const std::string& strategy);
};

enum class Reward {
    /// The share of targets that have K followers or more.
    Team,
    /// 1 for covering a target that has at most K.
    Local,
};

struct EnvironmentOptions {
    /// The strategy of the followers that learn. If none has it, all are given it.
    std::string strategy;
    Sizes sizes;
    std::size_t worlds = 1;
    Reward reward = Reward::Team;
    /// Taken off a learner's reward for each byte that it sends.
    double byteCost = 0;
    Resources resources;
};

/// Runs of one scenario, one for each world, that step together on the caller's actions. Its tables have a
/// row for each learner of the first world, then of the second, and so on. The caller gives them at that
/// size.
class Environment {
public:
    /// Whether an agent is present, and its position and velocity.
    static constexpr std::size_t stateSize = 5;

    /// What the learners know on the tick that they are to decide.
    struct View {
        std::span<float> observations;
        std::span<std::uint8_t> alive;
    };

    /// The scenario's catalogue must have learnerStrategy(options.strategy, options.sizes). Throws
    /// InputError.
    Environment(const Scenario& scenario, EnvironmentOptions options);
    ~Environment();

    const Scenario& scenario() const { return scenario_; }
    const Roster& roster() const { return roster_; }

    /// Begins an episode in which world i has the seed `seed + i`.
    void reset(std::uint64_t seed, const View& view);
    /// Decides one tick. Bad actions throw InputError and change nothing; after any other exception, reset.
    void step(const Actions& actions, std::span<float> rewards, const View& view);
    /// Whether that was the episode's last tick, in every world. The view is then what would come next.
    bool done() const;
    /// Of an episode that is done: what `antenna run --json` prints, as text.
    const std::string& result(std::size_t world) const;
    /// For each world, the roster's targets and then its followers.
    void state(std::span<float> table) const;

private:
    struct Episode;

    void requireBegun() const;
    void forEachWorld(FunctionRef<void(std::size_t)> task);
    void look(std::size_t world, const View& view);
    void pay(const Episode& episode, const Frame& frame, std::span<float> rewards) const;
    std::size_t columnOf(const Body& follower) const;

    EnvironmentOptions options_;
    Scenario scenario_;
    Roster roster_;
    /// By a follower's number, its place among the learners.
    std::vector<std::size_t> columns_;
    Workers workers_;
    /// Empty before the first reset, and after a failure.
    std::vector<Episode> episodes_;
};

} // namespace antenna::learning
