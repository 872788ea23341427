#pragma once

#include "core/engine/account.hpp"
#include "core/engine/situation.hpp"

namespace antenna {

/// A walk by the shortest way to a goal that stays put. The way is searched for once, and again only if the
/// agent strays from it.
class Walk {
public:
    /// Call first on each tick. Returns how far the agent may go on it.
    double begin(const Situation& situation, Vec2 goal);
    /// Goes on from where the walk has got to, toward another goal.
    void turnTo(Vec2 goal, const World& world);
    /// Walks on, and takes what it walked off `distance`. Returns whether it has come to the way's end.
    bool advance(double& distance);

    bool hasBegun() const { return !ahead_.empty(); }
    /// On a torus it may lie past an edge.
    Vec2 place() const { return ahead_.front(); }
    /// Draws the rest of the way.
    void addWayTo(Account& account) const;

private:
    Vec2 goal_;
    /// Where it has got to, and then the rest of the way's points.
    std::vector<Vec2> ahead_;
};

} // namespace antenna
