#include "agents/allocation/blacklist/target.hpp"

#include "agents/allocation/blacklist/map_merger.hpp"
#include "agents/allocation/blacklist/messages.hpp"

#include <utility>

namespace antenna {
namespace {

struct SilentTarget {
    using Settings = NoSettings;

    Decision decide(const Settings& /*settings*/, Situation& /*situation*/) { return {}; }
};

} // namespace

void BlacklistTarget::Settings::declare(Declaration& keys) {
    keys.add("memory", memory, "Ticks for which a sighting of a follower stays on its map.").atLeast(0);
    keys.add("lease", lease,
             "A member not heard from for longer than this loses its place. 0, as published, for never.")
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

Behaviour blacklistTarget() {
    return behaviourOf<BlacklistTarget>(families::targetStrategy, "blacklist",
                                        "Keeps the nearest K followers that ask, and refuses the rest.");
}

Behaviour silentTarget() {
    return behaviourOf<SilentTarget>(families::targetStrategy, "silent", "Never answers.");
}

} // namespace antenna
