#pragma once

#include "core/import/tracks/tracks.hpp"
#include "core/space/projection.hpp"

namespace antenna {

/// Round figures that suit a file's tracks, for a first scenario.
struct TrackScale {
    double timePerTick = 1;
    /// The ticks that the tracks then last.
    double ticks = 0;
    /// The mean number of tracks present, while any is.
    double crowd = 1;
    /// A track's typical speed, in lengths a tick.
    double speed = 0;
    /// A sense radius with which a few agents for each track can watch the whole extent.
    double radius = 1;
};

/// Chooses a time per tick, unless one is given. `source.timePerTick` is not used.
TrackScale scaleOfTracks(std::string bytes, TrackSource source, const std::optional<WorldCrs>& crs,
                         std::optional<double> timePerTick);

} // namespace antenna
