#include "agents/allocation/blacklist/messages.hpp"
#include "agents/allocation/blacklist/world_map.hpp"
#include "agents/allocation/strategies.hpp"
#include "core/strategy/behaviour.hpp"

#include <fmt/format.h>

#include <utility>

namespace antenna {
namespace {

/// The target's half of BlackList. docs/rules.md numbers its rules.
class BlacklistTarget {
public:
    struct Settings {
        int memory = 10;
        int lease = 0;

        void declare(Declaration& keys);
    };

    Decision decide(const Settings& settings, Situation& situation);
    void account(const Settings& settings, const Telling& telling, Account& account) const;

private:
    struct Place {
        AgentId follower;
        /// When its last `following` was read, and when it was sent.
        Tick heard;
        Tick asked;
    };

    void observe(const Settings& settings, const Situation& situation);
    void endLeases(const Settings& settings, Tick tick);
    void answer(const Message& request, Situation& situation);

    WorldMap map_;
    std::vector<Place> roster_;
    /// Those refused on this tick, for the account alone.
    std::vector<AgentId> refused_;
};

struct SilentTarget {
    using Settings = NoSettings;

    Decision decide(const Settings& /*settings*/, Situation& /*situation*/) { return {}; }
};

void BlacklistTarget::Settings::declare(Declaration& keys) {
    keys.add("memory", memory, "Ticks for which a sighting of a follower stays on its map.")
        .in(Dimension::Time)
        .atLeast(0);
    keys.add("lease", lease,
             "A member not heard from for longer than this loses its place. 0, as published, for never.")
        .in(Dimension::Time)
        .atLeast(0);
}

Decision BlacklistTarget::decide(const Settings& settings, Situation& situation) {
    refused_.clear();
    observe(settings, situation);
    endLeases(settings, situation.tick);
    for (const Message* message : situation.inbox) {
        if (message->is(blacklist::following)) {
            answer(*message, situation);
        }
    }
    return {};
}

void BlacklistTarget::observe(const Settings& settings, const Situation& situation) {
    // Only followers can ask for a place, so no one else need be mapped.
    MapMerger map(map_.entries());
    map.see(situation.senses.followers(), situation.tick);
    map_.replace(map.finish(situation.tick - settings.memory, true));
}

void BlacklistTarget::endLeases(const Settings& settings, Tick tick) {
    if (settings.lease > 0) {
        std::erase_if(roster_, [&](const Place& place) { return tick - place.heard > settings.lease; });
    }
}

void BlacklistTarget::answer(const Message& request, Situation& situation) {
    const Place newcomer{request.from, situation.tick, request.sent};
    if (const auto member = std::ranges::find(roster_, request.from, &Place::follower);
        member != roster_.end()) {
        *member = newcomer;
        return;
    }
    if (std::ssize(roster_) < situation.k) {
        roster_.push_back(newcomer);
        return;
    }
    const auto distanceOf = [&](const Place& place) {
        const MapEntry* entry = map_.find(place.follower);
        return entry != nullptr ? squaredLength(situation.offsetTo(entry->position))
                                : std::numeric_limits<double>::infinity();
    };
    Place& farthest = *std::ranges::max_element(
        roster_, {}, [&](const Place& place) { return std::pair(distanceOf(place), place.follower); });
    const Place refused =
        distanceOf(newcomer) < distanceOf(farthest) ? std::exchange(farthest, newcomer) : newcomer;
    situation.radio.send(blacklist::doNotFollow, refused.follower, {}, request.id);
    refused_.push_back(refused.follower);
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
    map_.giveAccount(telling, account);
}

} // namespace

Behaviour blacklistTarget() {
    return behaviourOf<BlacklistTarget>(families::targetStrategy, "blacklist",
                                        "Keeps the nearest K followers that ask, and refuses the rest.");
}

Behaviour silentTarget() {
    return behaviourOf<SilentTarget>(families::targetStrategy, "silent", "Never answers.");
}

} // namespace antenna
