#include "agents/colony/colonies.hpp"

#include "agents/swarm/describing.hpp"
#include "agents/swarm/members.hpp"
#include "core/scenario/section.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

Decision searchStep(const ColonySettings& settings, const Body& body, double speed, const WorldState& state) {
    const double turn = state.random(Purpose::Motion, body).uniform(-settings.turn, settings.turn);
    return {rotated(body.heading, turn) * speed};
}

bool inPlainSight(const Body& body, const Nearby& other, const WorldState& state) {
    return !state.world().firstObstacle(body.position, other.offset);
}

} // namespace

void addColonies(Catalogue& catalogue) {
    const auto build = [](const Json& group, WorldState& state, const Scenario&) -> Section::Retune {
        auto& food = state.population<Food>();
        auto& colonies = state.population<Colonies>();
        const std::size_t nest = colonies.found(group, state, food);
        return [&state, &colonies, nest](const Json& changed) { colonies.tune(nest, changed, state); };
    };
    catalogue.add(Section{.name = "colonies",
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

void Colonies::locate(Turn& turn) {
    points_.resize(ants_.size());
    memberAtSlot_.resize(turn.state.bodies().size());
    rivals_ = false;
    for (std::uint32_t member = 0; member < ants_.size(); ++member) {
        const Slot slot = members()[member].slot;
        points_[member] = {turn.state.bodies()[slot].position, member};
        memberAtSlot_[slot] = member;
        rivals_ = rivals_ || ants_[member].colony != ants_.front().colony;
    }
    if (rivals_) {
        const double sight =
            typicalOf(ants_.size(), [&](std::size_t member) { return settingsOf(member).sight; });
        grid_.build(turn.state.world(), points_, sight, turn.workers);
    }
}

void Colonies::decide(Turn& turn) {
    locate(turn);
    turn.workers.forEachChunk(ants_.size(), [&](const Chunk& chunk) {
        for (std::size_t member = chunk.begin; member < chunk.end; ++member) {
            Ant& ant = ants_[member];
            const ColonySettings& settings = settingsOf(member);
            const Slot slot = members()[member].slot;
            const Body& body = turn.state.bodies()[slot];
            ant.hit = false;
            if (ant.caste == Queen) {
                ant.state = ant.food > settings.birthCost ? State::Breed : State::Rest;
            } else {
                turn.intents[slot] = {ant.caste == Worker ? work(ant, settings, body, turn)
                                                          : fight(ant, settings, body, turn.state)};
            }
        }
    });
    for (std::size_t member = 0; member < ants_.size(); ++member) {
        if (ants_[member].state == State::Take) {
            food_->claim({this, member, members()[member].id, ants_[member].goal});
        }
    }
}

Decision Colonies::work(Ant& ant, const ColonySettings& settings, const Body& body, Turn& turn) const {
    const WorldState& state = turn.state;
    const Body* queen = state.bodies().find(colonies_[ant.colony].queen);
    if (queen == nullptr) {
        ant.state = State::Wander;
        ant.goal = nobody;
        return searchStep(settings, body, settings.workerSpeed, state);
    }

    const Body* goal = ant.laden                   ? queen
                       : ant.state == State::Reach ? state.bodies().find(ant.goal)
                                                   : nullptr;
    if (goal == nullptr) {
        const auto seen = [&](const Nearby& piece) { return inPlainSight(body, piece, state); };
        goal = state.bodies().find(food_->nearest(turn, body.position, settings.sight, seen).id);
    }
    if (goal == nullptr) {
        ant.state = State::Search;
        ant.goal = nobody;
        return searchStep(settings, body, settings.workerSpeed, state);
    }

    ant.goal = goal->id;
    const Vec2 offset = state.world().offset(body.position, goal->position);
    if (length(offset) <= settings.contact) {
        ant.state = ant.laden ? State::HandOver : State::Take;
        return {};
    }
    ant.state = ant.laden ? State::Transfer : State::Reach;
    return {capped(offset, settings.workerSpeed)};
}

Decision Colonies::fight(Ant& ant, const ColonySettings& settings, const Body& body,
                         const WorldState& state) const {
    Nearby enemy;
    if (rivals_) {
        forEachWithin(grid_, state.world(), body.position, settings.sight,
                      [&](std::uint32_t other, Vec2 offset, double squared) {
                          const Nearby seen{squared, members()[other].id, offset};
                          if (ants_[other].colony != ant.colony && seen < enemy &&
                              inPlainSight(body, seen, state)) {
                              enemy = seen;
                          }
                      });
    }
    ant.goal = enemy.id;
    if (!enemy.found()) {
        ant.state = State::Search;
        return searchStep(settings, body, settings.droneSpeed, state);
    }
    if (enemy.within(settings.contact)) {
        ant.state = State::Attack;
        ant.blow = state.random(Purpose::Model, body).uniform(settings.attack.low, settings.attack.high);
        return {.face = enemy.offset};
    }
    ant.state = State::Chase;
    return {capped(enemy.offset, settings.droneSpeed)};
}

const Colonies::Colony* Colonies::winner() const {
    const auto hasQueen = [](const Colony& colony) { return colony.alive[Queen] > 0; };
    return colonies_.size() > 1 && std::ranges::count_if(colonies_, hasQueen) == 1
               ? &*std::ranges::find_if(colonies_, hasQueen)
               : nullptr;
}

void Colonies::describe(const WorldState& state, Scenery& scenery) const {
    const Colony* won = winner();
    if (const Body* queen = won != nullptr ? state.bodies().find(won->queen) : nullptr) {
        scenery.shapes.push_back({Shape::Type::Ring,
                                  {queen->position},
                                  state.world().size().x / 25,
                                  won->colour,
                                  state.info().names.of(queen->id) + "'s colony has won",
                                  queen->id});
    }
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
    if (const Colony* won = winner()) {
        result["winner"] = {{"colony", state.info().names.of(won->queen)}};
    }
}

} // namespace antenna
