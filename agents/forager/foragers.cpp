#include "agents/forager/foragers.hpp"

#include "agents/swarm/describing.hpp"
#include "agents/swarm/members.hpp"
#include "core/base/maths.hpp"
#include "core/scenario/section.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

void addForagers(Catalogue& catalogue) {
    const auto build = [](const Json& group, WorldState& state, const Scenario&) -> Section::Retune {
        auto& food = state.population<Food>();
        auto& foragers = state.population<Foragers>();
        const GroupId id = foragers.addGroup(group, state, food);
        return [&state, &foragers, id](const Json& changed) { foragers.tune(id, changed, state); };
    };
    catalogue.add(Section{.name = "foragers",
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

void Foragers::decide(Turn& turn) {
    turn.workers.forEachChunk(foragers_.size(), [&](const Chunk& chunk) {
        for (std::size_t member = chunk.begin; member < chunk.end; ++member) {
            turn.intents[members()[member].slot] = {act(member, turn)};
        }
    });
    for (std::size_t member = 0; member < foragers_.size(); ++member) {
        if (foragers_[member].bites != nobody) {
            food_->claim(
                {this, member, members()[member].id, foragers_[member].bites, settingsOf(member).bite});
        }
    }
}

Decision Foragers::act(std::size_t member, Turn& turn) {
    const WorldState& state = turn.state;
    const Body& body = state.bodies()[members()[member].slot];
    const ForagerSettings& settings = settingsOf(member);
    Forager& forager = foragers_[member];
    ForagerTick now{settings,      state.world(), nests_[nestOfRow_[members()[member].row]].trails,
                    body.position, forager.board, state.random(Purpose::Motion, body)};

    forager.board.forward = body.facing;
    visitHome(forager, now);
    smell(forager, now, turn);
    now.feel();
    forager.trace = settings.tree.walk(now);

    const Vec2 forward = rotated(forager.board.forward, now.turn);
    return now.moves && settings.speed > 0 ? Decision{forward * settings.speed} : Decision{.face = forward};
}

void Foragers::visitHome(Forager& forager, const ForagerTick& now) const {
    Blackboard& board = forager.board;
    const bool atHome = now.settings.home && length(now.toHome()) <= now.settings.homeRadius;
    forager.delivers = atHome && board.laden;
    if (atHome) {
        board.sinceHomeOrPickup = 0;
        board.sinceFed = 0;
    }
    if (forager.delivers) {
        board.laden = false;
        board.forward = -board.forward;
    }
}

void Foragers::smell(Forager& forager, const ForagerTick& now, Turn& turn) const {
    const ForagerSettings& settings = now.settings;
    Blackboard& board = forager.board;
    const double reach = std::max(settings.smellRadius, settings.touchRadius);
    std::erase_if(board.ignored, [&](AgentId id) {
        const Body* pile = turn.state.bodies().find(id);
        return pile == nullptr || now.world.distance(now.position, pile->position) > reach;
    });
    const auto fresh = [&](const Nearby& pile) { return std::ranges::count(board.ignored, pile.id) == 0; };
    const Nearby pile = board.laden ? Nearby{} : food_->nearest(turn, now.position, reach, fresh);

    const bool touches = pile.within(settings.touchRadius) && !forager.delivers &&
                         !now.world.firstObstacle(now.position, pile.offset);
    forager.bites = touches ? pile.id : nobody;
    board.pile = !touches && pile.within(settings.smellRadius) ? pile : Nearby{};
    board.goingToFood = board.goingToFood && board.pile.found();
    if (touches && settings.home) {
        // It turns about at once. If a lower id takes the last bite, resolve() finds it empty-handed.
        board.laden = true;
        board.forward = -board.forward;
    } else if (touches) {
        board.ignored.push_back(pile.id);
    }
}

void Foragers::receive(std::size_t member, double amount) {
    Forager& forager = foragers_[member];
    if (settingsOf(member).home) {
        forager.load = amount;
        forager.board.sinceHomeOrPickup = 0;
    } else {
        eaten_ += amount;
        forager.board.sinceFed = 0;
    }
}

void Foragers::resolve(WorldState& state) {
    alive_ = foragers_.size();
    for (std::size_t member = 0; member < foragers_.size(); ++member) {
        Forager& forager = foragers_[member];
        const ForagerSettings& settings = settingsOf(member);
        const Body& body = state.bodies()[members()[member].slot];
        if (forager.delivers) {
            stored_ += std::exchange(forager.load, 0);
        }
        forager.board.laden = forager.load > 0;
        layTrail(member, body.position);
        countCrossings(settings, body, state);

        ++forager.board.sinceHomeOrPickup;
        ++forager.board.sinceFed;
        if (settings.lifetime && forager.board.sinceFed >= *settings.lifetime) {
            lost_ += std::exchange(forager.load, 0);
            state.remove(body.id);
            --alive_;
        }
    }
    for (Nest& nest : nests_) {
        if (nest.trails.toFood) {
            nest.trails.toFood->spread(rows_[nest.toFoodRow].pheromone->pheromone);
        }
        if (nest.trails.toHome) {
            nest.trails.toHome->spread(rows_[nest.toHomeRow].homePheromone->pheromone);
        }
    }
    takeReadings(state);
}

void Foragers::layTrail(std::size_t member, Vec2 position) {
    const ForagerSettings& settings = settingsOf(member);
    const Blackboard& board = foragers_[member].board;
    Trails& trails = nests_[nestOfRow_[members()[member].row]].trails;
    const double strength =
        settings.homePheromone ? maths::exp(-settings.homePheromone->fade * board.sinceHomeOrPickup) : 1;
    if (board.laden && settings.pheromone) {
        trails.toFood->deposit(position, settings.pheromone->deposit * strength);
    } else if (!board.laden && settings.homePheromone && settings.home) {
        trails.toHome->deposit(position, settings.homePheromone->deposit * strength);
    }
}

void Foragers::countCrossings(const ForagerSettings& settings, const Body& body, const WorldState& state) {
    for (const Gate& gate : settings.gates) {
        if (gate.crossedBy(body.position, body.velocity, state.world())) {
            Traffic& traffic = *std::ranges::find(traffic_, gate.name, &Traffic::name);
            ++traffic.crossings;
            traffic.afterWarmup += state.tick() >= state.info().warmup ? 1 : 0;
        }
    }
}

void Foragers::takeReadings(WorldState& state) {
    state.setReading(aliveGauge_, static_cast<double>(alive_));
    for (const Traffic& traffic : traffic_) {
        state.setReading(traffic.gauge, static_cast<double>(traffic.crossings));
    }
    // The margin keeps rounding from asking for one bite more.
    const double share = food_->given() > 0 ? (stored_ + eaten_) / food_->given() + 1e-9 : 0;
    if (!halfGathered_ && share >= 0.5) {
        halfGathered_ = state.tick();
    }
    if (!mostGathered_ && share >= 0.9) {
        mostGathered_ = state.tick();
    }
}

void Foragers::describe(const WorldState& /*state*/, Scenery& scenery) const {
    for (std::size_t member = 0; member < foragers_.size(); ++member) {
        if (foragers_[member].board.laden) {
            scenery.appearances.push_back({.agent = members()[member].id, .laden = true});
        }
    }
    for (const Nest& nest : nests_) {
        if (nest.trails.toHome) {
            scenery.fields.push_back(nest.trails.toHome->field("trail to home", colours::sky));
        }
        if (nest.trails.toFood) {
            scenery.fields.push_back(nest.trails.toFood->field("trail to food", colours::purple));
        }
        if (nest.home) {
            scenery.shapes.push_back(
                {Shape::Type::Disc, {*nest.home}, rows_[nest.firstRow].homeRadius, colours::orange, "home"});
        }
    }
    for (const ForagerSettings& settings : rows_) {
        for (const Gate& gate : settings.gates) {
            Shape line{Shape::Type::Path, {gate.from, gate.to}, 0, colours::grey, gate.name};
            if (std::ranges::find(scenery.shapes, line.points, &Shape::points) == scenery.shapes.end()) {
                scenery.shapes.push_back(std::move(line));
            }
        }
    }
}

void Foragers::account(std::size_t member, const WorldState& state, Account& account) const {
    const Forager& forager = foragers_[member];
    const Blackboard& board = forager.board;
    const ForagerSettings& settings = settingsOf(member);
    const Names& names = state.info().names;

    const char* doing = board.laden         ? "carrying food home"
                        : board.goingToFood ? "going to food"
                                            : "searching";
    Entry memory{"blackboard"};
    memory.children = {
        {"load", figure(forager.load)},
        {"smells", board.pile.found() ? names.of(board.pile.id) : "nothing"},
        {"avoiding", board.avoiding == 0 ? "no" : (board.avoiding > 0 ? "to the left" : "to the right")},
        {settings.home ? "ticks since home" : "ticks since eating", std::to_string(board.sinceFed)}};
    for (const AgentId pile : board.ignored) {
        memory.children.push_back({"ignores", names.of(pile)});
    }
    account.entries = {{"state", doing}, settings.tree.show(forager.trace), std::move(memory)};

    const Vec2 position = state.bodies()[members()[member].slot].position;
    const auto ahead = [&](double degrees, double reach) {
        return position + rotated(board.forward, degrees) * reach;
    };
    const TrailSettings* trail = board.laden ? (settings.homePheromone ? &*settings.homePheromone : nullptr)
                                             : (settings.pheromone ? &*settings.pheromone : nullptr);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        account.shapes.push_back(
            {.type = Shape::Type::Path,
             .points = {position, ahead(sides[i] * settings.feelerAngle, board.feelerReach)},
             .colour = board.touching[i] ? colours::red : colours::blue});
        if (trail != nullptr) {
            account.shapes.push_back({.type = Shape::Type::Cross,
                                      .points = {ahead(sides[i] * trail->sniffAngle, trail->sniffDistance)},
                                      .colour = board.laden ? colours::sky : colours::purple});
        }
    }
    if (board.pile.found()) {
        account.shapes.push_back(
            {Shape::Type::Arrow, {position, position + board.pile.offset}, 0, colours::green, "smell"});
    }
}

void Foragers::report(const WorldState& /*state*/, std::vector<Metric>& metrics, Json& /*result*/) const {
    metrics.insert(metrics.end(), {{"foragers_alive", alive_, true},
                                   {"food_gathered", stored_ + eaten_},
                                   {"gathered_50", halfGathered_, true},
                                   {"gathered_90", mostGathered_, true}});

    double total = 0;
    for (const Traffic& traffic : traffic_) {
        total += static_cast<double>(traffic.afterWarmup);
    }
    for (const Traffic& traffic : traffic_) {
        const auto passed = static_cast<double>(traffic.afterWarmup);
        metrics.push_back({"gate_" + traffic.name, passed, true});
        metrics.push_back(
            {"share_" + traffic.name, total > 0 ? std::optional(passed / total) : std::nullopt});
    }
}

} // namespace antenna
