#include "agents/allocation/relay/planner.hpp"

#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

struct Trial {
    Route route;
    PerMoment<Vec2> pulls;
    double worth = -1;
};

Trial judged(const Route& route, const Prospects& prospects, bool withPulls) {
    Trial trial{route, {}, 0};
    Vec2 place;
    for (std::size_t leg = 0; leg < moments; ++leg) {
        place += route[leg] * prospects[leg].lasts;
        const Gain gain = prospects.gainAt(leg, place, withPulls);
        trial.worth += gain.worth;
        trial.pulls[leg] = gain.pull;
    }
    return trial;
}

/// Gradient ascent. A leg moves every later place, so it feels the sum of their pulls.
Trial climbed(const Route& start, const Prospects& prospects, double speed, int rounds, double step) {
    Trial best = judged(start, prospects, true);
    for (int round = 1; round <= rounds; ++round) {
        double noise = 0;
        for (const Vec2 pull : best.pulls) {
            noise += tuning::damping * squaredLength(pull);
        }
        if (noise == 0) {
            break;
        }
        Route route;
        Vec2 pull;
        for (std::size_t leg = moments; leg-- > 0;) {
            pull += best.pulls[leg];
            route[leg] = capped(
                best.route[leg] + pull * (step * speed / std::sqrt(squaredLength(pull) + noise)), speed);
        }
        const Trial next = judged(route, prospects, round < rounds);
        if (next.worth > best.worth) {
            best = next;
        } else {
            step *= 0.4;
        }
    }
    return best;
}

Route restOfRoute(const Plan& own, const Prospects& prospects) {
    const PerMoment<Vec2> places = own.travel(own.stamp, prospects[moments - 1].ticks);
    Route route;
    for (std::size_t leg = 0; leg < moments; ++leg) {
        route[leg] = (places[leg] - (leg > 0 ? places[leg - 1] : Vec2{})) / prospects[leg].lasts;
    }
    return route;
}

/// After its first `kept` legs, the route makes for where a target will be at a moment, and then runs
/// ahead of it.
Route meeting(Route route, std::size_t kept, AgentId target, std::size_t moment, const Prospects& prospects,
              double speed) {
    Vec2 place;
    Vec2 aim;
    for (std::size_t leg = 0; leg < moments; ++leg) {
        const std::vector<Prize>& prizes = prospects[std::clamp(leg + 1, moment, moments - 1)].prizes;
        if (const auto prize = std::ranges::find(prizes, target, &Prize::target); prize != prizes.end()) {
            aim = prize->cloud.centre;
        }
        if (leg >= kept) {
            route[leg] = capped((aim - place) / prospects[leg].lasts, speed);
        }
        place += route[leg] * prospects[leg].lasts;
    }
    return route;
}

/// The best of a straight route and of one meeting with each target. They are drawn afresh each
/// time, so over a few plans much is tried at little cost.
Trial freshRoute(const Route& old, const Prospects& prospects, double speed, Random& random) {
    Trial best;
    const auto consider = [&](const Route& route) {
        if (const Trial trial = judged(route, prospects, false); trial.worth > best.worth) {
            best = trial;
        }
    };
    const int kept = random.chance(tuning::keepStart) ? 2 + random.below(3) : 0;
    Route straight = old;
    std::fill(straight.begin() + kept, straight.end(), direction(random.uniform(0, 360)) * speed);
    consider(straight);
    const std::size_t moment = 2 + random.below(moments - 2);
    for (const Prize& prize : prospects[moment].prizes) {
        if (prize.target != nobody) {
            consider(meeting(old, kept, prize.target, moment, prospects, speed));
        }
    }
    return best;
}

} // namespace

Route bestRoute(const Plan& own, const Prospects& prospects, Random& random) {
    const Trial old = climbed(restOfRoute(own, prospects), prospects, own.speed, 4, tuning::climbStep);
    Trial rival = freshRoute(old.route, prospects, own.speed, random);
    if (rival.worth > tuning::hope * old.worth) {
        rival = climbed(rival.route, prospects, own.speed, 1, tuning::rivalStep);
    }
    return rival.worth > old.worth * (1 + tuning::loyalty) ? rival.route : old.route;
}

} // namespace antenna::relay
