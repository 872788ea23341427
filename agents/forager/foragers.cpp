#include "agents/forager/foragers.hpp"

#include "agents/swarm/describing.hpp"
#include "agents/swarm/members.hpp"
#include "core/scenario/catalogue.hpp"

// How foragers, their homes and their trails come to be.
namespace antenna {

void addForagers(Catalogue& catalogue) {
    const auto build = [](const Json& group, WorldState& state, const Scenario&) -> Section::Retune {
        auto& food = state.population<Food>();
        auto& foragers = state.population<Foragers>();
        const GroupId id = foragers.addGroup(group, state, food);
        return [&state, &foragers, id](const Json& changed) { foragers.tune(id, changed, state); };
    };
    catalogue.sections.push_back({.name = "foragers",
                                  .help = "Ants that a behaviour tree steers to food, and home again.",
                                  .letter = "A",
                                  .parameters = tableOf<ForagerSettings>(),
                                  .build = build,
                                  .review = reviewOf<ForagerSettings>()});
}

GroupId Foragers::addGroup(const Json& group, WorldState& state, Food& food) {
    if (std::exchange(food_, &food) == nullptr) {
        food.addGatherer(*this);
        aliveGauge_ = state.gauge({"foragers", "Population", colours::red});
    }
    const auto settings = settingsFrom<ForagerSettings>(group);
    joinNest(settings, state);
    for (const Gate& gate : settings.gates) {
        if (std::ranges::find(traffic_, gate.name, &Traffic::name) == traffic_.end()) {
            traffic_.push_back({gate.name, state.gauge({"gate_" + gate.name, "Crossings",
                                                        distinctColour(traffic_.size())})});
        }
    }

    const Colour colour = nestOfRow_.back() == 0 ? colours::red : distinctColour(nestOfRow_.back() - 1);
    const GroupId id = state.addGroup({.kind = state.kind("forager"),
                                       .stem = settings.placement.name.value_or("A"),
                                       .look = {Glyph::Ant, colour, 9}});
    tune(id, group, state);
    populate(state, id, settings.placement);
    return id;
}

void Foragers::joinNest(const ForagerSettings& settings, const WorldState& state) {
    const std::size_t row = nestOfRow_.size();
    auto nest = std::ranges::find(nests_, settings.home, &Nest::home);
    if (nest == nests_.end()) {
        nest = nests_.insert(nest, {settings.home, row});
    }
    nestOfRow_.push_back(static_cast<std::size_t>(nest - nests_.begin()));

    const auto start = [&](const auto& wanted, std::optional<Pheromone>& trail, std::size_t& trailRow) {
        if (settings.home && wanted && !trail) {
            const Vec2 cells = state.world().size() / wanted->pheromone.cell;
            state.memory().require(static_cast<std::uint64_t>(cells.x * cells.y) * 2 * sizeof(double),
                                   "a trail");
            trail.emplace(state.world(), wanted->pheromone.cell);
            trailRow = row;
        }
    };
    start(settings.pheromone, nest->trails.toFood, nest->toFoodRow);
    start(settings.homePheromone, nest->trails.toHome, nest->toHomeRow);
}

void Foragers::tune(GroupId id, const Json& group, WorldState& state) {
    const ForagerSettings& settings = rows_[state.assign(id, *this, group)];
    Group& ants = state.editGroup(id);
    ants.abilities.speed = settings.speed;
    ants.look.radii = {{"smell", settings.smellRadius}};
}

void Foragers::configure(std::size_t row, const Json& settings) {
    setRow(rows_, row, settings);
}

void Foragers::admit(std::size_t row, Body& body, Entrance& entrance) {
    foragers_.emplace_back();
    if (rows_[row].home && !entrance.placed) {
        body.position = entrance.world.inside(*rows_[row].home);
    }
}

void Foragers::rearrange(std::span<const std::uint32_t> order) {
    reorder(foragers_, order, [&](const Forager& forager) { lost_ += forager.load; });
}

void Foragers::enter(Ledger& ledger) const {
    ledger.stored += stored_;
    ledger.spent += eaten_;
    ledger.lost += lost_;
    for (const Forager& forager : foragers_) {
        ledger.carried += forager.load;
    }
}

} // namespace antenna
