#include "core/engine/team_population.hpp"

#include "core/engine/turn.hpp"

namespace antenna {

void TeamPopulation::decide(Turn& turn) {
    const Purpose purpose = role_ == Role::Mover ? Purpose::Motion : Purpose::Strategy;
    turn.forEachSituation(*this, purpose, [&](std::size_t index, Situation& situation) {
        const Member& member = members()[index];
        const Decision decision = team_->decide(index, member.row, situation);
        if (role_ != Role::Talker) {
            turn.intents[member.slot] = {decision};
        }
    });
}

void TeamPopulation::account(std::size_t member, const WorldState& state, Account& account) const {
    const Body& body = state.bodies()[members()[member].slot];
    const Telling telling{state.tick(), body, state.groupOf(body).abilities, state.world(),
                          state.info().names};
    team_->account(member, members()[member].row, telling, account);
}

} // namespace antenna
