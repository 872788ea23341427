#include "core/engine/movement.hpp"

#include "core/robot/drive.hpp"
#include "core/space/travel.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

[[noreturn]] void refuseMove(const Body& body, const WorldState& state) {
    throw std::runtime_error(fmt::format("tick {}: {} asked for a move that is not a finite number",
                                         state.tick(), state.info().names.of(body.id)));
}

bool nothingInTheWay(const World& world, Vec2 place) {
    const Box& bounds = world.bounds();
    return world.obstacles().empty() && place.x >= bounds.low.x && place.x < bounds.high.x &&
           place.y >= bounds.low.y && place.y < bounds.high.y;
}

void moveAnyhow(Vec2 move, bool placed, Body& body, double speed, const World& world) {
    if (placed) {
        const Vec2 place = world.inside(move);
        body.velocity = world.offset(body.position, place);
        body.position = place;
    } else {
        const Vec2 step = capped(move, speed);
        const Arrival arrival = travel(world, body.position, step, body.detour);
        body.heldUp = arrival.detour != 0 &&
                      2 * dot(world.offset(body.position, arrival.position), step) < squaredLength(step);
        body.position = arrival.position;
        body.velocity = arrival.velocity;
        body.detour = arrival.detour;
    }
    body.heading = unit(body.velocity, body.heading);
}

/// Carries the rest of a step round each corner, as far as its acceleration lets it keep to the way.
void moveAlongWay(Vec2 goal, Body& body, const Abilities& abilities, const World& world) {
    const Vec2 end = nextOnWay(goal, body, abilities, world);
    const Vec2 step = end - body.position;
    if (length(step - body.velocity) > abilities.maxAcceleration.value_or(HUGE_VAL) * (1 + 1e-9)) {
        moveAnyhow(attainable(step, body, abilities), false, body, abilities.speed, world);
        return;
    }
    // Rounding can put a point of an outline inside it.
    const Vec2 place = world.inside(end);
    body.position = world.inObstacle(place)
                        ? world.inside(world.navigator().nearestReachable(place, body.position))
                        : place;
    body.velocity = step;
    body.heading = unit(step, body.heading);
    body.detour = 0;
    body.heldUp = false;
}

} // namespace

void requireFinite(const Decision& decision, const Body& body, const WorldState& state) {
    if (!std::isfinite(decision.move.x + decision.move.y + decision.face.x + decision.face.y)) {
        refuseMove(body, state);
    }
}

void carryOut(const Intent& intent, Body& body, const WorldState& state) {
    const Abilities& abilities = state.groupOf(body).abilities;
    const World& world =
        abilities.radius > 0 && !intent.placed ? state.worldOf(body).ground() : state.world();
    const Vec2 move = intent.placed ? intent.move : attainable(intent.move, body, abilities);
    requireFinite(intent, body, state);
    const double wish = length(move);
    // A full-speed move is as often as not a rounding too long, which is not worth capping.
    const bool tooLong = wish > abilities.speed * (1 + 1e-14);
    const Vec2 step = tooLong ? move * (abilities.speed / wish) : move;
    const double size = tooLong ? length(step) : wish;
    const bool plain = !intent.placed && size > 0 && nothingInTheWay(world, body.position + step);
    if (plain) {
        body.position += step;
        body.velocity = step;
        body.heading = step / size;
    } else if (intent.navigate && abilities.findsWays(world)) {
        moveAlongWay(body.position + intent.move, body, abilities, world);
    } else {
        moveAnyhow(move, intent.placed, body, abilities.speed, world);
    }

    if (intent.face != Vec2{}) {
        body.facing = turnedToward(body.facing, intent.face, abilities.maxTurn);
    } else if (plain && abilities.maxTurn >= 180) {
        body.facing = step / size;
    } else {
        body.facing = turnedToward(body.facing, body.velocity, abilities.maxTurn);
    }
}

} // namespace antenna
