#pragma once

#include "core/base/declaration.hpp"
#include "core/strategy/situation.hpp"

// Moves that follower strategies share.
namespace antenna {

/// What a follower does without a target.
enum class Idle { Wander, Stay, Zigzag };

void declareIdle(Declaration& keys, Idle& idle);
Vec2 idleMove(Idle idle, Situation& situation);

/// The facing that turns a view cone as fast as it can turn. Zero for one who sees all round.
Vec2 spinningFace(const Situation& situation);

void declareStandoff(Declaration& keys, double& standoff);
void declareLead(Declaration& keys, int& lead);

/// Where a target will be in so many ticks if it keeps its velocity, or short of the first obstacle.
Vec2 placeAhead(const Observation& target, int lead, const World& world);

/// The move to `standoff` short of a point, backing off if need be.
Vec2 keepingStandoff(const Situation& situation, Vec2 point, double standoff);

/// Whether it has an obstacle to go round on its way to a point. Never with `navigation: straight`.
inline bool mustGoRound(const Situation& situation, Vec2 point) {
    return situation.findsWays() &&
           situation.world.ground().firstObstacle(situation.self.position, situation.offsetTo(point));
}

/// A decision that makes for a point as if nothing were between, changed to go round what is.
inline Decision goingRound(Decision straight, const Situation& situation, Vec2 point) {
    if (mustGoRound(situation, point)) {
        straight.move = situation.offsetTo(point);
        straight.navigate = true;
    }
    return straight;
}

/// How far it would have to travel between two points. One with no way to it is farther than any with.
double travelDistance(const Situation& situation, Vec2 from, Vec2 to);

} // namespace antenna
