#include "agents/allocation/relay/forecast.hpp"
#include "agents/allocation/relay/gossip.hpp"
#include "agents/allocation/relay/knowledge.hpp"
#include "agents/allocation/relay/naming.hpp"
#include "agents/allocation/relay/pilot.hpp"
#include "agents/allocation/strategies.hpp"
#include "core/robot/perception.hpp"
#include "core/strategy/behaviour.hpp"

namespace antenna::relay {
namespace {

/// The protocol: gossip sightings and plans, plan round the plans of others, and agree on names.
class Follower {
public:
    struct Settings : PilotSettings {
        double memory = 4;
        double talk = 50;

        void declare(Declaration& keys) {
            PilotSettings::declare(keys);
            keys.add("memory", memory, "Crossings until it forgets a target that no one has seen.")
                .atLeast(0);
            keys.add("talk", talk,
                     "The most bytes a tick that it sends, on average. A budget or a busy channel lowers "
                     "that.")
                .in(Dimension::ByteRate)
                .atLeast(0);
        }
    };

    Decision decide(const Settings& settings, Situation& now);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    Knowledge knowledge_;
    Pilot pilot_;
    Gossip gossip_;
};

Decision Follower::decide(const Settings& settings, Situation& now) {
    pilot_.locate(now);
    const Plan& own = pilot_.plan();
    const SensorFigures& sensor = now.abilities.sensor;
    gossip_.listen(knowledge_, own, now);
    for (const Observation& seen : now.senses.targets()) {
        if (now.perception != nullptr) {
            knowledge_.trackFor(seen.id).take(seen, *now.perception->tracker().track(seen.id), now.world);
        } else {
            knowledge_.trackFor(seen.id).see(seen, now.tick, sensor, now.world);
        }
    }

    // News is not stale merely because the network is slow.
    knowledge_.forget(now.tick - gossip_.delay(), settings.memory, own.crossing());
    knowledge_.keepNearest(settings.neighbours, own, now.world);

    if (pilot_.dueToPlan(knowledge_, now.world)) {
        chartPaths(knowledge_.tracks, own, now.world);
        ruleOutPaths(knowledge_, own, patienceOf(sensor), now.world);
        pilot_.replan(settings, knowledge_, now.world, now.random);
    }
    const AgentId named = chooseName(own, knowledge_, sensor, now.abilities.commRadius, now.world);
    const Decision decision = pilot_.steer(settings, knowledge_, named, now.abilities, now.world);
    gossip_.speak(knowledge_, own, settings.talk, now);
    return decision;
}

void Follower::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    giveAccount(pilot_.plan(), knowledge_, telling, account);
    account.reasons.push_back({nobody, "unknown", "has neither seen nor heard of it lately"});
}

} // namespace

Behaviour protocol() {
    Behaviour behaviour = followerStrategy<Follower>(
        "relay",
        "Forecasts targets' paths and plans round its team-mates' plans, to be in place for hand-offs.");
    behaviour.nameless = Behaviour::Nameless::Gossiped;
    return behaviour;
}

} // namespace antenna::relay
