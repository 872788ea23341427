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
