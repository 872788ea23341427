#include "agents/allocation/relay/matching.hpp"

namespace antenna::relay {
namespace {

constexpr int longestChain = 12;

} // namespace

void Matching::clear() {
    teams_.clear();
    watchers_.clear();
}

void Matching::addTarget(AgentId id, int k) {
    teams_.push_back({id, k, watchers_.size()});
}

void Matching::addWatcher(std::size_t follower, bool namesIt) {
    teams_.back().namers += namesIt ? 1 : 0;
    watchers_.push_back(follower);
    ++teams_.back().watchers;
}

// Takes a free watcher, or else one whose own team can recruit another.
bool Matching::recruit(Team& team, int depth) {
    team.asked = searches_;
    for (const std::size_t follower : watchersOf(team)) {
        if (teamOf_[follower] == nullptr) {
            teamOf_[follower] = &team;
            return true;
        }
    }
    for (const std::size_t follower : watchersOf(team)) {
        Team& other = *teamOf_[follower];
        if (other.asked != searches_ && depth < longestChain && recruit(other, depth + 1)) {
            teamOf_[follower] = &team;
            return true;
        }
    }
    return false;
}

void Matching::complete(Team& team) {
    team.whole = std::ssize(watchersOf(team)) >= team.k;
    for (int size = 0; team.whole && size < team.k; ++size) {
        ++searches_;
        team.whole = recruit(team, 0);
    }
    for (const std::size_t follower : watchersOf(team)) {
        if (!team.whole && teamOf_[follower] == &team) {
            teamOf_[follower] = nullptr;
        }
    }
}

void Matching::solve(std::size_t followers) {
    teamOf_.assign(followers, nullptr);
    for (Team& team : teams_) {
        team.whole = team.namers >= team.k;
        for (const std::size_t follower :
             watchersOf(team).first(team.whole ? static_cast<std::size_t>(team.k) : 0)) {
            teamOf_[follower] = &team;
        }
    }
    for (Team& team : teams_) {
        if (!team.whole) {
            complete(team);
        }
    }
    for (Team& team : teams_) {
        int room = team.whole ? 0 : team.k;
        for (const std::size_t follower : watchersOf(team)) {
            if (room > 0 && teamOf_[follower] == nullptr) {
                teamOf_[follower] = &team;
                --room;
            }
        }
    }
}

} // namespace antenna::relay
