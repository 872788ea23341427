#include "agents/colony/colonies.hpp"

// What each caste decides, from the state at the tick's start.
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

} // namespace antenna
