#include "agents/allocation/baselines/assignment.hpp"

#include "core/base/assignment.hpp"

#include <algorithm>

namespace antenna::baselines {

void assign(std::span<const Vec2> followers, std::span<const Sighted> targets, Distance distance,
            std::vector<int>& targetOf) {
    targetOf.assign(followers.size(), -1);
    thread_local std::vector<double> distances;
    thread_local std::vector<int> places;
    distances.clear();
    places.clear();
    for (int target = 0; target < std::ssize(targets); ++target) {
        places.insert(places.end(), std::min<std::size_t>(targets[target].k, followers.size()), target);
        for (const Vec2 follower : followers) {
            distances.push_back(distance(follower, targets[target].position));
        }
    }
    if (places.empty()) {
        return;
    }
    // A target's first place is cheaper by more than any detour, if there is a follower for each.
    const double firstBonus =
        followers.size() >= targets.size()
            ? (std::ranges::max(distances) + 1e-30) * static_cast<double>(followers.size() + 1)
            : 0;
    const bool byFollower = followers.size() <= places.size();
    thread_local std::vector<double> costs;
    costs.resize(followers.size() * places.size());
    for (std::size_t place = 0; place < places.size(); ++place) {
        const bool first = place == 0 || places[place - 1] != places[place];
        for (std::size_t follower = 0; follower < followers.size(); ++follower) {
            costs[byFollower ? follower * places.size() + place : place * followers.size() + follower] =
                distances[places[place] * followers.size() + follower] - (first ? firstBonus : 0);
        }
    }
    const auto columns = cheapestColumns(costs, std::min(followers.size(), places.size()));
    for (std::size_t row = 0; row < columns.size(); ++row) {
        targetOf[byFollower ? row : columns[row]] = places[byFollower ? columns[row] : row];
    }
}

} // namespace antenna::baselines
