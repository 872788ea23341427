#include "agents/forager/foragers.hpp"

#include "core/base/maths.hpp"

// A forager's tick: what it touches and senses, what its tree makes of that, and what follows.
namespace antenna {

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

} // namespace antenna
