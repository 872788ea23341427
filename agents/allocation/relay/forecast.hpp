#pragma once

#include "agents/allocation/relay/knowledge.hpp"
#include "agents/allocation/relay/per_path.hpp"

namespace antenna::relay {

inline constexpr std::uint32_t everyPath = (1U << paths) - 1;

/// Places where a target may be at one moment, as offsets from an observer.
struct Cloud {
    PerPath x;
    PerPath y;
    Vec2 centre;
    /// No place is farther than this from the centre.
    double spread = 0;

    Vec2 at(std::size_t path) const { return {x[path], y[path]}; }
    /// Sets `centre` and `spread` from the places.
    void enclose();
};

/// Where the target may be `ticks` after it was seen. The paths fan out as those of a random walk
/// with the track's twist do, and bounce off walls; or they follow its `ways`.
Cloud forecast(const Track& track, double ticks, Vec2 observer, const World& world);

/// Marks the paths of unseen targets on which `own` or a team-mate would have seen them by now. For
/// `patience` ticks, not seeing them proves nothing.
void ruleOutPaths(Knowledge& knowledge, const Plan& own, Tick patience, const World& world);

/// A target's paths among obstacles: the shortest ways to those places for which it could be heading.
struct MapPaths {
    Fix from;
    std::vector<Way> ways;

    /// There may be fewer ways than paths.
    Vec2 placeOn(std::size_t path, double tick) const {
        return ways[path * std::min(ways.size(), paths) / paths].at(length(from.velocity) *
                                                                    (tick - from.stamp));
    }
};

/// For a follower on a map, gives each track new paths, if it has none or has left them.
void chartPaths(std::span<Track> tracks, const Plan& own, const World& world);

} // namespace antenna::relay
