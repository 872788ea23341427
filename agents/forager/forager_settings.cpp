#include "agents/forager/forager_settings.hpp"

#include "core/base/text.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

void TrailSettings::declare(Declaration& keys) {
    keys.add("deposit", deposit, "What an ant lays on each tick.").atLeast(0);
    keys.add("cell", pheromone.cell, "The side of the cells that hold it.")
        .in(Dimension::Length)
        .above(0)
        .fixed();
    keys.add("evaporation", pheromone.evaporation, "The share that vanishes on each tick.")
        .in(Dimension::Rate)
        .between(0, 1);
    keys.add("diffusion", pheromone.diffusion,
             "The share that a cell passes to its four neighbours on each tick.")
        .in(Dimension::Rate)
        .between(0, 1);
    keys.add("sniff_distance", sniffDistance, "How far ahead an ant sniffs.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.add("sniff_angle", sniffAngle, "It sniffs straight ahead, and this many degrees to each side.")
        .in(Dimension::Angle)
        .between(0, 180);
    keys.add("threshold", threshold, "It smells only what is stronger than this.").atLeast(0);
    keys.add("turn", turn, "The degrees that it turns toward the strongest smell.")
        .in(Dimension::TurnRate)
        .between(0, 180);
}

void HomeTrailSettings::declare(Declaration& keys) {
    TrailSettings::declare(keys);
    keys.add("homing_radius", homingRadius,
             "This near home, a carrier leaves the trail and heads straight there.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.add("fade", fade, "Both deposits shrink by exp(-fade x ticks since home or pickup).")
        .in(Dimension::Rate)
        .between(0, 1);
}

void ForagerSettings::declare(Declaration& keys) {
    static const auto defaultTree = std::make_shared<const Json>(Tree::standard());
    placement.declare(keys);
    keys.add("speed", speed, "The length of each move.").in(Dimension::Speed).atLeast(0);
    keys.add("smell_radius", smellRadius, "How far it smells food.").in(Dimension::Length).atLeast(0);
    keys.add("max_turn", maxTurn, "The most degrees that it turns on a tick.")
        .in(Dimension::TurnRate)
        .between(0, 180);
    keys.add("wander", wander, "A random turn is of up to this many degrees.")
        .in(Dimension::TurnRate)
        .between(0, 180);
    keys.add("feeler_length", feelerLength, "How far its three feelers reach.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.add("feeler_angle", feelerAngle, "The degrees from the middle feeler to the others.")
        .in(Dimension::Angle)
        .between(0, 180);
    keys.add("touch_radius", touchRadius, "How near a pile it must be to take a bite.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.add("bite", bite, "The food in one bite.").above(0);
    keys.add("home", home, "Where ants start, and carry each bite. Without one they eat it.").fixed();
    keys.add("home_radius", homeRadius, "How near home it must be to drop its bite.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.object("pheromone", pheromone, "A trail that carriers lay and searchers follow.");
    keys.object("home_pheromone", homePheromone, "A trail that searchers lay and carriers follow.");
    keys.add("lifetime", lifetime,
             "It dies after this many ticks without eating or being home. Default: never.")
        .in(Dimension::Time)
        .atLeast(1);

    auto treeJson = defaultTree;
    keys.custom("tree", treeJson, Tree::normalise, "Its behaviour tree.");
    tree = Tree(*treeJson);
    std::shared_ptr<const Json> gatesJson;
    keys.custom("gates", gatesJson, normaliseGates,
                "Lines whose crossings are counted: {name: [x0, y0, x1, y1]}.")
        .in(Dimension::Length)
        .fixed();
    gates = gatesJson ? gatesFrom(*gatesJson) : std::vector<Gate>();
}

void ForagerSettings::review(const Review& review) const {
    if (home) {
        review.requireOpen("home", *home);
    }
    const auto reviewTrail = [&](const std::string& key, const TrailSettings& trail) {
        if (!home) {
            review.warn(key, "no trail is laid without a home");
        } else if (!Pheromone::fits(review.world, trail.pheromone.cell)) {
            review.error(key, "the world would need more than " + counted(Pheromone::mostCells, "cell") +
                                  "; give a larger \"cell\"");
        }
    };
    if (pheromone) {
        reviewTrail("pheromone", *pheromone);
    }
    if (homePheromone) {
        reviewTrail("home_pheromone", *homePheromone);
    }
}

} // namespace antenna
