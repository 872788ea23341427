#include "agents/allocation/relay/follower.hpp"

#include "agents/allocation/relay/account.hpp"
#include "agents/allocation/relay/forecast.hpp"
#include "agents/allocation/relay/naming.hpp"
#include "agents/allocation/relay/news.hpp"

namespace antenna::relay {

Decision Follower::decide(const Settings& settings, Situation& now) {
    pilot_.locate(now.self, now.abilities, now.tick);
    const Plan& own = pilot_.plan();
    for (const Message* message : now.inbox) {
        if (message->is(newsType)) {
            const auto& [tracks, plans] = readNews(message->payload);
            delay_ = now.tick - message->sent;
            picture_.hear(tracks);
            picture_.hear(plans, own.id);
        }
    }
    picture_.see(now.senses.targets(), now.tick, now.world);
    picture_.forget(now.tick - delay_, settings.memory, own.crossing());
    picture_.keepNearest(settings.neighbours, own, now.world);

    const bool planning = pilot_.dueToPlan();
    if (planning) {
        ruleOutPaths(picture_, own, now.world);
        pilot_.replan(settings, picture_, now.world, now.random);
    }
    const AgentId named = chooseName(own, picture_, now.abilities.commRadius, now.world);
    const Decision decision = pilot_.steer(settings, picture_, named, now.abilities, now.world);

    // Others' plans are most of the bytes and change slowly, so a crowd's are passed on only now and then.
    constexpr std::size_t fewMates = 8;
    sendNews(own, picture_, planning || picture_.mates.size() <= fewMates, now);
    return decision;
}

void Follower::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    giveAccount(pilot_.plan(), picture_, telling, account);
    account.reasons.push_back({nobody, "unknown", "has neither seen nor heard of it lately"});
}

} // namespace antenna::relay
