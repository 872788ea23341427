#include "agents/allocation/strategies.hpp"

#include "agents/allocation/baselines/a_cmommt.hpp"
#include "agents/allocation/baselines/auction.hpp"
#include "agents/allocation/baselines/linpro.hpp"
#include "agents/allocation/blacklist/follower.hpp"
#include "agents/allocation/blacklist/target.hpp"
#include "agents/allocation/greedy.hpp"
#include "agents/allocation/relay/central.hpp"
#include "agents/allocation/relay/follower.hpp"
#include "core/engine/world_state.hpp"
#include "core/tracks/track_scale.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

void addStrategies(Catalogue& catalogue) {
    catalogue.add(blacklistTarget());
    catalogue.add(silentTarget());
    catalogue.add(blacklistFollower());
    catalogue.add(greedy());
    catalogue.add(followerStrategy<baselines::ACmommt>(
        "a_cmommt",
        "Parker's weighted forces: targets pull, less so if others see them, and team-mates push."));
    catalogue.add(followerStrategy<baselines::Auction>(
        "auction", "A consensus-based auction of each target's K places, in which the nearest bid highest."));
    catalogue.add(followerStrategy<baselines::LinPro>(
        "linpro", "FF-LinPro: each follower solves the least-distance assignment for its neighbourhood."));
    catalogue.add(followerStrategy<relay::Follower>(
        "relay",
        "Forecasts targets' paths and plans round its team-mates' plans, to be in place for hand-offs."));
    catalogue.add(
        {std::string(families::followerStrategy), "central",
         "A yardstick, neither a protocol nor a proven bound: relay's planner, all-seeing and without radio.",
         tableOf<relay::Central::Settings>(),
         [](WorldState& state) -> Population& { return state.population<relay::Central>(); }});
    catalogue.fittedStrategy = [](double senseRadius) -> Json {
        const double avoidRadius = std::min(roundFigure(senseRadius / 2), limits::length);
        return {{"type", "blacklist"}, {"avoid_radius", jsonNumber(avoidRadius)}};
    };
}

} // namespace antenna
