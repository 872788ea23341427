#include "agents/motion/waypoints.hpp"

#include "core/space/box_tree.hpp"
#include "core/space/forms.hpp"
#include "core/space/travel.hpp"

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

void Waypoints::Settings::declare(Declaration& keys) {
    keys.add("points", points, "The points, in order. It starts at the first unless the group is placed.")
        .required()
        .fixed();
    keys.add("loop", loop, "Whether it heads for the first point again after the last.").fixed();
    for (std::size_t i = 0; i < points.size(); ++i) {
        lapLength += length(points[(i + 1) % points.size()] - points[i]);
    }
}

void Waypoints::Settings::review(const Review& review) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
        review.requireOpen("points." + std::to_string(i),
                           review.world.wraps() ? review.world.inside(points[i]) : points[i]);
    }
}

void Waypoints::enter(const Settings& settings, Body& body, Entrance& entrance) {
    place_ = entrance.placed ? body.position : settings.points.front();
    body.position = entrance.world.nearestInside(place_);

    Waypoints ahead = *this;
    ahead.advance(settings, pace(settings, entrance.abilities));
    body.velocity = ahead.place_ - place_;
    if (entrance.abilities.findsWays(entrance.world)) {
        const auto goal = std::ranges::find_if(settings.points, [&](Vec2 point) { return point != place_; });
        const Way way = entrance.world.way(body.position, goal != settings.points.end() ? *goal : place_);
        body.velocity =
            entrance.abilities.maxAcceleration ? Vec2{} : way.at(entrance.abilities.speed) - body.position;
    }
}

Decision Waypoints::decide(const Settings& settings, Situation& situation) {
    // A disc or a wheeled agent cannot keep to the line itself, so it must go on from where it is.
    if (situation.findsWays() || situation.abilities.radius > 0 ||
        situation.abilities.drive == Drive::Differential) {
        return decideByWay(settings, situation);
    }
    const Abilities& abilities = situation.abilities;
    if (situation.self.detour != 0 || abilities.maxAcceleration || walk_.hasBegun()) {
        // The last move may have gone otherwise than it meant, so go on from where it really ended.
        place_ += situation.world.offset(situation.world.inside(place_), situation.self.position);
        walk_ = {};
    }
    const Vec2 from = place_;
    if (!abilities.maxAcceleration) {
        advance(settings, abilities.speed);
        return {place_ - from};
    }
    // It is not done until it has come to rest on the last point.
    next_ = std::min(next_, settings.points.size() - 1);
    advance(settings, std::min(pace(settings, abilities),
                               length(situation.self.velocity) + *abilities.maxAcceleration));
    return {place_ - from};
}

Decision Waypoints::decideByWay(const Settings& settings, const Situation& situation) {
    const World& world = situation.world;
    const std::size_t count = settings.points.size();
    next_ = situation.abilities.maxAcceleration ? std::min(next_, count - 1) : next_;
    if (next_ == count) {
        return {};
    }
    double left = walk_.begin(situation, settings.points[next_]);
    // At most a lap, so that no speed makes a tick slow.
    for (std::size_t passed = 0; walk_.advance(left); ++passed) {
        next_ = settings.loop ? (next_ + 1) % count : next_ + 1;
        if (next_ == count || passed == count) {
            break;
        }
        walk_.turnTo(settings.points[next_], world);
    }
    place_ = world.inside(walk_.place());
    return situation.headFor(place_);
}

void Waypoints::account(const Settings& /*settings*/, const Telling& /*telling*/, Account& account) const {
    walk_.addWayTo(account);
}

double Waypoints::pace(const Settings& settings, const Abilities& abilities) const {
    if (!abilities.maxAcceleration) {
        return abilities.speed;
    }
    const std::size_t count = settings.points.size();
    std::vector<Vec2> ahead{place_};
    double toStop = abilities.speed * (abilities.speed / *abilities.maxAcceleration + 1);
    for (std::size_t i = next_; i < (settings.loop ? next_ + count + 1 : count) && toStop > 0; ++i) {
        if (const Vec2 point = settings.points[i % count]; point != ahead.back()) {
            toStop -= length(point - ahead.back());
            ahead.push_back(point);
        }
    }
    return std::min(abilities.speed, safePace(ahead, *abilities.maxAcceleration));
}

void Waypoints::advance(const Settings& settings, double distance) {
    while (next_ < settings.points.size()) {
        const Vec2 leg = settings.points[next_] - place_;
        if (length(leg) > distance) {
            place_ += leg * (distance / length(leg));
            return;
        }
        distance -= length(leg);
        place_ = settings.points[next_++];
        if (next_ == settings.points.size() && settings.loop && settings.lapLength > 0) {
            next_ = 0;
            // Whole laps change nothing, and no speed may make a tick slow.
            distance = std::fmod(distance, settings.lapLength);
        }
    }
}

} // namespace antenna
