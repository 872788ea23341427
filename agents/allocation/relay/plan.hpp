#pragma once

#include "core/strategy/situation.hpp"

#include <array>

namespace antenna::relay {

/// A route has this many straight legs, and is judged at the end of each.
inline constexpr std::size_t moments = 8;

template <class Item>
using PerMoment = std::array<Item, moments>;

/// When each leg ends, as a share of the horizon. The near future is cut finer.
inline constexpr PerMoment<double> momentShares = [] {
    PerMoment<double> shares{};
    for (std::size_t moment = 0; moment < moments; ++moment) {
        const double share = static_cast<double>(moment + 1) / moments;
        shares[moment] = share * (0.1 + 0.9 * share);
    }
    return shares;
}();

/// What a follower announces of itself.
struct Plan {
    Vec2 position;
    /// Where its view points after its move.
    Vec2 facing{1, 0};
    AgentId id = nobody;
    Tick stamp = 0;
    float speed = 0;
    float radius = 0;
    /// The cosine of half its view angle.
    float cone = -1;
    AgentId named = nobody;

    /// The route began on the tick `planned`, and lasts `span` ticks.
    Tick planned = 0;
    float span = 1;
    /// Each leg's velocity, in 127ths of the speed.
    PerMoment<std::array<std::int8_t, 2>> legs{};
    /// The target that it means to serve at each moment, and the chance, in 255ths, that it will.
    PerMoment<AgentId> serves{};
    PerMoment<std::uint8_t> busy{};

    /// Of its own plan: whether it finds its way among obstacles.
    bool onMap = false;
    /// Whether it was heard from the follower itself, and so with all that it saw.
    bool firstHand = false;
    /// The worth of passing it on to those who missed it.
    float unshared = 0;

    Plan() { serves.fill(nobody); }

    /// Brings all but the intentions up to date.
    void describe(const Body& body, const Abilities& abilities, Tick tick);
    void setRoute(const PerMoment<Vec2>& velocities, double ticks);

    /// The protocol's unit of time: the ticks that it takes to travel its own sense radius.
    double crossing() const { return speed > 0 ? std::clamp(double{radius} / speed, 4.0, 1e6) : 4; }
    bool hasCone() const { return cone > -1; }
    Vec2 velocityAt(Tick tick) const;
    /// Offsets from `position` along the route, at the moments of a horizon that begins on `tick`.
    PerMoment<Vec2> travel(Tick tick, double horizon) const;
    Vec2 positionAt(Tick tick, const World& world) const;
    /// Whether from `place` it could see something at `offset`, with `margin` of its range to spare.
    bool reaches(Vec2 place, Vec2 offset, double margin, const World& world) const {
        const double reach = radius - margin;
        return reach >= 0 && squaredLength(offset) <= reach * reach &&
               (world.obstacles().empty() || !world.firstObstacle(place, offset));
    }
    /// The same, without turning.
    bool sees(Vec2 place, Vec2 offset, double margin, const World& world) const {
        return reaches(place, offset, margin, world) &&
               (!hasCone() || dot(offset, facing) >= cone * length(offset));
    }

private:
    Vec2 velocityOn(std::size_t leg) const;
};

} // namespace antenna::relay
