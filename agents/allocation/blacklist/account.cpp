#include "agents/allocation/blacklist/follower.hpp"
#include "agents/allocation/blacklist/target.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

// What BlackList's agents tell the inspector and `explain`. No decision depends on it.
namespace antenna {
namespace {

void describeMap(const WorldMap& map, const Telling& telling, Account& account) {
    std::vector<MapEntry> entries(map.entries().begin(), map.entries().end());
    std::ranges::sort(entries, {}, &MapEntry::id);
    Entry& list = account.entries.emplace_back(Entry{"World map", std::to_string(entries.size())});
    list.children.reserve(entries.size());
    account.shapes.reserve(entries.size());
    for (const MapEntry& entry : entries) {
        const std::string name = telling.names.of(entry.id);
        list.children.push_back({name, "seen at " + std::to_string(entry.stamp)});
        if (entry.id != telling.self.id) {
            account.shapes.push_back({.type = Shape::Type::Ghost,
                                      .points = {entry.position},
                                      .colour = entry.isTarget ? colours::orange : colours::blue,
                                      .label = name,
                                      .agent = entry.id});
        }
    }
}

} // namespace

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
    describeMap(map_, telling, account);
}

void BlacklistTarget::account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
    Entry& list = account.entries.emplace_back(Entry{"Roster", std::to_string(roster_.size())});
    for (const Place& place : roster_) {
        list.children.push_back(
            {telling.names.of(place.follower), fmt::format("last asked at {}", place.asked)});
        account.reasons.push_back({place.follower, "roster",
                                   fmt::format("keeps a place for {}, which last asked at {}",
                                               telling.names.of(place.follower), place.asked),
                                   place.asked});
    }
    for (const AgentId follower : refused_) {
        account.entries.push_back({"Refused", telling.names.of(follower), true});
        account.reasons.push_back({follower, "refusal",
                                   fmt::format("refused {} at {}", telling.names.of(follower), telling.tick),
                                   telling.tick});
    }
    describeMap(map_, telling, account);
}

} // namespace antenna
