#include "agents/allocation/relay/plan.hpp"

#include "agents/allocation/relay/per_path.hpp"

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
    // Every leg adds to every moment, if only 0, so that four moments are worked on at once, with no branch.
    PerMoment<Vec2> places;
    for (std::size_t first = 0; first < moments; first += 4) {
        const auto share = [&](std::size_t next) { return static_cast<float>(momentShares[first + next]); };
        const Four until = static_cast<float>(tick - planned) +
                           static_cast<float>(horizon) * Four{share(0), share(1), share(2), share(3)};
        Four x{};
        Four y{};
        Four reached = Four{} + static_cast<float>(stamp - planned);
#pragma GCC unroll 8
        for (std::size_t leg = 0; leg < moments; ++leg) {
            const Four next =
                greater(reached, lesser(until, Four{} + span * static_cast<float>(momentShares[leg])));
            x += static_cast<float>(legs[leg][0]) * (next - reached);
            y += static_cast<float>(legs[leg][1]) * (next - reached);
            reached = next;
        }
        for (std::size_t lane = 0; lane < 4; ++lane) {
            places[first + lane] = Vec2{x[lane], y[lane]} * (speed / fullSpeed);
        }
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
