#include "agents/allocation/relay/plan.hpp"

#include <utility>

namespace antenna::relay {
namespace {

constexpr double fullSpeed = 127;

} // namespace

void Plan::describe(const Body& body, const Abilities& abilities, Tick tick) {
    id = body.id;
    stamp = tick;
    position = body.position;
    facing = body.facing;
    speed = static_cast<float>(abilities.speed);
    radius = static_cast<float>(abilities.senseRadius);
    cone = abilities.senseAngle >= 360 ? -1 : static_cast<float>(direction(abilities.senseAngle / 2).x);
}

void Plan::setRoute(const PerMoment<Vec2>& velocities, double ticks) {
    planned = stamp;
    span = static_cast<float>(ticks);
    for (std::size_t leg = 0; leg < moments; ++leg) {
        const Vec2 share = speed > 0 ? capped(velocities[leg] / speed, 1) * fullSpeed : Vec2{};
        legs[leg] = {static_cast<std::int8_t>(std::lround(share.x)),
                     static_cast<std::int8_t>(std::lround(share.y))};
    }
}

Vec2 Plan::velocityOn(std::size_t leg) const {
    return Vec2{static_cast<double>(legs[leg][0]), static_cast<double>(legs[leg][1])} * (speed / fullSpeed);
}

Vec2 Plan::velocityAt(Tick tick) const {
    const auto leg = std::ranges::lower_bound(momentShares, (tick - planned + 0.5) / span);
    return leg == momentShares.end() ? Vec2{} : velocityOn(leg - momentShares.begin());
}

PerMoment<Vec2> Plan::travel(Tick tick, double horizon) const {
    // Every leg adds to every moment, if only 0, so that the moments are worked on together with no branch.
    PerMoment<float> until;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        until[moment] = static_cast<float>(tick - planned + horizon * momentShares[moment]);
    }
    PerMoment<float> x{};
    PerMoment<float> y{};
    auto begin = static_cast<float>(stamp - planned);
    for (std::size_t leg = 0; leg < moments; ++leg) {
        const float end = std::max(begin, span * static_cast<float>(momentShares[leg]));
        for (std::size_t moment = 0; moment < moments; ++moment) {
            const float lasts = std::min(std::max(until[moment], begin), end) - begin;
            x[moment] += static_cast<float>(legs[leg][0]) * lasts;
            y[moment] += static_cast<float>(legs[leg][1]) * lasts;
        }
        begin = end;
    }
    PerMoment<Vec2> places;
    for (std::size_t moment = 0; moment < moments; ++moment) {
        places[moment] = Vec2{x[moment], y[moment]} * (speed / fullSpeed);
    }
    return places;
}

Vec2 Plan::positionAt(Tick tick, const World& world) const {
    Vec2 place = position;
    double time = stamp - planned;
    for (std::size_t leg = 0; leg < moments && time < tick - planned; ++leg) {
        const double end = std::clamp<double>(span * momentShares[leg], time, tick - planned);
        place += velocityOn(leg) * (end - std::exchange(time, end));
    }
    return world.bounds().contains(place) ? place : world.inside(place);
}

} // namespace antenna::relay
