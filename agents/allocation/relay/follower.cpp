#include "agents/allocation/relay/follower.hpp"

#include "agents/allocation/relay/account.hpp"
#include "agents/allocation/relay/forecast.hpp"
#include "agents/allocation/relay/map_forecast.hpp"
#include "agents/allocation/relay/naming.hpp"

namespace antenna::relay {

Decision Follower::decide(const Settings& settings, Situation& now) {
    pilot_.locate(now);
    const Plan& own = pilot_.plan();
    gossip_.listen(picture_, own, sensor_, now);
    const auto reports = now.senses.targets();
    sensor_.learn(reports, now.world, [&](Vec2 place) {
        return own.sees(own.position, now.offsetTo(place), 0.2 * own.radius, now.world);
    });
    for (const Observation& seen : reports) {
        picture_.trackFor(seen.id).see(seen, now.tick, sensor_, now.world);
    }
    // News is not stale merely because the network is slow.
    picture_.forget(now.tick - gossip_.delay(), settings.memory, own.crossing());
    picture_.keepNearest(settings.neighbours, own, now.world);

    if (pilot_.dueToPlan()) {
        chartPaths(picture_.tracks, own, now.world);
        ruleOutPaths(picture_, own, sensor_.patience(), now.world);
        pilot_.replan(settings, picture_, now.world, now.random);
    }
    const AgentId named = chooseName(own, picture_, sensor_, now.abilities.commRadius, now.world);
    const Decision decision = pilot_.steer(settings, picture_, named, now.abilities, now.world);
    gossip_.speak(picture_, own, settings.talk, now);
    return decision;
}

void Follower::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    giveAccount(pilot_.plan(), picture_, telling, account);
    account.reasons.push_back({nobody, "unknown", "has neither seen nor heard of it lately"});
}

} // namespace antenna::relay
