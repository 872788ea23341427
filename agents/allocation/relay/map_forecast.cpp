#include "agents/allocation/relay/map_forecast.hpp"

#include "agents/allocation/relay/tuning.hpp"

namespace antenna::relay {
namespace {

MapPaths pathsFrom(const Fix& fix, double range, const World& world) {
    constexpr int goals = 24;
    MapPaths charted{fix};
    const Vec2 heading = unit(fix.velocity);
    const Box reach = Box{fix.position, fix.position}.grown({range, range});
    const Box& edges = world.wraps() ? reach : world.bounds();
    const Vec2 low{std::max(reach.low.x, edges.low.x), std::max(reach.low.y, edges.low.y)};
    const Vec2 high{std::min(reach.high.x, edges.high.x), std::min(reach.high.y, edges.high.y)};
    for (int goal = 0; goal < goals && heading != Vec2{} && charted.ways.size() < paths; ++goal) {
        // A golden lattice spreads the goals evenly, and team-mates choose the same ones.
        const Vec2 place = low + Vec2{(high.x - low.x) * (goal + 0.5) / goals,
                                      (high.y - low.y) * std::fmod(0.3 + goal * std::numbers::phi, 1)};
        if (dot(unit(place - fix.position), heading) > tuning::goalBearing) {
            if (Way way = world.way(fix.position, place);
                dot(unit(way.points[1] - way.points[0]), heading) > tuning::wayBearing) {
                charted.ways.push_back(std::move(way));
            }
        }
    }
    // Whatever its goal, it may just keep straight on.
    const auto barrier = world.firstBarrier(fix.position, heading * range);
    const double clear = range * (barrier ? 0.99 * barrier->share : 1);
    charted.ways.insert(charted.ways.begin(), Way{{fix.position, fix.position + heading * clear}, clear});
    return charted;
}

bool keepsTo(const MapPaths& charted, const Track& track, double slack, const World& world) {
    if (length(track.velocity - charted.from.velocity) > tuning::turnSlack * length(track.velocity)) {
        return false;
    }
    for (std::size_t path = 0; path < paths; ++path) {
        if (world.distance(world.inside(charted.placeOn(path, track.stamp)), track.position) > slack) {
            return false;
        }
    }
    return true;
}

} // namespace

void chartPaths(std::span<Track> tracks, const Plan& own, const World& world) {
    for (Track& track : tracks.first(own.onMap ? tracks.size() : 0)) {
        const bool holds = track.ways && (track.ways->from.stamp == track.stamp ||
                                          keepsTo(*track.ways, track, tuning::pathSlack * own.radius, world));
        if (!holds) {
            track.ways =
                std::make_shared<const MapPaths>(pathsFrom(track, tuning::goalRange * own.radius, world));
            track.ruledOut = 0;
        }
    }
}

} // namespace antenna::relay
