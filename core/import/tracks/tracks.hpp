#pragma once

#include "core/base/error.hpp"
#include "core/base/types.hpp"
#include "core/import/tracks/track_source.hpp"
#include "core/space/vec2.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace antenna {

/// One recorded path, which is straight between its samples.
struct RecordedTrack {
    struct Sample {
        double time = 0;
        Vec2 position;
        /// Where the file gives it.
        std::uint32_t line = 0;
        /// The track is absent between this sample and the next.
        bool beforeGap = false;
    };

    std::string id;
    /// In order of time, which is in ticks. Never empty. Two at one time are a jump.
    std::vector<Sample> samples;
    /// Whether the first and last positions hold before and after the samples.
    bool throughout = false;

    /// The whole ticks between which it can be present. A track that ends before tick 0, or falls
    /// between two ticks, is never present: its last tick is before its first.
    Tick firstTick() const;
    Tick lastTick() const;
    /// Nothing while it is absent.
    std::optional<Vec2> at(Tick tick) const;
};

/// What a reader met in a file.
struct TrackFileFacts {
    /// The format and columns, as in `time "frame", id "id", x "x_est", y "y_est"`.
    std::string layout;
    std::size_t rows = 0;
    /// Rows without a position.
    std::size_t missedFixes = 0;
    /// Rows that the file itself marks as not to be used.
    std::size_t ignoredRows = 0;
    /// Rows that belong to no track.
    std::size_t unnamedRows = 0;
    /// Rows that `keepFirst` dropped.
    std::size_t clashingRows = 0;
    /// Whether times are seconds since 1970, read from dates.
    bool dated = false;
    /// Whether positions were places on Earth.
    bool located = false;
    /// Rows of people in vehicles, where the vehicle is the target.
    std::size_t ridingRows = 0;

    /// As in "6 rows, 4 missed fixes skipped".
    std::string rowCounts() const;
};

struct TrackSet {
    /// By first time, then id. Never empty.
    std::vector<RecordedTrack> tracks;
    Box extent;
    /// The tick of the last sample.
    Tick lastTick = 0;
    /// In lengths a tick.
    double medianSpeed = 0;
    /// The time of tick 0, in the file's unit.
    double start = 0;
    TrackFileFacts file;

    /// What was read, in one line, so that a wrong frame rate or column shows at once.
    std::string summary() const;
};

} // namespace antenna
