#include "agents/allocation/relay/knowledge.hpp"

#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

template <class Item>
Item& itemFor(std::vector<Item>& items, AgentId id) {
    const auto place = std::ranges::lower_bound(items, id, {}, &Item::id);
    return place != items.end() && place->id == id ? *place : *items.emplace(place);
}

template <class Item, class Distance>
void dropFarthest(std::vector<Item>& items, std::size_t most, const Distance& distance) {
    if (items.size() <= most) {
        return;
    }
    const auto rank = [&](const Item& item) { return std::pair(distance(item), item.id); };
    thread_local std::vector<std::pair<double, AgentId>> ranks;
    ranks.resize(items.size());
    std::ranges::transform(items, ranks.begin(), rank);
    std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(most));
    std::erase_if(items, [&](const Item& item) { return rank(item) >= ranks[most]; });
}

} // namespace

Track& Knowledge::trackFor(AgentId id) {
    return itemFor(tracks, id);
}

Plan& Knowledge::mateFor(AgentId id) {
    return itemFor(mates, id);
}

void Knowledge::forget(Tick tick, double memory, double crossing) {
    std::erase_if(tracks, [&](const Track& track) { return tick - track.stamp > memory * crossing; });
    std::erase_if(mates, [&](const Plan& mate) { return tick - mate.stamp > tuning::planMemory * crossing; });
}

void Knowledge::keepNearest(int most, const Plan& own, const World& world) {
    // Old news counts as farther off, so that the ghosts of departed agents crowd out no one.
    const double pace = own.radius / own.crossing();
    const auto distance = [&](const auto& item) {
        const double staleness = pace * (own.stamp - item.stamp);
        return world.squaredDistance(own.position, item.position) + staleness * staleness;
    };
    std::size_t room = most;
    dropFarthest(tracks, room, distance);
    for (const Track& track : tracks) {
        room = std::max(room, 4 * static_cast<std::size_t>(track.k));
    }
    if (mates.size() <= room) {
        return;
    }
    dropFarthest(mates, room, distance);
    // A target beyond the team-mates that it keeps would look deserted when it is not.
    const double edge = std::sqrt(distance(*std::ranges::max_element(mates, {}, distance)));
    const double reach = std::max(edge - tuning::crowdMargin * own.radius, 2.0 * own.radius);
    std::erase_if(tracks,
                  [&](const Track& track) { return world.distance(own.position, track.position) > reach; });
}

const Track* Knowledge::track(AgentId id) const {
    const auto place = std::ranges::lower_bound(tracks, id, {}, &Track::id);
    return place != tracks.end() && place->id == id ? &*place : nullptr;
}

float surprise(const std::optional<Fix>& old, const Track& track, const Plan& own, const World& world) {
    if (!old) {
        return tuning::newTarget;
    }
    const double ahead = std::min(tuning::lookAhead * own.crossing(), 1.0 / track.twist);
    const Vec2 error = world.offset(old->positionAt(track.stamp, world), track.position);
    const double miss = length(error + (track.velocity - old->velocity) * ahead) / own.radius;
    // The sum is NaN for one who sees nothing, and then the bound stands.
    return static_cast<float>(std::min<double>(
        tuning::newTarget, miss + (track.stamp - old->stamp) / own.crossing() * tuning::trackAgeing));
}

} // namespace antenna::relay
