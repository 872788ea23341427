#pragma once

#include "agents/allocation/relay/knowledge.hpp"
#include "core/base/types.hpp"

#include <span>
#include <vector>

namespace antenna::relay {

/// Matches followers to the targets that they see, whole teams of K first, and never more than K.
class Matching {
public:
    void clear();
    void addTarget(AgentId id, int k);
    /// A follower, numbered from 0, sees the target added last. Earlier watchers are preferred.
    /// Those that name it already must come first: a team that is whole by them stays as it is, if it can.
    void addWatcher(std::size_t follower, bool namesIt = false);
    void solve(std::size_t followers);
    AgentId targetOf(std::size_t follower) const {
        return teamOf_[follower] != nullptr ? teamOf_[follower]->target : nobody;
    }
    bool inWholeTeam(std::size_t follower) const {
        return teamOf_[follower] != nullptr && teamOf_[follower]->whole;
    }

private:
    struct Team {
        AgentId target = nobody;
        int k = 0;
        std::size_t firstWatcher = 0;
        std::size_t watchers = 0;
        int namers = 0;
        bool whole = false;
        /// The last search that asked it for a follower.
        std::size_t asked = 0;
    };

    std::span<const std::size_t> watchersOf(const Team& team) const {
        return std::span(watchers_).subspan(team.firstWatcher, team.watchers);
    }
    bool recruit(Team& team, int depth);
    void complete(Team& team);

    std::vector<Team> teams_;
    std::vector<std::size_t> watchers_;
    std::vector<Team*> teamOf_;
    std::size_t searches_ = 0;
};

/// The target that a follower should name, of those that it sees. It works out who sees what and takes
/// its own part of one matching, so team-mates who know the same agree without a word.
AgentId chooseName(const Plan& own, const Knowledge& knowledge, const SensorFigures& sensor,
                   double commRadius, const World& world);

} // namespace antenna::relay
