#include "core/engine/placement.hpp"

#include "core/base/error.hpp"
#include "core/engine/world_state.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

constexpr int placingAttempts = 100'000;

Vec2 uniformPoint(const Box& box, Random& random) {
    return {random.uniform(box.low.x, box.high.x), random.uniform(box.low.y, box.high.y)};
}

} // namespace

AgentId populate(WorldState& state, GroupId group, const Placement& placement) {
    const auto count = static_cast<std::uint32_t>(placement.count);
    state.expect(count);
    const AgentId first = placement.addNames(state.editNames(), std::string(state.info().groups[group].stem));
    for (AgentId id = first; id < first + count; ++id) {
        Body body = state.create(group, id);
        Random draws = state.random(Purpose::Placement, body);
        body.heading = direction(placement.heading.value_or(draws.uniform(0, 360)));
        body.facing = body.heading;
        body.position = startingPoint(placement, state.world(), draws);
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
        return world.inside(*placement.position);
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
