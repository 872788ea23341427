#include "agents/allocation/relay/pilot.hpp"

#include "agents/allocation/relay/planner.hpp"
#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

/// What a view cone does to the worth of searching. Where followers are scarce, they do better to stay with
/// what they have found.
double searchFactor(const Plan& own, const Knowledge& knowledge) {
    if (!own.hasCone()) {
        return 1;
    }
    const auto idle = static_cast<double>(std::ranges::count(knowledge.mates, nobody, &Plan::named));
    const double share = idle / static_cast<double>(knowledge.mates.size() + 1);
    return 1 + (tuning::coneSearching - 1) * std::clamp(share / tuning::plenty - 1, 0.0, 1.0);
}

} // namespace

void Pilot::replan(const PilotSettings& settings, const Knowledge& knowledge, const World& world,
                   Random& random) {
    // Team-mates that plan on one tick may both fill one gap, so the intervals vary.
    const double interval = std::max(settings.replan * plan_.crossing(), 3.0);
    due_ = plan_.stamp + static_cast<Tick>(std::lround(interval * random.uniform(0.7, 1.3)));
    // Below this the squares of lengths do not fit a float.
    if (plan_.radius < 1e-12F) {
        return;
    }
    thread_local Prospects prospects;
    prospects.lookAhead(plan_, knowledge, settings.horizon, world);
    if (settings.explore > 0) {
        searched_.mark(plan_, knowledge.mates, world);
        prospects.addGround(searched_, settings.explore * searchFactor(plan_, knowledge));
    }
    if (plan_.onMap) {
        const double travelled = double{plan_.speed} * (plan_.stamp - plan_.planned);
        course_ = bestCourse(course_, travelled, plan_, prospects, world, random);
    }
    const Route route =
        plan_.onMap ? routeAlong(course_, plan_, prospects) : bestRoute(plan_, prospects, random);
    plan_.setRoute(route, prospects[moments - 1].ticks);
    Vec2 place;
    watched_ = nobody;
    for (std::size_t leg = 0; leg < moments; ++leg) {
        place += route[leg] * prospects[leg].lasts;
        const Gain gain = prospects.gainAt(leg, place, false);
        // A view cone serves only what it is turned to.
        const bool serves = !plan_.hasCone() || gain.need > tuning::watchWorth;
        plan_.serves[leg] = serves ? gain.target : nobody;
        plan_.busy[leg] = serves ? static_cast<std::uint8_t>(gain.busy * 255) : 0;
        if (watched_ == nobody && leg < 3 && gain.need > tuning::watchWorth) {
            watched_ = gain.target;
        }
    }
}

Decision Pilot::steer(const PilotSettings& settings, const Knowledge& knowledge, AgentId named,
                      const Abilities& abilities, const World& world) {
    Decision decision{capped(plan_.velocityAt(plan_.stamp), abilities.speed), {}, named};
    if (plan_.onMap && !course_.points.empty()) {
        decision.move = world.offset(
            plan_.position, world.inside(course_.at(abilities.speed * (plan_.stamp + 1 - plan_.planned))));
        decision.navigate = true;
    }
    if (const Track* track = knowledge.track(watched_ != nobody ? watched_ : named)) {
        const Vec2 target = world.offset(plan_.position, track->positionAt(plan_.stamp + 1, world));
        if (length(target - decision.move) < settings.standoff) {
            const Vec2 away = unit(decision.move - target, -plan_.facing);
            decision.move = capped(target + away * settings.standoff, abilities.speed);
        }
        decision.face = target - decision.move;
    } else if (plan_.hasCone()) {
        decision.face = rotated(plan_.facing, std::min({abilities.maxTurn, abilities.senseAngle, 179.0}));
    }
    plan_.named = named;
    if (plan_.hasCone()) {
        plan_.facing = turnedToward(plan_.facing, decision.face, abilities.maxTurn);
    }
    return decision;
}

} // namespace antenna::relay
