#include "agents/catalogue.hpp"

#include "agents/allocation/strategies.hpp"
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

    addStrategies(catalogue);
    for (Behaviour& behaviour : catalogue.behaviours) {
        behaviour.builtIn = true;
    }
    catalogue.add(externalStrategy());
    return catalogue;
}

} // namespace antenna
