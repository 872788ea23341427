#pragma once

#include "core/import/tracks/raw_tracks.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>

namespace antenna::test {

inline TrackSet tracksIn(std::string_view text, TrackSource source = {}) {
    source.file = source.file.empty() ? "walk.txt" : source.file;
    return inTicks(parseRawTracks(std::string(text), source), source);
}

/// Every sample, as in `7: 0 (1 2) 4 (3 2); 8: ...`, or else the error.
inline std::string samplesIn(std::string_view text, const TrackSource& source = {}) {
    try {
        std::string all;
        for (const RecordedTrack& track : tracksIn(text, source).tracks) {
            all += fmt::format("{}{}:", all.empty() ? "" : "; ", track.id);
            for (const RecordedTrack::Sample& sample : track.samples) {
                all += fmt::format(" {} ({} {})", sample.time, sample.position.x, sample.position.y);
            }
        }
        return all;
    } catch (const std::exception& error) {
        return error.what();
    }
}

inline std::string placeAt(const RecordedTrack& track, Tick tick) {
    const auto place = track.at(tick);
    return place ? fmt::format("{:g} {:g}", place->x, place->y) : "absent";
}

} // namespace antenna::test

/// Unlike QCOMPARE, shows the text that it got.
#define VERIFY_TEXT(actual, expected) QCOMPARE(QString::fromStdString(actual), QString(expected))
