#include "agents/allocation/blacklist/follower.hpp"

#include "agents/allocation/blacklist/messages.hpp"

#include <fmt/core.h>

namespace antenna {

void BlacklistFollower::Settings::declare(Declaration& keys) {
    keys.add("memory", memory, "Ticks for which an observation stays on its map.").atLeast(0);
    keys.add("blacklist_ticks", blacklistTicks, "Ticks for which it shuns a target that refused it.")
        .atLeast(0);
    keys.add("following_interval", followingInterval, "Ticks between repeats of `following`.").atLeast(1);
    keys.add("tell_interval", tellInterval, "Ticks between broadcasts of its map.").atLeast(1);
    keys.add("avoid_radius", avoidRadius, "Without a target, it leaves a blacklisted one that is this near.")
        .atLeast(0);
    keys.add("standoff", standoff, "It stops this far short of its target.").atLeast(0);
    declareIdle(keys, idle);
    keys.choice("share", share, {"targets", "everything"},
                "What its map holds. `everything` is as published; `targets` decides alike and costs less.");
}

void BlacklistFollower::Settings::review(const Review& review) const {
    if (review.network.latency > memory) {
        review.warn("memory",
                    fmt::format("is {}, below the network's latency of {}, so every tell is too old to use",
                                memory, review.network.latency));
    }
}

Decision BlacklistFollower::decide(const Settings& settings, Situation& situation) {
    MapMerger map(map_.entries());
    observe(settings, situation, map);
    readInbox(situation, map);
    // Telling before forgetting would let expired entries echo between neighbours for ever.
    tell(settings, situation, forget(settings, situation.tick, map));
    return move(settings, situation, choose(settings, situation));
}

void BlacklistFollower::observe(const Settings& settings, const Situation& situation, MapMerger& map) {
    if (settings.share == Share::Everything) {
        map.take({situation.self.position, situation.self.id, situation.tick});
        map.see(situation.senses.everyone(), situation.tick);
    } else {
        map.see(situation.senses.targets(), situation.tick);
    }
}

void BlacklistFollower::readInbox(const Situation& situation, MapMerger& map) {
    for (const Message* message : situation.inbox) {
        if (message->is(blacklist::tell)) {
            map.learn(itemsOf<MapEntry>(message->payload));
        } else if (message->is(blacklist::doNotFollow)) {
            std::erase_if(blacklist_,
                          [&](const Refusal& refusal) { return refusal.target == message->from; });
            blacklist_.push_back({message->from, situation.tick, message->id});
            if (target_ == message->from) {
                change_ = {Change::Cause::Refused, target_, situation.tick};
                target_ = nobody;
            }
        }
    }
}

MapEntries BlacklistFollower::forget(const Settings& settings, Tick tick, MapMerger& map) {
    std::erase_if(blacklist_,
                  [&](const Refusal& refusal) { return tick - refusal.tick > settings.blacklistTicks; });
    return map.finish(tick - settings.memory, settings.share == Share::Everything);
}

void BlacklistFollower::tell(const Settings& settings, Situation& situation, MapEntries entries) {
    if (situation.tick % settings.tellInterval == 0) {
        map_.replaceAndTell(entries, blacklist::tell, situation.radio);
    } else {
        map_.replace(entries);
    }
}

const MapEntry* BlacklistFollower::choose(const Settings& settings, Situation& situation) {
    const MapEntry* nearest = nearestTarget(situation, false);
    if (nearest != nullptr && situation.findsWays()) {
        nearest = nearestByWay(situation, *nearest);
    }
    const AgentId choice = nearest != nullptr ? nearest->id : nobody;
    if (choice != nobody &&
        (choice != target_ || situation.tick - lastFollowing_ >= settings.followingInterval)) {
        situation.radio.send(blacklist::following, choice);
        lastFollowing_ = situation.tick;
    }
    noteChange(choice, situation.tick);
    target_ = choice;
    return nearest;
}

Decision BlacklistFollower::move(const Settings& settings, Situation& situation,
                                 const MapEntry* target) const {
    if (target != nullptr) {
        const Vec2 way = situation.offsetTo(target->position);
        return goingRound({capped(way, std::max(0.0, length(way) - settings.standoff)), way, target->id},
                          situation, target->position);
    }
    if (const MapEntry* refuser = nearestTarget(situation, true)) {
        const Vec2 away = -situation.offsetTo(refuser->position);
        if (length(away) <= settings.avoidRadius) {
            return {unit(away, situation.self.heading) * situation.abilities.speed};
        }
    }
    return {idleMove(settings.idle, situation)};
}

const MapEntry* BlacklistFollower::nearestTarget(const Situation& situation, bool blacklisted) const {
    const MapEntry* nearest = nullptr;
    double least = HUGE_VAL;
    for (const MapEntry& entry : map_.entries()) {
        const double distance = squaredLength(situation.offsetTo(entry.position));
        if (distance > least) {
            continue;
        }
        const bool nearer = nearest == nullptr || distance < least || entry.id < nearest->id;
        if (entry.isTarget && nearer &&
            (std::ranges::count(blacklist_, entry.id, &Refusal::target) > 0) == blacklisted) {
            nearest = &entry;
            least = distance;
        }
    }
    return nearest;
}

const MapEntry* BlacklistFollower::nearestByWay(const Situation& situation, const MapEntry& straight) const {
    const auto wayTo = [&](const MapEntry& entry, double limit) {
        return situation.world.wayLength(situation.self.position, entry.position, limit);
    };
    const MapEntry* nearest = &straight;
    // Not worked out unless there is a rival.
    std::optional<double> least;
    for (const MapEntry& entry : map_.entries()) {
        if (!entry.isTarget || &entry == &straight ||
            std::ranges::count(blacklist_, entry.id, &Refusal::target) > 0) {
            continue;
        }
        least = least ? *least : wayTo(straight, HUGE_VAL);
        if (const double way = wayTo(entry, *least);
            way < *least || (way == *least && std::isfinite(way) && entry.id < nearest->id)) {
            nearest = &entry;
            least = way;
        }
    }
    return nearest;
}

void BlacklistFollower::noteChange(AgentId choice, Tick tick) {
    if (choice != target_ && change_.tick != tick) {
        using Cause = Change::Cause;
        const Cause cause = target_ == nobody               ? Cause::Found
                            : map_.find(target_) != nullptr ? Cause::Nearer
                                                            : Cause::Forgotten;
        change_ = {cause, target_, tick};
    }
}

Behaviour blacklistFollower() {
    return followerStrategy<BlacklistFollower>(
        "blacklist",
        "Shares sightings, follows the nearest target that it knows of, and shuns those that refuse it.");
}

} // namespace antenna
