#include "core/engine/placement.hpp"

#include "core/base/error.hpp"
#include "core/engine/world_state.hpp"

#include <fmt/core.h>

namespace antenna {

AgentId populate(WorldState& state, GroupId group, const Placement& placement) {
    const auto count = static_cast<std::uint32_t>(placement.count);
    state.expect(count);
    Names& names = state.editNames();
    const AgentId first =
        placement.name && count == 1
            ? names.addExact(*placement.name)
            : names.addNumbered(placement.name.value_or(state.info().groups[group].stem), count);
    const World& world = state.world();
    for (AgentId id = first; id < first + count; ++id) {
        Body body = state.create(group, id);
        Random draws = state.random(Purpose::Placement, body);
        body.heading = direction(placement.heading.value_or(draws.uniform(0, 360)));
        body.facing = body.heading;
        body.position = placement.position
                            ? world.inside(*placement.position)
                            : openPoint(world, placement.region.value_or(world.bounds()), draws);
        state.enter(body, placement.position || placement.region);
    }
    return first;
}

Vec2 openPoint(const World& world, const Box& region, Random& random) {
    constexpr int attempts = 100'000;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const Vec2 point = world.inside(
            {random.uniform(region.low.x, region.high.x), random.uniform(region.low.y, region.high.y)});
        if (!world.inObstacle(point)) {
            return point;
        }
    }
    throw InputError(fmt::format("obstacles leave no room in the region [{}, {}, {}, {}]", region.low.x,
                                 region.low.y, region.high.x, region.high.y));
}

} // namespace antenna
