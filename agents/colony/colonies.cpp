#include "agents/colony/colonies.hpp"

#include "agents/swarm/describing.hpp"
#include "agents/swarm/members.hpp"
#include "core/scenario/catalogue.hpp"

// How colonies are founded, and how their births, deliveries and fights are settled.
namespace antenna {

void addColonies(Catalogue& catalogue) {
    const auto build = [](const Json& group, WorldState& state, const Scenario&) -> Section::Retune {
        auto& food = state.population<Food>();
        auto& colonies = state.population<Colonies>();
        const std::size_t nest = colonies.found(group, state, food);
        return [&state, &colonies, nest](const Json& changed) { colonies.tune(nest, changed, state); };
    };
    catalogue.sections.push_back({.name = "colonies",
                                  .help = "Queens, each the head of a colony of workers and drones.",
                                  .letter = "Q",
                                  .parameters = tableOf<ColonySettings>(),
                                  .build = build,
                                  .offspring = {"W", "D"}});
}

std::size_t Colonies::found(const Json& group, WorldState& state, Food& food) {
    // More lines than this would make a plot unreadable.
    constexpr std::size_t plotted = 12;
    if (std::exchange(food_, &food) == nullptr) {
        food.addGatherer(*this);
    }
    const Placement placement = settingsFrom<ColonySettings>(group).placement;
    const auto addCaste = [&](std::string_view kind, const std::string& stem, Glyph glyph, double size) {
        return state.addGroup({.kind = state.kind(kind), .stem = stem, .look = {glyph, colours::grey, size}});
    };
    const std::size_t nest = nests_.size();
    nests_.push_back({addCaste("queen", placement.name.value_or("Q"), Glyph::Queen, 14),
                      addCaste("worker", "W", Glyph::Ant, 6), addCaste("drone", "D", Glyph::Soldier, 8)});
    tune(nest, group, state);

    const AgentId first = populate(state, nests_[nest][Queen], placement);
    for (AgentId queen = first; queen < first + static_cast<AgentId>(placement.count); ++queen) {
        Colony colony{queen, nest, distinctColour(colonies_.size())};
        if (colonies_.size() < plotted) {
            colony.gauge =
                state.gauge({"population_" + state.info().names.of(queen), "Population", colony.colour});
        }
        eggs_.push_back({queen, Queen, static_cast<std::uint32_t>(colonies_.size())});
        colonies_.push_back(colony);
    }
    return nest;
}

void Colonies::tune(std::size_t nest, const Json& group, WorldState& state) {
    for (const Caste caste : {Queen, Worker, Drone}) {
        const ColonySettings& settings = rows_[state.assign(nests_[nest][caste], *this, group)];
        if (caste != Queen) {
            Group& ants = state.editGroup(nests_[nest][caste]);
            ants.abilities.speed = caste == Worker ? settings.workerSpeed : settings.droneSpeed;
            ants.look.radii = {{"sight", settings.sight}};
        }
    }
}

void Colonies::configure(std::size_t row, const Json& settings) {
    setRow(rows_, row, settings);
}

void Colonies::admit(std::size_t row, Body& body, Entrance& /*entrance*/) {
    const Egg& egg = *std::ranges::lower_bound(eggs_, body.id, {}, &Egg::id);
    const ColonySettings& settings = rows_[row];
    ants_.push_back({.caste = egg.caste,
                     .colony = egg.colony,
                     .health = egg.caste == Queen ? settings.queenHealth : settings.health,
                     .food = egg.caste == Queen ? settings.queenFood : 0});
    given_ += ants_.back().food;
}

void Colonies::rearrange(std::span<const std::uint32_t> order) {
    reorder(ants_, order, [&](Ant& ant) { dropFood(ant); });
}

void Colonies::receive(std::size_t member, double amount) {
    ants_[member].food = amount;
    ants_[member].laden = true;
}

void Colonies::resolve(WorldState& state) {
    eggs_.clear();
    acting_.clear();
    for (std::uint32_t member = 0; member < ants_.size(); ++member) {
        const State doing = ants_[member].state;
        if (doing == State::Breed || doing == State::HandOver || doing == State::Attack) {
            acting_.push_back(member);
        }
    }
    std::ranges::sort(acting_, {}, [&](std::uint32_t member) { return members()[member].id; });
    for (const std::uint32_t member : acting_) {
        Ant& ant = ants_[member];
        if (ant.state == State::Breed) {
            breed(member, state);
        } else if (ant.state == State::HandOver) {
            handOver(ant, state);
        } else {
            strike(ant, state);
        }
    }
    // Only now do the dead drop out, so that all of a tick's hits land together.
    for (Ant& ant : ants_) {
        if (ant.health < 0 || ant.state == State::Wander) {
            dropFood(ant);
        }
    }
    count(state);
}

void Colonies::breed(std::size_t member, WorldState& state) {
    Ant& queen = ants_[member];
    queen.food -= settingsOf(member).birthCost;
    spent_ += settingsOf(member).birthCost;
    const Body& body = state.bodies()[members()[member].slot];
    Random random = state.random(Purpose::Model, body);
    for (const Caste caste : {Worker, Drone}) {
        const GroupId group = nests_[colonies_[queen.colony].nest][caste];
        eggs_.push_back(
            {state.spawn(group, body.position, direction(random.uniform(0, 360))), caste, queen.colony});
    }
}

void Colonies::handOver(Ant& worker, const WorldState& state) {
    colonies_[worker.colony].gathered += worker.food;
    ants_[memberOf(worker.goal, state)].food += std::exchange(worker.food, 0);
    worker.laden = false;
}

void Colonies::strike(const Ant& drone, WorldState& state) {
    Ant& victim = ants_[memberOf(drone.goal, state)];
    const bool wasAlive = victim.health >= 0;
    victim.health -= drone.blow;
    victim.hit = true;
    if (wasAlive && victim.health < 0) {
        ++colonies_[drone.colony].kills;
        state.remove(drone.goal);
    }
}

void Colonies::dropFood(Ant& ant) {
    lost_ += std::exchange(ant.food, 0);
    ant.laden = false;
}

void Colonies::count(WorldState& state) {
    for (Colony& colony : colonies_) {
        colony.alive = {};
    }
    for (const Ant& ant : ants_) {
        colonies_[ant.colony].alive[ant.caste] += ant.health < 0 ? 0 : 1;
    }
    for (const Egg& egg : eggs_) {
        ++colonies_[egg.colony].alive[egg.caste];
    }
    for (Colony& colony : colonies_) {
        if (colony.alive[Queen] == 0 && !colony.queenDied) {
            colony.queenDied = state.tick();
        }
        if (colony.gauge) {
            state.setReading(*colony.gauge, colony.size());
        }
    }
}

void Colonies::enter(Ledger& ledger) const {
    ledger.given += given_;
    ledger.spent += spent_;
    ledger.lost += lost_;
    for (const Ant& ant : ants_) {
        (ant.caste == Queen ? ledger.stored : ledger.carried) += ant.food;
    }
}

} // namespace antenna
