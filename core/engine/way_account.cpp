#include "core/engine/way_account.hpp"

#include <fmt/core.h>

namespace antenna {

void addWay(Account& account, const Body& body, const Intent& intent, const WorldState& state) {
    const Abilities& abilities = state.groupOf(body).abilities;
    const bool findsWays = abilities.navigation == Navigation::Shortest;
    if (abilities.maxAcceleration && body.following != nobody &&
        length(capped(intent.move, abilities.speed) - body.velocity) >
            *abilities.maxAcceleration * (1 + 1e-9)) {
        account.reasons.push_back(
            {body.following, "inertia", "cannot change its velocity as fast as it would"});
    }
    if (body.heldUp && body.kind == Kind::Follower) {
        account.entries.push_back({"Way", "held up by an obstacle", true});
        account.reasons.push_back({nobody, "held_up",
                                   findsWays
                                       ? "is held up by an obstacle"
                                       : "is held up by an obstacle, as its navigation is \"straight\""});
    } else if (intent.navigate && findsWays && !state.world().obstacles().empty() &&
               std::isfinite(length(intent.move))) {
        Way way = state.world().way(body.position, body.position + intent.move);
        // One that ends on this tick is a mere step.
        if (way.length > 1.001 * abilities.speed || !way.arrives) {
            account.entries.push_back(
                {"Way",
                 way.arrives ? fmt::format("{:.4g} long", way.length) : "none; it goes as near as it can",
                 !way.arrives});
            account.shapes.push_back({Shape::Type::Path, std::move(way.points), 0, colours::sky});
        }
    }
}

} // namespace antenna
