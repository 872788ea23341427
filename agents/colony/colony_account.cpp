#include "agents/colony/colonies.hpp"
#include "agents/swarm/describing.hpp"

#include <nlohmann/json.hpp>

// How colonies show and report themselves.
namespace antenna {

void Colonies::describe(const WorldState& /*state*/, Scenery& scenery) const {
    for (std::size_t member = 0; member < ants_.size(); ++member) {
        const Ant& ant = ants_[member];
        scenery.appearances.push_back({.agent = members()[member].id,
                                       .colour = colonies_[ant.colony].colour,
                                       .hit = ant.hit,
                                       .laden = ant.laden});
    }
}

void Colonies::account(std::size_t member, const WorldState& state, Account& account) const {
    static constexpr std::array<std::string_view, 10> stateNames{
        "search", "reach", "take",   "transfer", "hand over",
        "wander", "chase", "attack", "rest",     "give birth"};
    static const std::array<std::vector<State>, castes> statesOf{
        {{State::Rest, State::Breed},
         {State::Search, State::Reach, State::Take, State::Transfer, State::HandOver, State::Wander},
         {State::Search, State::Chase, State::Attack}}};
    const auto nameOf = [](State each) { return std::string(stateNames[static_cast<std::size_t>(each)]); };

    const Ant& ant = ants_[member];
    const Colony& colony = colonies_[ant.colony];
    const Names& names = state.info().names;
    Entry machine{"state", nameOf(ant.state)};
    for (const State each : statesOf[ant.caste]) {
        machine.children.push_back(
            {nameOf(each), each == ant.state ? names.of(ant.goal) : "", each == ant.state});
    }
    account.entries = {
        std::move(machine), {"colony", names.of(colony.queen)}, {"health", figure(ant.health), ant.hit}};
    if (ant.caste == Queen) {
        account.entries.push_back({"food", figure(ant.food)});
        account.entries.push_back({"workers", std::to_string(colony.alive[Worker])});
        account.entries.push_back({"drones", std::to_string(colony.alive[Drone])});
    } else if (ant.laden) {
        account.entries.push_back({"load", figure(ant.food)});
    }

    if (const Body* goal = state.bodies().find(ant.goal)) {
        const Vec2 from = points_[member].position;
        account.shapes.push_back({Shape::Type::Arrow,
                                  {from, from + state.world().offset(from, goal->position)},
                                  0,
                                  ant.caste == Drone ? colours::red : colours::green,
                                  nameOf(ant.state)});
    }
}

void Colonies::report(const WorldState& state, std::vector<Metric>& metrics, Json& result) const {
    Json list = Json::array();
    int queens = 0;
    int left = 0;
    int kills = 0;
    std::optional<Tick> firstDeath;
    for (const Colony& colony : colonies_) {
        list.push_back({{"name", state.info().names.of(colony.queen)},
                        {"queens", colony.alive[Queen]},
                        {"workers", colony.alive[Worker]},
                        {"drones", colony.alive[Drone]},
                        {"gathered", colony.gathered},
                        {"kills", colony.kills},
                        {"queen_died", colony.queenDied ? Json(*colony.queenDied) : Json()}});
        queens += colony.alive[Queen];
        left += colony.size() > 0 ? 1 : 0;
        kills += colony.kills;
        if (colony.queenDied && (!firstDeath || colony.queenDied < firstDeath)) {
            firstDeath = colony.queenDied;
        }
    }
    metrics.insert(metrics.end(), {{"queens_left", queens, true},
                                   {"colonies_left", left, true},
                                   {"kills", kills, true},
                                   {"first_queen_died", firstDeath, true}});
    result["colonies"] = std::move(list);
}

} // namespace antenna
