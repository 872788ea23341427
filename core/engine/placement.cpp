#include "core/engine/placement.hpp"

#include "core/base/error.hpp"
#include "core/base/stop.hpp"
#include "core/engine/world_state.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace antenna {
namespace {

constexpr int placingAttempts = 100'000;

Vec2 uniformPoint(const Box& box, Random& random) {
    return {random.uniform(box.low.x, box.high.x), random.uniform(box.low.y, box.high.y)};
}

/// The discs that have their places, by cells at least as wide as the widest.
class PlacedDiscs {
public:
    PlacedDiscs(const World& world, double largestRadius)
        : world_(world),
          cells_{cellsAlong(world.size().x, largestRadius), cellsAlong(world.size().y, largestRadius)} {}

    std::size_t size() const { return discs_.size(); }
    void add(Vec2 centre, double radius) { discs_.emplace(cellOf(centre, {}), std::pair(centre, radius)); }

    bool leaveRoom(Vec2 centre, double radius) const {
        for (const double column : {-1, 0, 1}) {
            for (const double row : {-1, 0, 1}) {
                const auto [first, last] = discs_.equal_range(cellOf(centre, {column, row}));
                if (std::any_of(first, last, [&](const auto& other) {
                        return world_.distance(centre, other.second.first) < radius + other.second.second;
                    })) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    static double cellsAlong(double side, double radius) {
        return std::clamp(std::floor(side / radius / 2), 1.0, 1e9);
    }

    std::uint64_t cellOf(Vec2 point, Vec2 shift) const {
        const auto along = [&](double Vec2::* axis) {
            const double cell =
                std::floor((point - world_.bounds().low).*axis / world_.size().*axis * cells_.*axis);
            return static_cast<std::uint64_t>(std::fmod(cell + shift.*axis + cells_.*axis, cells_.*axis));
        };
        return along(&Vec2::x) << 32U | along(&Vec2::y);
    }

    const World& world_;
    Vec2 cells_;
    std::multimap<std::uint64_t, std::pair<Vec2, double>> discs_;
};

/// The first free place on a spiral about the body's own, in the same part of the ground. `step` is how far
/// along it others have got.
Vec2 freePlace(const Body& body, const PlacedDiscs& placed, std::uint64_t& step, const WorldState& state) {
    // As a sunflower's seeds lie (Vogel, 1979), which are a little over two radii apart at this scale.
    constexpr double goldenAngle = 137.50776405;
    constexpr double scale = 1.5;
    const double radius = state.groupOf(body).abilities.radius;
    const World& ground = state.worldOf(body).ground();
    const auto partAt = [&](Vec2 point) {
        return ground.obstacles().empty() ? 0 : ground.navigator().partAt(point);
    };
    for (const std::uint64_t last = step + placingAttempts + 10 * placed.size(); step < last; ++step) {
        const auto turns = static_cast<double>(step);
        const Vec2 point = body.position + direction(std::fmod(goldenAngle * turns, 360)) *
                                               (scale * radius * std::sqrt(turns));
        const Vec2 place = ground.inside(point);
        if ((ground.wraps() || place == point) && placed.leaveRoom(place, radius) &&
            (step == 0 || (!ground.inObstacle(place) && partAt(place) == partAt(body.position)))) {
            return place;
        }
    }
    throw InputError(fmt::format("there is no room for {}, whose radius is {:g}, beside the other followers",
                                 state.info().names.of(body.id), radius));
}

} // namespace

void setApart(std::span<Body* const> bodies, const WorldState& state) {
    const auto radiusOf = [&](const Body& body) {
        return body.kind == Kind::Follower ? state.groupOf(body).abilities.radius : 0;
    };
    std::set<AgentId> moving;
    double largest = 0;
    for (const Body* body : bodies) {
        if (radiusOf(*body) > 0) {
            moving.insert(body->id);
            largest = std::max(largest, radiusOf(*body));
        }
    }
    if (moving.empty()) {
        return;
    }
    for (const Body& body : state.bodies()) {
        largest = std::max(largest, radiusOf(body));
    }
    PlacedDiscs placed(state.world(), largest);
    for (const Body& body : state.bodies()) {
        if (radiusOf(body) > 0 && !moving.contains(body.id)) {
            placed.add(body.position, radiusOf(body));
        }
    }
    std::optional<std::pair<Vec2, GroupId>> spiral;
    std::uint64_t step = 0;
    for (Body* body : bodies) {
        if (radiusOf(*body) > 0) {
            stopIfAsked();
            const std::pair own(body->position, body->group);
            step = std::exchange(spiral, own) == own ? step : 0;
            body->position = freePlace(*body, placed, step, state);
            placed.add(body->position, radiusOf(*body));
        }
    }
}

AgentId populate(WorldState& state, GroupId group, const Placement& placement) {
    const auto count = static_cast<std::uint32_t>(placement.count);
    state.expect(count);
    const World world = state.world().forDisc(state.info().groups[group].abilities.radius);
    const AgentId first = placement.addNames(state.editNames(), std::string(state.info().groups[group].stem));
    for (AgentId id = first; id < first + count; ++id) {
        Body body = state.create(group, id);
        Random draws = state.random(Purpose::Placement, body);
        body.heading = direction(placement.heading.value_or(draws.uniform(0, 360)));
        body.facing = body.heading;
        body.position = startingPoint(placement, world.ground(), draws);
        state.enter(body, placement.position || placement.region);
    }
    return first;
}

std::optional<Vec2> pointInPart(const World& world, std::uint32_t part, Random& random) {
    const Navigator& navigator = world.navigator();
    for (int attempt = 0; attempt < placingAttempts && part < navigator.parts().size(); ++attempt) {
        const Vec2 point = uniformPoint(navigator.parts()[part].bounds, random);
        if (!world.inObstacle(world.inside(point)) && navigator.partAt(point) == part) {
            return world.inside(point);
        }
    }
    return std::nullopt;
}

Vec2 startingPoint(const Placement& placement, const World& world, Random& random) {
    if (placement.position) {
        return world.nearestInside(*placement.position);
    }
    if (!placement.region && !world.obstacles().empty()) {
        if (const auto point = pointInPart(world, world.startingPart(), random)) {
            return *point;
        }
    }
    const Box region = placement.region.value_or(world.bounds());
    for (int attempt = 0; attempt < placingAttempts; ++attempt) {
        if (const Vec2 point = world.inside(uniformPoint(region, random)); !world.inObstacle(point)) {
            return point;
        }
    }
    throw InputError(fmt::format("obstacles leave no room in the region [{}, {}, {}, {}]", region.low.x,
                                 region.low.y, region.high.x, region.high.y));
}

} // namespace antenna
