#include "agents/catalogue.hpp"

#include "agents/allocation/strategies.hpp"
#include "agents/colony/colonies.hpp"
#include "agents/external/external.hpp"
#include "agents/food/food.hpp"
#include "agents/forager/foragers.hpp"
#include "agents/models.hpp"

namespace antenna {

namespace {

/// The gallery's headings, and the scenarios under each.
const std::vector<std::pair<const char*, std::vector<std::string_view>>> topics{
    {"Followers and targets",
     {"lesson", "handoff", "sprint", "meander", "crowded", "scarce", "triple", "whisper", "smartcam",
      "shadow-the-school"}},
    {"When radios, sensors and vehicles fail",
     {"bad-network", "failure", "lossy", "noisy", "patchy", "rough", "thrifty"}},
    {"Among walls", {"obstacles", "office", "robots", "streets"}},
    {"Targets with no names", {"nameless", "phantoms", "frugal", "lab"}},
    {"Flocks and schools", {"fish", "flockers", "vicsek"}},
    {"Ants", {"colonies", "double-bridge", "foragers", "menagerie", "trails"}}};

} // namespace

Catalogue builtInCatalogue() {
    Catalogue catalogue;
    const std::vector<BuiltInScenario> scenarios = gallery();
    for (const auto& [topic, names] : topics) {
        for (const std::string_view name : names) {
            catalogue.add(BuiltInScenario{
                std::string(name), std::ranges::find(scenarios, name, &BuiltInScenario::name)->text, topic});
        }
    }
    addMotions(catalogue);
    addFlocks(catalogue);
    addColonies(catalogue);
    addForagers(catalogue);
    addFood(catalogue);
    for (const auto strategy : {blacklistTarget, silentTarget, blacklistFollower, greedy, baselines::aCmommt,
                                baselines::auction, baselines::linPro, relay::protocol, relay::central}) {
        catalogue.add(strategy());
    }
    for (Behaviour behaviour : std::vector(catalogue.behaviours())) {
        behaviour.builtIn = true;
        catalogue.add(std::move(behaviour));
    }
    catalogue.add(externalStrategy());
    return catalogue;
}

} // namespace antenna
