#include "agents/allocation/strategies.hpp"

#include "agents/allocation/steering.hpp"

namespace antenna {
namespace {

class Greedy {
public:
    struct Settings {
        double standoff = 0;
        Idle idle = Idle::Wander;

        void declare(Declaration& keys) {
            declareStandoff(keys, standoff);
            declareIdle(keys, idle);
        }
    };

    Decision decide(const Settings& settings, Situation& situation) {
        const auto targets = situation.senses.targets();
        if (targets.empty()) {
            return {idleMove(settings.idle, situation), spinningFace(situation)};
        }
        const Vec2 viewCentre = situation.self.facing * viewDistance(settings, situation.abilities);
        const Observation& nearest = *std::ranges::min_element(targets, {}, [&](const Observation& target) {
            return squaredLength(situation.offsetTo(target.position) - viewCentre);
        });
        return {keepingStandoff(situation, nearest.position, settings.standoff),
                situation.offsetTo(nearest.position), nearest.id};
    }

    void account(const Settings& settings, const Telling& telling, Account& account) const {
        const AgentId target = telling.self.following;
        account.entries.push_back({"Target", target == nobody ? "none in sight" : telling.names.of(target)});
        if (target != nobody) {
            account.reasons.push_back({target, "following",
                                       "follows " + telling.names.of(target) +
                                           (viewDistance(settings, telling.abilities) > 0
                                                ? ", the nearest to the centre of its view"
                                                : ", the nearest that it sees")});
        }
        account.reasons.push_back({nobody, "no_radio", "has no radio, and goes only by what it sees"});
    }

private:
    /// How far ahead the centre of its view is. One that sees all round is at the centre.
    static double viewDistance(const Settings& settings, const Abilities& abilities) {
        return abilities.senseAngle < 360 ? settings.standoff : 0;
    }
};

} // namespace

Behaviour greedy() {
    return followerStrategy<Greedy>("greedy", "No radio: follows the nearest target that it senses.");
}

} // namespace antenna
