#pragma once

#include "core/engine/population.hpp"

namespace antenna {

/// The population whose members each decide alone, by a strategy or a motion.
class TeamPopulation final : public Population {
public:
    enum class Role {
        /// Reads mail, names a target and moves.
        Follower,
        /// Reads mail; something else moves it.
        Talker,
        /// Moves, on a random stream that no strategy shares.
        Mover,
    };

    TeamPopulation(Role role, std::unique_ptr<Team> team) : role_(role), team_(std::move(team)) {}

    void configure(std::size_t row, const Json& settings) override { team_->configure(row, settings); }
    void admit(std::size_t row, Body& body, Entrance& entrance) override {
        team_->admit(row, body, entrance);
    }
    void rearrange(std::span<const std::uint32_t> order) override { team_->rearrange(order); }
    void decide(Turn& turn) override;
    void account(std::size_t member, const WorldState& state, Account& account) const override;

private:
    Role role_;
    std::unique_ptr<Team> team_;
};

} // namespace antenna
