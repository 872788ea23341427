#include "agents/allocation/steering.hpp"

namespace antenna {
namespace {

Vec2 zigzagMove(Situation& situation) {
    constexpr int attempts = 16;
    Vec2 move = situation.self.heading * situation.abilities.speed;
    // Those who trailed one target share a heading: keeping it, they would search as a pack.
    if (situation.self.following != nobody) {
        move = direction(situation.random.uniform(0, 360)) * situation.abilities.speed;
    }
    for (int i = 0; i < attempts && situation.world.ground().firstBarrier(situation.self.position, move);
         ++i) {
        move = direction(situation.random.uniform(0, 360)) * situation.abilities.speed;
    }
    return move;
}

} // namespace

void declareIdle(Declaration& keys, Idle& idle) {
    keys.choice("idle", idle, {"wander", "stay", "zigzag"},
                "Without a target: walk at random, stand still, or go straight and pick a new direction at "
                "each wall and after each chase.");
}

Vec2 idleMove(Idle idle, Situation& situation) {
    constexpr double wanderTurn = 15;
    return idle == Idle::Wander   ? randomStep(situation, wanderTurn)
           : idle == Idle::Zigzag ? zigzagMove(situation)
                                  : Vec2{};
}

void declareStandoff(Declaration& keys, double& standoff) {
    keys.add("standoff", standoff, "The distance that it keeps from its target.")
        .in(Dimension::Length)
        .atLeast(0);
}

void declareLead(Declaration& keys, int& lead) {
    keys.add("lead", lead, "It takes a target that it sees to be where that will be in this many ticks.")
        .in(Dimension::Time)
        .between(0, 10'000);
}

Vec2 placeAhead(const Observation& target, int lead, const World& world) {
    if (lead == 0) {
        return target.position;
    }
    const Vec2 path = target.velocity * lead;
    const auto obstacle = world.firstObstacle(target.position, path);
    const Vec2 place = world.inside(target.position + path * (obstacle ? 0.9 * obstacle->share : 1));
    return world.inObstacle(place) ? target.position : place;
}

Vec2 spinningFace(const Situation& situation) {
    const Abilities& abilities = situation.abilities;
    return abilities.senseAngle < 360 ? rotated(situation.self.facing, std::min(abilities.maxTurn, 180.0))
                                      : Vec2{};
}

Vec2 keepingStandoff(const Situation& situation, Vec2 point, double standoff) {
    const Vec2 offset = situation.offsetTo(point);
    return offset - unit(offset, situation.self.facing) * standoff;
}

double travelDistance(const Situation& situation, Vec2 from, Vec2 to) {
    const World& world = situation.world;
    if (!situation.findsWays()) {
        return world.distance(from, to);
    }
    const double way = world.wayLength(from, to);
    return std::isfinite(way) ? way : world.distance(from, to) + 1000 * length(world.size());
}

} // namespace antenna
