#include "core/engine/movement.hpp"

#include "core/space/travel.hpp"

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
        const Arrival arrival = travel(world, body.position, capped(move, speed), body.detour);
        body.position = arrival.position;
        body.velocity = arrival.velocity;
        body.detour = arrival.detour;
    }
    body.heading = unit(body.velocity, body.heading);
}

} // namespace

void carryOut(const Intent& intent, Body& body, const WorldState& state) {
    const Abilities& abilities = state.groupOf(body).abilities;
    const World& world = state.world();
    const Vec2 move = intent.placed ? intent.move : attainable(intent.move, body, abilities);
    if (!std::isfinite(move.x + move.y + intent.face.x + intent.face.y)) {
        refuseMove(body, state);
    }
    const double wish = length(move);
    const Vec2 place = body.position + move;
    // A full-speed move is as often as not a rounding too long, which is not worth capping.
    const bool plain =
        !intent.placed && wish > 0 && wish <= abilities.speed * (1 + 1e-14) && nothingInTheWay(world, place);
    if (plain) {
        body.position = place;
        body.velocity = move;
        body.heading = move / wish;
    } else {
        moveAnyhow(move, intent.placed, body, abilities.speed, world);
    }

    if (intent.face != Vec2{}) {
        body.facing = turnedToward(body.facing, intent.face, abilities.maxTurn);
    } else if (plain && abilities.maxTurn >= 180) {
        body.facing = move / wish;
    } else {
        body.facing = turnedToward(body.facing, body.velocity, abilities.maxTurn);
    }
}

} // namespace antenna
