#include "agents/allocation/relay/naming.hpp"

#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

constexpr int longestChain = 12;

/// Agents more than this many radii away are too far along any chain of swaps to matter.
constexpr double namingReach = 4;
/// A target unseen for this many crossings has no watchers worth counting.
constexpr double namingMemory = 0.4;

struct Watcher {
    const Plan* plan = nullptr;
    Vec2 position;
};

bool isLeaving(const Track& track, const Plan& own, const World& world) {
    const Vec2 offset = world.offset(own.position, track.position);
    return length(offset) > 0.8 * own.radius && dot(offset, track.velocity) > 0;
}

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

AgentId chooseName(const Plan& own, const Knowledge& knowledge, const SensorFigures& sensor,
                   double commRadius, const World& world) {
    const Tick tick = own.stamp;
    const double blur = sensor.noise + sensor.ownError;
    const Tick patience = patienceOf(sensor);
    // A target that goes unreported is still named for as long as it may be in view.
    const auto inView = [&](const Track& track) {
        return track.seenAt == tick ||
               (patience > 0 && tick - track.seenAt.value_or(track.stamp) <= 2 * patience &&
                own.sees(own.position, world.offset(own.position, track.positionAt(tick, world)), -blur,
                         world));
    };
    const auto seen = std::ranges::count_if(knowledge.tracks, inView);
    if (seen == 0) {
        return nobody;
    }
    const bool shortRadio = commRadius < 2 * own.radius;
    // Most often it sees only its own target, and no one contests its place: the matching would keep it
    // there.
    if (const Track* track = knowledge.track(own.named);
        seen == 1 && track != nullptr && inView(*track) && (!shortRadio || !isLeaving(*track, own, world)) &&
        std::ranges::count(knowledge.mates, own.named, &Plan::named) < track->k) {
        return own.named;
    }
    const double reach = namingReach * own.radius;
    const auto near = [&](Vec2 point) { return world.squaredDistance(own.position, point) <= reach * reach; };

    thread_local std::vector<Watcher> team;
    team.clear();
    std::ptrdiff_t self = 0;
    for (const Plan& mate : knowledge.mates) {
        if (near(mate.position)) {
            team.push_back({&mate, mate.positionAt(tick, world)});
            self += mate.id < own.id ? 1 : 0;
        }
    }
    team.insert(team.begin() + self, {&own, own.position});

    thread_local Matching matching;
    matching.clear();
    for (const Track& track : knowledge.tracks) {
        if (tick - track.stamp > 1 + namingMemory * own.crossing() || !near(track.position)) {
            continue;
        }
        matching.addTarget(track.id, track.k);
        const Vec2 target = track.positionAt(tick, world);
        for (const bool names : {true, false}) {
            for (std::size_t member = 0; member < team.size(); ++member) {
                const auto& [plan, place] = team[member];
                if ((plan->named == track.id) != names) {
                    continue;
                }
                const double margin = tuning::blurMargin * blur +
                                      (tick - plan->stamp) / own.crossing() * tuning::mateDrift * own.radius;
                const Vec2 offset = world.offset(place, target);
                // One with a view cone keeps it on the target that it names.
                if (plan == &own ? inView(track)
                    : names      ? plan->reaches(place, offset, margin, world)
                                 : plan->sees(place, offset, margin, world)) {
                    matching.addWatcher(member, names);
                }
            }
        }
    }
    matching.solve(team.size());
    const AgentId named = matching.targetOf(self);
    // With a short radio a whole team may have taken over out of earshot, and then it would be one too many.
    const bool doubtful = named != nobody && shortRadio && !matching.inWholeTeam(self);
    return doubtful && isLeaving(*knowledge.track(named), own, world) ? nobody : named;
}

} // namespace antenna::relay
