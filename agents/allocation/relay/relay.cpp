#include "agents/allocation/relay/relay.hpp"

#include "agents/allocation/relay/central.hpp"
#include "agents/allocation/relay/follower.hpp"
#include "core/engine/world_state.hpp"

namespace antenna {

Behaviour relayFollower() {
    return followerStrategy<relay::Follower>(
        "relay",
        "Forecasts targets' paths and plans round its team-mates' plans, to be in place for hand-offs.");
}

Behaviour centralFollower() {
    return {
        std::string(families::followerStrategy), "central",
        "A yardstick, neither a protocol nor a proven bound: relay's planner, all-seeing and without radio.",
        tableOf<relay::Central::Settings>(),
        [](WorldState& state) -> Population& { return state.population<relay::Central>(); }};
}

} // namespace antenna
