#include "agents/allocation/relay/naming.hpp"

#include "agents/allocation/relay/matching.hpp"
#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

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

AgentId chooseName(const Plan& own, const Picture& picture, const SensorModel& sensor, double commRadius,
                   const World& world) {
    const Tick tick = own.stamp;
    const double blur = std::sqrt(sensor.placeNoise());
    // A target that goes unreported is still named for as long as it may be in view.
    const auto inView = [&](const Track& track) {
        return track.seenAt == tick ||
               (sensor.patience() > 0 && tick - track.seenAt.value_or(track.stamp) <= 2 * sensor.patience() &&
                own.sees(own.position, world.offset(own.position, track.positionAt(tick, world)), -blur,
                         world));
    };
    if (std::ranges::none_of(picture.tracks, inView)) {
        return nobody;
    }
    const double reach = namingReach * own.radius;
    const auto near = [&](Vec2 point) { return world.squaredDistance(own.position, point) <= reach * reach; };

    thread_local std::vector<Watcher> team;
    team.clear();
    std::ptrdiff_t self = 0;
    for (const Plan& mate : picture.mates) {
        if (near(mate.position)) {
            team.push_back({&mate, mate.positionAt(tick, world)});
            self += mate.id < own.id ? 1 : 0;
        }
    }
    team.insert(team.begin() + self, {&own, own.position});

    thread_local Matching matching;
    matching.clear();
    for (const Track& track : picture.tracks) {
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
    const bool doubtful = named != nobody && commRadius < 2 * own.radius && !matching.inWholeTeam(self);
    return doubtful && isLeaving(*picture.track(named), own, world) ? nobody : named;
}

} // namespace antenna::relay
