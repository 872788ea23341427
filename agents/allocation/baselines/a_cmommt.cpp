#include "agents/allocation/baselines/a_cmommt.hpp"
#include "agents/allocation/strategies.hpp"

#include <fmt/format.h>

namespace antenna::baselines {
namespace {

/// Ticks for which a target that has left the view is carried on along its last velocity.
constexpr Tick longestPrediction = 20;

/// 0 up to `from`, and 1 from `to` on.
double ramp(double value, double from, double to) {
    return value <= from ? 0 : value >= to ? 1 : (value - from) / (to - from);
}

} // namespace

void ACmommt::Settings::declare(Declaration& keys) {
    keys.add("d1", d1, "A target nearer than this pushes. All six distances are in sense radii.").atLeast(0);
    keys.add("d2", d2, "A target pulls fully from this distance on.").atLeast(0);
    keys.add("d3", d3, "A target pulls fully up to this distance.").atLeast(0);
    keys.add("prediction", prediction, "Beyond this a target is dropped, and does not pull.").atLeast(0);
    keys.add("r1", r1, "A team-mate pushes fully up to this distance.").atLeast(0);
    keys.add("r2", r2, "Beyond this a team-mate does not push.").atLeast(0);
    keys.add("shared_weight", sharedWeight, "The weight of a target that K team-mates see.").between(0, 1);
    cadence.declare(keys, "Ticks for which a silent neighbour's last report stands.");
    declareStandoff(keys, standoff);
    declareIdle(keys, idle);
}

void ACmommt::Settings::review(const Review& review) const {
    const auto inOrder = [&](const char* lowKey, double low, const char* highKey, double high) {
        if (high < low) {
            review.error(highKey, fmt::format("must be at least {} ({})", lowKey, low));
        }
    };
    inOrder("d1", d1, "d2", d2);
    inOrder("d2", d2, "d3", d3);
    inOrder("d3", d3, "prediction", prediction);
    inOrder("r1", r1, "r2", r2);
}

double ACmommt::Settings::pull(double distance) const {
    return ramp(distance, 0, d1) - 1 + ramp(distance, d1, d2) - ramp(distance, d3, prediction);
}

double ACmommt::Settings::push(double distance) const {
    return 1 - ramp(distance, r1, r2);
}

// Its own sightings come first, then team-mates' reports, then dead reckoning.
void ACmommt::track(const Settings& settings, const Situation& now) {
    for (Tracked& target : tracked_) {
        target.position = now.world.inside(target.position + target.velocity);
    }
    for (const Observation& seen : now.senses.targets()) {
        keepNewest(tracked_, {seen.id, seen.position, seen.velocity, seen.k, now.tick});
    }
    for (const Sighted& reported : reports_.targets()) {
        keepNewest(tracked_, {reported.id, reported.position, {}, reported.k, reported.stamp});
    }
    std::erase_if(tracked_, [&](const Tracked& target) {
        const bool reported = std::ranges::binary_search(reports_.targets(), target.id, {}, &Sighted::id);
        return (!reported && now.tick - target.stamp > longestPrediction) ||
               (target.stamp < now.tick &&
                length(now.offsetTo(target.position)) > settings.prediction * now.abilities.senseRadius);
    });
    for (Tracked& target : tracked_) {
        const double distance = length(now.offsetTo(target.position));
        target.watchers = target.nearer = 0;
        for (const Reports::Neighbour& mate : reports_.neighbours()) {
            if (mate.sees(target.id)) {
                ++target.watchers;
                target.nearer += now.world.distance(mate.stance.position, target.position) < distance ? 1 : 0;
            }
        }
    }
}

// The method only observes. To name a target, take the nearest in view that K others are not nearer to.
const ACmommt::Tracked* ACmommt::choose(const Situation& now) const {
    const auto rank = [&](const Tracked& target) {
        return std::tuple(target.stamp < now.tick, target.nearer >= target.k,
                          now.findsWays() ? travelDistance(now, now.self.position, target.position)
                                          : squaredLength(now.offsetTo(target.position)));
    };
    const auto best = std::ranges::min_element(tracked_, {}, rank);
    return best == tracked_.end() ? nullptr : &*best;
}

Decision ACmommt::decide(const Settings& settings, Situation& now) {
    reports_.update(now, settings.cadence.lasting());
    track(settings, now);
    const double radius = std::max(now.abilities.senseRadius, std::numeric_limits<double>::min());
    force_ = {};
    for (Tracked& target : tracked_) {
        const Vec2 offset = now.offsetTo(target.position);
        target.pull = settings.pull(length(offset) / radius) *
                      (target.watchers >= target.k ? settings.sharedWeight : 1);
        const Vec2 toward = mustGoRound(now, target.position)
                                ? now.world.way(now.self.position, target.position).at(now.abilities.speed) -
                                      now.self.position
                                : offset;
        force_ += unit(toward, now.self.heading) * target.pull;
    }
    for (const Reports::Neighbour& mate : reports_.neighbours()) {
        const Vec2 offset = now.offsetTo(mate.stance.position);
        force_ -=
            unit(offset, {mate.id < now.self.id ? 1.0 : -1.0, 0}) * settings.push(length(offset) / radius);
    }

    const Tracked* target = choose(now);
    Decision decision =
        target == nullptr ? Decision{idleMove(settings.idle, now), spinningFace(now)} : Decision{};
    if (force_ != Vec2{}) {
        decision.move = unit(force_) * now.abilities.speed;
        decision.navigate =
            now.findsWays() && now.world.wayLength(now.self.position, now.self.position + decision.move,
                                                   2 * now.abilities.speed) < HUGE_VAL;
    }
    if (target != nullptr) {
        const Vec2 offset = now.offsetTo(target->position);
        if (length(offset - decision.move) < settings.standoff && !mustGoRound(now, target->position)) {
            decision.move = offset + unit(decision.move - offset, -now.self.facing) * settings.standoff;
        }
        decision.face = offset;
        decision.follow = target->id;
    }
    named_ = decision.follow;
    if (settings.cadence.due(now)) {
        reports_.broadcast({now.self.position, now.self.position, target == nullptr}, now);
    }
    return decision;
}

void ACmommt::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    const std::string named = named_ == nobody ? "none" : telling.names.of(named_);
    Entry pulls{"Pulls", std::to_string(tracked_.size())};
    for (const Tracked& target : tracked_) {
        const std::string name = telling.names.of(target.id);
        pulls.children.push_back({name, fmt::format("{:.2f}", target.pull), target.id == named_});
        const std::string pull = fmt::format("{} pulls it by {:.2f}, and {} team-mates see it", name,
                                             target.pull, target.watchers);
        account.reasons.push_back({target.id, target.id == named_ ? "following" : "follows_another",
                                   fmt::format("follows {}: {}", named, pull), target.stamp});
    }
    for (const Sighted& target : reports_.targets()) {
        if (!std::ranges::binary_search(tracked_, target.id, {}, &Tracked::id)) {
            account.reasons.push_back(
                {target.id, "too_far",
                 fmt::format("has heard of {} from too far off to be pulled", telling.names.of(target.id)),
                 target.stamp});
        }
    }
    account.entries.push_back({"Follows", named});
    account.entries.push_back(std::move(pulls));
    if (force_ != Vec2{}) {
        const Vec2 tip = telling.self.position + force_ * (telling.abilities.senseRadius / 2);
        account.shapes.push_back(
            {Shape::Type::Arrow, {telling.self.position, tip}, 0, colours::sky, "force"});
    }
    reports_.giveAccount(telling, account);
}

Behaviour aCmommt() {
    return followerStrategy<ACmommt>(
        "a_cmommt",
        "Parker's weighted forces: targets pull, less so if others see them, and team-mates push.");
}

} // namespace antenna::baselines
