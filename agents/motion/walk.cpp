#include "agents/motion/walk.hpp"

#include "core/space/pace.hpp"

namespace antenna {

double Walk::begin(const Situation& situation, Vec2 goal) {
    const World& world = situation.world;
    const Body& body = situation.self;
    const Abilities& abilities = situation.abilities;
    if (!hasBegun() || goal != goal_ ||
        world.distance(world.inside(place()), body.position) > 1e-6 * abilities.speed) {
        ahead_ = {body.position};
        turnTo(goal, world);
    }
    if (!abilities.maxAcceleration) {
        return abilities.speed;
    }
    return std::min({abilities.speed, safePace(ahead_, *abilities.maxAcceleration),
                     length(body.velocity) + *abilities.maxAcceleration});
}

void Walk::turnTo(Vec2 goal, const World& world) {
    goal_ = goal;
    ahead_ = world.way(world.inside(place()), goal).points;
}

bool Walk::advance(double& distance) {
    while (ahead_.size() > 1) {
        const Vec2 leg = ahead_[1] - ahead_[0];
        if (length(leg) > distance) {
            ahead_[0] += leg * (distance / length(leg));
            distance = 0;
            return false;
        }
        distance -= length(leg);
        ahead_.erase(ahead_.begin());
    }
    return true;
}

void Walk::addWayTo(Account& account) const {
    if (ahead_.size() > 1) {
        account.shapes.push_back({Shape::Type::Path, ahead_, 0, colours::sky});
    }
}

} // namespace antenna
