#include "agents/allocation/relay/pilot.hpp"

#include "agents/allocation/relay/planner.hpp"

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

std::ptrdiff_t partnersOf(const Plan& own, const Knowledge& knowledge) {
    constexpr std::size_t moment = moments / 2;
    return std::ranges::count_if(knowledge.mates, [&](const Plan& mate) {
        return own.serves[moment] != nobody && mate.serves[moment] == own.serves[moment];
    });
}

} // namespace

bool Pilot::dueToPlan(const Knowledge& knowledge, const World& world) const {
    if (plan_.stamp >= due_ || plan_.stamp < plan_.planned + settling_) {
        return plan_.stamp >= due_;
    }
    double haste = partnersOf(plan_, knowledge) != partners_ ? tuning::partnerHaste : 0;
    const double near = tuning::heeded * plan_.radius;
    auto assumed = assumed_.begin();
    for (const Track& track : knowledge.tracks) {
        assumed =
            std::find_if(assumed, assumed_.end(), [&](const auto& each) { return each.first >= track.id; });
        const bool known = assumed != assumed_.end() && assumed->first == track.id;
        if ((!known || assumed->second.stamp < track.stamp) &&
            world.squaredDistance(plan_.position, track.position) < near * near) {
            const double miss =
                surprise(known ? std::optional(assumed->second) : std::nullopt, track, plan_, world);
            haste +=
                miss * miss *
                (std::ranges::count(plan_.serves, track.id) > 0 ? tuning::servedHaste : tuning::otherHaste);
        }
    }
    return plan_.stamp + haste * plan_.crossing() >= due_;
}

void Pilot::replan(const PilotSettings& settings, const Knowledge& knowledge, const World& world,
                   Random& random) {
    // Team-mates that plan on one tick may both fill one gap, so the intervals vary.
    const double interval =
        std::max(settings.replan * plan_.crossing() / (plan_.onMap ? tuning::mapPlans : 1), 3.0);
    due_ = plan_.stamp + static_cast<Tick>(std::lround(interval * random.uniform(0.7, 1.3)));
    assumed_.clear();
    for (const Track& track : knowledge.tracks) {
        assumed_.emplace_back(track.id, track);
    }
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
    partners_ = partnersOf(plan_, knowledge);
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
    if (named == nobody && plan_.named != nobody) {
        due_ = plan_.stamp;
    }
    plan_.named = named;
    if (plan_.hasCone()) {
        plan_.facing = turnedToward(plan_.facing, decision.face, abilities.maxTurn);
    }
    return decision;
}

} // namespace antenna::relay
