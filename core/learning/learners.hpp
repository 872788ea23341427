#pragma once

#include "core/base/function_ref.hpp"
#include "core/engine/population.hpp"
#include "core/learning/observation.hpp"
#include "core/strategy/behaviour.hpp"

#include <cstdint>

namespace antenna::learning {

/// What some learners do on one tick, a row each. Any list but `move` may be empty.
struct Actions {
    /// x and y, in shares of its speed.
    std::span<const float> move;
    std::span<const float> face;
    /// A target's slot, or -1 for none. By default, the nearest target.
    std::span<const std::int64_t> follow;
    std::span<const float> message;
    /// Whether the message goes out. By default it does.
    std::span<const std::uint8_t> send;

    /// Throws InputError unless they are sound for so many learners. `place` names a row, as in "3, 7".
    void check(std::size_t rows, const Sizes& sizes, FunctionRef<std::string(std::size_t)> place) const;
};

/// Followers that are shown rows of numbers, and act on rows of numbers.
class Learners : public Population {
public:
    static constexpr std::size_t noRow = ~std::size_t{0};

    explicit Learners(const Sizes& sizes);

    /// Writes each member's observation into its row of `table`, which must be zeros.
    void observe(Turn& turn, FunctionRef<std::size_t(std::size_t member)> rowOf, std::span<float> table);
    /// Carries out each member's row of checked actions. Call it after observe(), on the same tick.
    void act(Turn& turn, const Actions& actions);
    /// On the last tick: its message and the header, unless its budget held them back.
    std::size_t bytesSentBy(std::size_t member) const { return bytesSent_[member]; }

    void configure(std::size_t /*row*/, const Json& /*settings*/) override {}
    void account(std::size_t member, const WorldState& state, Account& account) const override;

protected:
    const Sizes& sizes() const { return sizes_; }
    std::size_t features() const { return features_; }

private:
    Sizes sizes_;
    std::size_t features_;
    /// The nearest target is needed even where it has no slot.
    std::size_t targetsKept_;
    /// One for each chunk of members.
    std::vector<ObservationWriter> writers_;
    /// These three are by member.
    std::vector<std::size_t> rows_;
    std::vector<AgentId> targets_;
    std::vector<std::size_t> bytesSent_;
};

/// Is given an observation for each of so many followers, and calls `act` once with their actions.
using Policy = std::function<void(std::span<const float> observations, std::size_t followers,
                                  FunctionRef<void(const Actions&)> act)>;

/// Followers that an Environment decides for. In any other run they stand still.
Behaviour learnerStrategy(const std::string& name, const Sizes& sizes);
/// Followers that a policy decides for, all in one call a tick.
Behaviour policyStrategy(const std::string& name, const Sizes& sizes, Policy policy);

/// Null unless the run has had a group of that strategy.
Learners* learnersOf(const WorldState& state, const std::string& name);

} // namespace antenna::learning
