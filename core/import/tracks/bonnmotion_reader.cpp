#include "core/base/csv.hpp"
#include "core/base/text.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

#include <array>

namespace antenna {
namespace {

std::vector<RecordedTrack::Sample> bonnMotionPoints(const TextLine& line, int dimensions) {
    const std::string_view hint = dimensions == 2 ? R"(; if the points are t x y z, set "dimensions" to 3)"
                                                  : R"(; if the points are t x y, set "dimensions" to 2)";
    std::vector<RecordedTrack::Sample> samples;
    std::array<double, 4> point{};
    std::size_t filled = 0;
    std::string_view rest = line.text;
    for (auto word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
        const auto number = parseNumber(word);
        if (!number) {
            throw trackError(line.number, inQuotes(word) + " is not a number");
        }
        point[filled++] = *number;
        if (filled == (dimensions == 2 ? 3U : 4U)) {
            filled = 0;
            if (!samples.empty() && point[0] < samples.back().time) {
                throw trackError(line.number, fmt::format("time goes back from {} to {}{}",
                                                          samples.back().time, point[0], hint));
            }
            samples.push_back({point[0], {point[1], point[2]}, static_cast<std::uint32_t>(line.number)});
        }
    }
    if (filled > 0 || samples.empty()) {
        throw trackError(line.number, fmt::format("the last point is incomplete{}", hint));
    }
    return samples;
}

} // namespace

RawTracks readBonnMotion(std::string_view text, const TrackSource& source) {
    // BonnMotion itself starts its files with this line when they have heights.
    const int dimensions = text.starts_with("#3D") ? 3 : source.dimensions;
    std::size_t count = 0;
    TextLine line;
    for (LineReader lines(text); lines.nextContent(line);) {
        checkTrackCount(++count, line.number);
    }
    RawTracks raw{.file = {.layout = "bonnmotion", .rows = count}, .fromZero = true};
    for (LineReader lines(text); lines.nextContent(line);) {
        raw.tracks.push_back({std::to_string(raw.tracks.size()), bonnMotionPoints(line, dimensions),
                              source.transient != true});
    }
    return raw;
}

} // namespace antenna
