#pragma once

#include "core/strategy/account.hpp"
#include "core/strategy/behaviour.hpp"
#include "core/strategy/situation.hpp"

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

/// Walks a polyline in plain coordinates, so on a torus a point beyond an edge leads across it.
class Waypoints {
public:
    struct Settings {
        std::vector<Vec2> points;
        bool loop = false;
        double lapLength = 0;

        void declare(Declaration& keys);
        void review(const Review& review) const;
    };

    void enter(const Settings& settings, Body& body, Entrance& entrance);
    Decision decide(const Settings& settings, Situation& situation);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    Decision decideByWay(const Settings& settings, const Situation& situation);
    /// The longest step after which it can still take the bends ahead.
    double pace(const Settings& settings, const Abilities& abilities) const;
    /// Walks on, carrying what is left of the distance round each corner.
    void advance(const Settings& settings, double distance);

    Vec2 place_;
    std::size_t next_ = 0;
    Walk walk_;
};

} // namespace antenna
