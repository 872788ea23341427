#include "agents/models.hpp"

#include "agents/motion/waypoints.hpp"
#include "core/base/maths.hpp"
#include "core/engine/placement.hpp"
#include "core/space/ways/navigator.hpp"

namespace antenna {
namespace {

struct Still {
    using Settings = NoSettings;

    Decision decide(const Settings& /*settings*/, Situation& /*situation*/) { return {}; }
};

void startRunning(Body& body, const Entrance& entrance) {
    body.velocity = body.heading * entrance.abilities.speed;
}

struct RandomWalk {
    struct Settings {
        double turn = 45;

        void declare(Declaration& keys) {
            keys.add("turn", turn, "The largest turn in one tick, in degrees either way.")
                .in(Dimension::TurnRate)
                .between(0, 180);
        }
    };

    void enter(const Settings& /*settings*/, Body& body, Entrance& entrance) { startRunning(body, entrance); }
    Decision decide(const Settings& settings, Situation& situation) {
        return {randomStep(situation, settings.turn)};
    }
};

struct Evade : RandomWalk {
    Decision decide(const Settings& settings, Situation& situation) {
        const auto followers = situation.senses.followers();
        if (followers.empty()) {
            return RandomWalk::decide(settings, situation);
        }
        Vec2 away;
        for (const Observation& follower : followers) {
            // Nearer followers weigh more.
            const Vec2 offset = situation.offsetTo(follower.position);
            away -= offset / std::max(squaredLength(offset), 1e-100);
        }
        return {unit(away, situation.self.heading) * situation.abilities.speed};
    }
};

class RandomWaypoint {
public:
    struct Settings {
        int pause = 0;

        void declare(Declaration& keys) {
            keys.add("pause", pause, "Ticks to wait at each point.").in(Dimension::Time).atLeast(0);
        }
    };

    Decision decide(const Settings& settings, Situation& situation) {
        if (situation.tick < waitsUntil_) {
            return {};
        }
        if (situation.findsWays()) {
            return decideByWay(settings, situation);
        }
        // One that meets an obstacle turns away, for its goal may lie inside it.
        if (!goal_ || situation.self.detour != 0) {
            const Box& bounds = situation.world.bounds();
            goal_ = {situation.random.uniform(bounds.low.x, bounds.high.x),
                     situation.random.uniform(bounds.low.y, bounds.high.y)};
        }
        const Vec2 way = situation.offsetTo(*goal_);
        if (length(way) <= situation.abilities.speed &&
            !situation.world.firstObstacle(situation.self.position, way)) {
            goal_.reset();
            waitsUntil_ = situation.tick + 1 + settings.pause;
        }
        return {way};
    }

    void account(const Settings& /*settings*/, const Telling& /*telling*/, Account& account) const {
        walk_.addWayTo(account);
    }

private:
    Decision decideByWay(const Settings& settings, Situation& situation) {
        const World& world = situation.world;
        const Vec2 from = situation.self.position;
        if (!goal_) {
            goal_ = pointInPart(world, world.navigator().partAt(from), situation.random).value_or(from);
        }
        double pace = walk_.begin(situation, *goal_);
        if (walk_.advance(pace)) {
            goal_.reset();
            waitsUntil_ = situation.tick + 1 + settings.pause;
        }
        return situation.headFor(world.inside(walk_.place()));
    }

    Walk walk_;
    std::optional<Vec2> goal_;
    Tick waitsUntil_ = 0;
};

class Levy {
public:
    struct Settings {
        double scale = 1;
        double shape = 1;

        void declare(Declaration& keys) {
            keys.add("scale", scale, "The shortest leg.").in(Dimension::Length).above(0);
            keys.add("shape", shape, "The Pareto exponent: the lower, the more long legs.").above(0);
        }
    };

    void enter(const Settings& /*settings*/, Body& body, Entrance& entrance) { startRunning(body, entrance); }

    Decision decide(const Settings& settings, Situation& situation) {
        Vec2 way = situation.self.heading;
        if (legLeft_ <= 0) {
            way = direction(situation.random.uniform(0, 360));
            legLeft_ = settings.scale / maths::pow(1 - situation.random.uniform(), 1 / settings.shape);
        }
        const double step = std::min(legLeft_, situation.abilities.speed);
        legLeft_ -= step;
        return {way * step};
    }

private:
    double legLeft_ = 0;
};

} // namespace

void addMotions(Catalogue& catalogue) {
    using families::motion;
    catalogue.add(
        behaviourOf<RandomWalk>(motion, "random_walk", "Turns by a random angle, then moves at full speed."));
    catalogue.add(behaviourOf<Still>(motion, "still", "Stays where it starts."));
    catalogue.add(
        behaviourOf<Waypoints>(motion, "waypoints", "Goes through a list of points at full speed."));
    catalogue.add(behaviourOf<RandomWaypoint>(motion, "random_waypoint",
                                              "Goes to a random point, waits, and does so again."));
    catalogue.add(behaviourOf<Levy>(
        motion, "levy", "Goes in straight legs of random direction, most short and a few very long."));
    catalogue.add(behaviourOf<Evade>(
        motion, "evade", "Runs from the followers that it senses, and otherwise walks at random."));
}

} // namespace antenna
