#pragma once

#include "agents/allocation/relay/per_path.hpp"
#include "agents/allocation/relay/picture.hpp"

namespace antenna::relay {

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
