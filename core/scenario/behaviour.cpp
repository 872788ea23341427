#include "core/scenario/behaviour.hpp"

#include "core/engine/team_population.hpp"
#include "core/engine/world_state.hpp"

namespace antenna {

std::function<Population&(WorldState&)> teamPopulation(std::string_view family, std::string_view name,
                                                       std::function<std::unique_ptr<Team>()> makeTeam) {
    using Role = TeamPopulation::Role;
    const Role role = family == families::followerStrategy ? Role::Follower
                      : family == families::targetStrategy ? Role::Talker
                                                           : Role::Mover;
    return [role, key = std::string(family).append("/").append(name),
            makeTeam = std::move(makeTeam)](WorldState& state) -> Population& {
        return state.population(key, [&] { return std::make_unique<TeamPopulation>(role, makeTeam()); });
    };
}

} // namespace antenna
