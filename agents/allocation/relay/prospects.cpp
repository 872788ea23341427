#include "agents/allocation/relay/prospects.hpp"

#include "agents/allocation/relay/tuning.hpp"

#include <bit>

namespace antenna::relay {
namespace {

/// The worth of one more follower where `others` are expected: most for the one that completes the
/// team, less for those before it, and little for a spare.
PerPath worthOfOneMore(const PerPath& others, int needed) {
    const auto k = static_cast<float>(needed);
    const PerPath progress = needed == 1 ? 1 : zeroToOne(others * (1 / (k - 1)));
    const PerPath towardTeam = tuning::firstWorth + (1 - tuning::firstWorth) * progress;
    const PerPath room = zeroToOne(k - others);
    return towardTeam * room +
           tuning::spareWorth * (1 - room) * zeroToOne(1 + (k - others) * (1 / tuning::spares));
}

float groundWorth(const SearchMap& searched, SearchMap::Square square, const Plan& own, const World& world) {
    const Vec2 centre = searched.centreOf(square);
    if ((!world.wraps() && !world.bounds().contains(centre)) ||
        (!world.obstacles().empty() && world.inObstacle(world.inside(centre)))) {
        return 0;
    }
    const double rim = 0.3 * own.radius;
    const bool byWall = !world.wraps() && !world.bounds().grown({-rim, -rim}).contains(centre);
    const double staleness = searched.unseenFor(square, own.stamp) / (tuning::staleAfter * own.crossing());
    return (byWall ? tuning::wallGround : 1) *
           (tuning::freshGround + static_cast<float>(std::min(staleness, 1.0)));
}

} // namespace

void Prospects::lookAhead(const Plan& own, const Knowledge& knowledge, double horizon, const World& world) {
    own_ = &own;
    world_ = &world;
    const double crossing = own.crossing();
    for (std::size_t index = 0; index < moments; ++index) {
        Moment& moment = moments_[index];
        const double share = momentShares[index];
        moment.ticks = share * horizon * crossing;
        moment.lasts = moment.ticks - (index > 0 ? moments_[index - 1].ticks : 0);
        moment.weight =
            moment.lasts / crossing / (1 + (tuning::discount + tuning::lateDiscount * share) * share);
        moment.inner = tuning::innerRim / (1 + tuning::innerShrink * share * horizon);
        moment.outer = tuning::outerRim + tuning::outerGrowth * share * horizon;
        moment.reach = moment.outer * own.radius + own.speed * moment.ticks;
        moment.prizes.clear();
        moment.mates.clear();
    }
    for (const Plan& mate : knowledge.mates) {
        const Vec2 start = world.offset(own.position, mate.position);
        const PerMoment<Vec2> places = mate.travel(own.stamp, horizon * crossing);
        for (std::size_t index = 0; index < moments; ++index) {
            Moment& moment = moments_[index];
            const Vec2 place = start + places[index];
            const double outer = moment.outer * mate.radius;
            if (squaredLength(place) < (moment.reach + outer) * (moment.reach + outer)) {
                moment.mates.push_back({View(place, moment.inner * mate.radius, outer), mate.serves[index],
                                        mate.hasCone() ? 0 : 1 - static_cast<float>(mate.busy[index]) / 255});
            }
        }
    }
    for (const Track& track : knowledge.tracks) {
        addTarget(track);
    }
}

[[gnu::flatten]] void Prospects::addTarget(const Track& track) {
    const int left = std::popcount(everyPath & ~track.ruledOut);
    if (left == 0) {
        return;
    }
    const double age = own_->stamp - track.stamp;
    const double each = (1 + tuning::missingPaths / paths) /
                        (static_cast<float>(left) + tuning::missingPaths) /
                        (1 + tuning::trackFading * age / own_->crossing());
    Prize prize;
    prize.target = track.id;
    for (std::size_t path = 0; path < paths; ++path) {
        prize.likelihood.set(path, (track.ruledOut >> path & 1U) != 0 ? 0 : static_cast<float>(each));
    }
    const double distance = world_->distance(own_->position, track.position);
    const double speed = length(track.velocity);
    if (speed < own_->speed) {
        prize.grip += tuning::grip * static_cast<float>(1 - speed / own_->speed);
    }
    for (std::size_t index = 0; index < moments; ++index) {
        Moment& moment = moments_[index];
        if (distance > moment.reach + speed * (age + moment.ticks)) {
            continue;
        }
        prize.cloud = forecast(track, age + moment.ticks, own_->position, *world_);
        const PerPath inReach =
            prize.likelihood * View({}, 0.97 * moment.reach, moment.reach).chances(prize.cloud);
        if (inReach.sum() > tuning::leastWorth) {
            const PerPath worth = worthOfOneMore(matesOn(prize, index), track.k);
            if ((inReach * worth).sum() > tuning::leastWorth) {
                prize.worth = prize.likelihood * worth;
                moment.prizes.push_back(prize);
            }
        }
    }
}

// The 8 x 8 squares round the follower, as four clouds, each offered at a middling and a late moment.
void Prospects::addGround(const SearchMap& searched, double worth) {
    const SearchMap::Square middle = searched.cornerNear(own_->position);
    for (const auto [left, bottom] : {SearchMap::Square{-4, -4}, {0, -4}, {-4, 0}, {0, 0}}) {
        Prize prize;
        for (std::size_t path = 0; path < paths; ++path) {
            const SearchMap::Square square{middle.column + left + static_cast<std::int64_t>(path % 4),
                                           middle.row + bottom + static_cast<std::int64_t>(path / 4)};
            const Vec2 offset = searched.centreOf(square) - own_->position;
            prize.cloud.x.set(path, static_cast<float>(offset.x));
            prize.cloud.y.set(path, static_cast<float>(offset.y));
            prize.likelihood.set(path,
                                 static_cast<float>(worth) * groundWorth(searched, square, *own_, *world_));
        }
        prize.cloud.enclose();
        for (const std::size_t index : {3U, 5U}) {
            prize.worth = prize.likelihood * zeroToOne(1 - matesOn(prize, index) * tuning::sharedGround);
            moments_[index].prizes.push_back(prize);
        }
    }
}

[[gnu::flatten]] PerPath Prospects::matesOn(const Prize& prize, std::size_t moment) const {
    PerPath count = 0;
    for (const auto& [view, serves, free] : moments_[moment].mates) {
        if (view.touches(prize.cloud)) {
            const float share = prize.target == nobody || serves == prize.target ? 1 : free;
            count = count + share * lesser(sight(view, prize, moment) * prize.grip, 1);
        }
    }
    return count;
}

PerPath Prospects::sight(const View& view, const Prize& prize, std::size_t moment) const {
    const PerPath chances = view.chances(prize.cloud);
    return world_->obstacles().empty() ? chances : chances * clearness(view, prize, chances, moment);
}

[[gnu::noinline]] PerPath Prospects::clearness(const View& view, const Prize& prize, const PerPath& chances,
                                               std::size_t moment) const {
    const Vec2 place = world_->inside(own_->position + view.place());
    if (!own_->onMap) {
        // Its paths and routes ignore the obstacles, so only the near future is sharp enough to mean
        // anything.
        const bool near = prize.target != nobody && moment < moments / 2;
        return near && world_->firstObstacle(place, prize.cloud.centre - view.place()) ? tuning::hidden : 1;
    }
    PerPath clear = 1;
    for (std::size_t path = 0; path < paths; ++path) {
        // Paths run together until they part, so the last answer often serves.
        if (path > 0 && prize.cloud.at(path) == prize.cloud.at(path - 1)) {
            clear.set(path, clear[path - 1]);
        } else if (chances[path] > 0 && world_->firstObstacle(place, prize.cloud.at(path) - view.place())) {
            clear.set(path, 0);
        }
    }
    return clear;
}

[[gnu::flatten]] Gain Prospects::gainAt(std::size_t moment, Vec2 place, bool withPull) const {
    const Moment& then = moments_[moment];
    const View view(place, then.inner * own_->radius, then.outer * own_->radius);
    Gain ground;
    Gain targets;
    Gain best;
    for (const Prize& prize : then.prizes) {
        if (!view.touches(prize.cloud)) {
            continue;
        }
        const PerPath chances = sight(view, prize, moment);
        const float worth = (chances * prize.worth).sum();
        const Vec2 pull = withPull ? view.pull(prize.cloud, chances, prize.worth) : Vec2{};
        Gain& total = prize.target == nobody ? ground : targets;
        total.worth += worth;
        total.pull += pull;
        if (prize.target != nobody && worth > best.worth) {
            best = {worth,        pull,
                    prize.target, std::min(1.0F, (chances * prize.likelihood).sum() * prize.grip),
                    worth,        prize.grip > 1};
        }
    }
    // A follower names one target, so the others count only as far as that one may be missed.
    const double rest = 1 - best.busy;
    best.worth = ground.worth + then.weight * (best.worth + rest * (targets.worth - best.worth));
    best.pull = ground.pull + then.weight * (best.pull + rest * (targets.pull - best.pull));
    return best;
}

} // namespace antenna::relay
