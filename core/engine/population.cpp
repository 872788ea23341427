#include "core/engine/population.hpp"

#include "core/engine/neighbourhood.hpp"
#include "core/engine/world_state.hpp"

#include <numeric>

namespace antenna {
namespace {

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

void TeamPopulation::decide(Turn& turn) {
    const Purpose purpose = role_ == Role::Mover ? Purpose::Motion : Purpose::Strategy;
    turn.forEachSituation(*this, purpose, [&](std::size_t index, Situation& situation) {
        const Member& member = members()[index];
        Decision ignored;
        team_->decide(index, member.row, situation,
                      role_ == Role::Talker ? ignored : static_cast<Decision&>(turn.intents[member.slot]));
    });
}

void TeamPopulation::account(std::size_t member, const WorldState& state, Account& account) const {
    team_->account(member, members()[member].row, state.tellingOf(members()[member].slot), account);
}

} // namespace

std::vector<std::size_t> Population::placesById() const {
    std::vector<std::size_t> places(members_.size());
    std::iota(places.begin(), places.end(), 0);
    std::ranges::sort(places, {}, [this](std::size_t place) { return members_[place].id; });
    return places;
}

Population& populationOf(const Behaviour& behaviour, WorldState& state) {
    using Role = TeamPopulation::Role;
    const Role role = behaviour.family == families::followerStrategy ? Role::Follower
                      : behaviour.family == families::targetStrategy ? Role::Talker
                                                                     : Role::Mover;
    return behaviour.population ? behaviour.population(state)
                                : state.population(behaviour.family + "/" + behaviour.name, [&] {
                                      return std::make_unique<TeamPopulation>(role, behaviour.makeTeam());
                                  });
}

} // namespace antenna
