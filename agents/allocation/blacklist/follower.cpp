#include "agents/allocation/blacklist/messages.hpp"
#include "agents/allocation/blacklist/world_map.hpp"
#include "agents/allocation/steering.hpp"
#include "agents/allocation/strategies.hpp"
#include "core/base/maths.hpp"
#include "core/base/text.hpp"
#include "core/strategy/behaviour.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

/// The follower's half of BlackList (José M. Vidal, 2000). docs/rules.md numbers its rules.
class BlacklistFollower {
public:
    enum class Share { Targets, Everything };

    struct Settings {
        int memory = 10;
        int blacklistTicks = 30;
        int followingInterval = 5;
        int tellInterval = 1;
        double avoidRadius = 50;
        double standoff = 0;
        Idle idle = Idle::Wander;
        Share share = Share::Targets;

        void declare(Declaration& keys);
        void review(const Review& review) const;
    };

    Decision decide(const Settings& settings, Situation& situation);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    struct Refusal {
        AgentId target;
        Tick tick;
        MessageId message;
    };

    /// The last change of target, for the account alone.
    struct Change {
        enum class Cause : std::uint8_t { None, Found, Nearer, Refused, Forgotten };
        Cause cause = Cause::None;
        AgentId from = nobody;
        Tick tick = -1;
    };

    static void observe(const Settings& settings, const Situation& situation, MapMerger& map);
    void readRefusals(const Situation& situation);
    MapEntries forget(const Settings& settings, Tick tick, MapMerger& map);
    const MapEntry* choose(const Settings& settings, Situation& situation);
    Decision move(const Settings& settings, Situation& situation, const MapEntry* target) const;

    /// The nearest mapped target that is, or is not, blacklisted; the lower id on a tie.
    const MapEntry* nearestTarget(const Situation& situation, bool blacklisted) const;
    /// The same by the shortest way, given the nearest in a straight line, which it is if there is no way to
    /// any.
    const MapEntry* nearestByWay(const Situation& situation, const MapEntry& straight) const;
    void noteChange(AgentId choice, Tick tick);

    WorldMap map_;
    std::vector<Refusal> blacklist_;
    AgentId target_ = nobody;
    Tick lastFollowing_ = 0;
    Change change_;
};

void BlacklistFollower::Settings::declare(Declaration& keys) {
    keys.add("memory", memory, "Ticks for which an observation stays on its map.")
        .in(Dimension::Time)
        .atLeast(0);
    keys.add("blacklist_ticks", blacklistTicks, "Ticks for which it shuns a target that refused it.")
        .in(Dimension::Time)
        .atLeast(0);
    keys.add("following_interval", followingInterval, "Ticks between repeats of `following`.")
        .in(Dimension::Time)
        .atLeast(1);
    keys.add("tell_interval", tellInterval, "Ticks between broadcasts of its map.")
        .in(Dimension::Time)
        .atLeast(1);
    keys.add("avoid_radius", avoidRadius, "Without a target, it leaves a blacklisted one that is this near.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.add("standoff", standoff, "It stops this far short of its target.").in(Dimension::Length).atLeast(0);
    declareIdle(keys, idle);
    keys.choice("share", share, {"targets", "everything"},
                "What its map holds. `everything` is as published; `targets` decides alike and costs less.");
}

void BlacklistFollower::Settings::review(const Review& review) const {
    if (review.latency > memory) {
        review.warn("memory",
                    fmt::format("is {}, below the network's latency of {}, so every tell is too old to use",
                                memory, review.latency));
    }
}

[[gnu::flatten]] Decision BlacklistFollower::decide(const Settings& settings, Situation& situation) {
    MapMerger map(map_.entries());
    observe(settings, situation, map);
    if (map.learn(situation.inbox) < situation.inbox.size()) {
        readRefusals(situation);
    }
    // Telling before forgetting would let expired entries echo between neighbours for ever.
    const MapEntries entries = forget(settings, situation.tick, map);
    if (situation.tick % settings.tellInterval == 0) {
        map_.replaceAndTell(entries, situation.radio);
    } else {
        map_.replace(entries);
    }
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

void BlacklistFollower::readRefusals(const Situation& situation) {
    for (const Message* message : situation.inbox) {
        if (message->is(blacklist::doNotFollow)) {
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

void BlacklistFollower::account(const Settings& settings, const Telling& telling, Account& account) const {
    const auto name = [&](AgentId id) { return telling.names.of(id); };
    account.entries.reserve(4);
    account.entries.push_back({"Target", target_ == nobody ? "none" : name(target_)});
    if (change_.cause != Change::Cause::None) {
        using Cause = Change::Cause;
        const std::string why = change_.cause == Cause::Found ? "one was free to follow"
                                : change_.cause == Cause::Nearer
                                    ? "another was nearer than " + name(change_.from)
                                : change_.cause == Cause::Refused ? name(change_.from) + " refused it"
                                                                  : "no more news of " + name(change_.from);
        account.entries.push_back({"Last changed", fmt::format("at {}: {}", change_.tick, why)});
    }

    Entry& list = account.entries.emplace_back(Entry{"Blacklist", std::to_string(blacklist_.size())});
    for (const Refusal& refusal : blacklist_) {
        const Tick until = refusal.tick + settings.blacklistTicks;
        list.children.push_back(
            {name(refusal.target),
             counted(static_cast<std::uint64_t>(std::max(0, until - telling.tick)), "tick") + " left"});
        account.reasons.push_back({refusal.target, "blacklisted",
                                   fmt::format("has {} blacklisted until {}: refused at {}",
                                               name(refusal.target), until, refusal.tick),
                                   refusal.tick, refusal.message});
    }
    for (const MapEntry& entry : map_.entries()) {
        if (entry.isTarget && entry.id != target_ &&
            std::ranges::count(blacklist_, entry.id, &Refusal::target) == 0) {
            account.reasons.push_back(
                {entry.id, "follows_another",
                 fmt::format("follows {}, which it takes to be nearer", name(target_))});
        }
    }
    account.reasons.push_back({nobody, "unknown", "has no news of it"});
    map_.giveAccount(telling, account);
}

} // namespace

Behaviour blacklistFollower() {
    Behaviour behaviour = followerStrategy<BlacklistFollower>(
        "blacklist",
        "Shares sightings, follows the nearest target that it knows of, and shuns those that refuse it.");
    behaviour.fitted = [](double senseRadius) -> Json {
        return {{"avoid_radius", jsonNumber(std::min(maths::roundFigure(senseRadius / 2), limits::length))}};
    };
    behaviour.nameless = Behaviour::Nameless::Refused;
    return behaviour;
}

} // namespace antenna
