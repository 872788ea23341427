#include "agents/catalogue.hpp"

#include "agents/allocation/baselines/baselines.hpp"
#include "agents/allocation/blacklist/follower.hpp"
#include "agents/allocation/blacklist/target.hpp"
#include "agents/allocation/greedy.hpp"
#include "agents/allocation/relay/relay.hpp"
#include "agents/colony/colonies.hpp"
#include "agents/external/external.hpp"
#include "agents/flock/flocks.hpp"
#include "agents/food/food.hpp"
#include "agents/forager/foragers.hpp"
#include "agents/gallery.hpp"
#include "agents/motion/motions.hpp"
#include "core/tracks/track_scale.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

Catalogue builtInCatalogue() {
    Catalogue catalogue;
    catalogue.scenarios = gallery();
    addMotions(catalogue);
    addFlocks(catalogue);
    addColonies(catalogue);
    addForagers(catalogue);
    addFood(catalogue);

    catalogue.add(blacklistTarget());
    catalogue.add(silentTarget());

    catalogue.add(blacklistFollower());
    catalogue.fittedStrategy = [](double senseRadius) -> Json {
        const double avoidRadius = std::min(roundFigure(senseRadius / 2), limits::length);
        return {{"type", "blacklist"}, {"avoid_radius", jsonNumber(avoidRadius)}};
    };
    catalogue.add(greedy());
    catalogue.add(aCmommtFollower());
    catalogue.add(auctionFollower());
    catalogue.add(linproFollower());
    catalogue.add(relayFollower());
    catalogue.add(centralFollower());
    catalogue.add(externalStrategy());
    return catalogue;
}

} // namespace antenna
