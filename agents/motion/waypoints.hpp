#pragma once

#include "agents/motion/walk.hpp"
#include "core/scenario/behaviour.hpp"

namespace antenna {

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
