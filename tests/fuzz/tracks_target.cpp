#include "core/import/tracks/raw_tracks.hpp"
#include "tests/fuzz/targets.hpp"

#include <array>

namespace antenna::fuzz {
namespace {

void applyOption(char letter, TrackSource& source) {
    constexpr std::array sizes{1e-9, 0.1, 25.0, 1e9};
    const int value = letter & 3;
    const double size = sizes[static_cast<std::size_t>(value)];
    const Column column = value == 3 ? Column("name") : Column(value);
    const std::array columns{&source.columns.time, &source.columns.id,  &source.columns.x,
                             &source.columns.y,    &source.columns.lon, &source.columns.lat};
    switch (const auto key = static_cast<std::size_t>((letter >> 2) & 15)) {
    case 6:
        source.format = static_cast<TrackSource::Format>(value + ((letter & 64) != 0 ? 1 : 5));
        break;
    case 7:
        source.timePerTick = size;
        break;
    case 8:
        source.scale = size;
        break;
    case 9:
        source.maxGap = size;
        break;
    case 10:
        source.start = value == 0 ? -3 : size;
        break;
    case 11:
        source.start = value == 0 ? "03/04/2018" : "2018-05-09 15:00";
        break;
    case 12:
        source.dimensions = 3;
        break;
    case 13:
        source.dateOrder = static_cast<TrackSource::DateOrder>(value + 1);
        break;
    case 14:
        source.decimal = static_cast<TrackSource::Decimal>(value % 3);
        break;
    case 15:
        source.noId = value == 0 ? std::optional<std::string>("") : source.noId;
        source.keepFirst = source.keepFirst || value == 1;
        source.transient = value >= 2 ? std::optional(true) : source.transient;
        break;
    default:
        *columns[key % columns.size()] = column;
    }
}

} // namespace

/// The file's bytes, after any number of options, each a `!` and a letter.
void tracks(std::string_view input) {
    TrackSource source{.file = "tracks.txt"};
    for (; input.size() >= 2 && input[0] == '!'; input.remove_prefix(2)) {
        applyOption(input[1], source);
    }
    const TrackSet set = inTicks(parseRawTracks(std::string(input), source), source);
    require(!set.tracks.empty() && set.lastTick >= 0 && set.medianSpeed >= 0, "the facts are in range");
    require(set.summary().find('\n') == std::string::npos, "the summary is one line");
    for (const RecordedTrack& track : set.tracks) {
        require(!track.id.empty(), "a track has an id");
        require(std::ranges::is_sorted(track.samples, {}, &RecordedTrack::Sample::time),
                "samples are in order");
        const Tick first = track.firstTick();
        const Tick last = track.lastTick();
        for (const Tick tick : {0, 1, first, first + 1, first / 2 + last / 2, last, last + 1}) {
            const auto place = tick >= 0 ? track.at(tick) : std::nullopt;
            require(!place || set.extent.contains(*place), "a track stays within the extent");
            require(!place || track.throughout || (tick >= first && tick <= last),
                    "a track keeps to its ticks");
            require(place || std::ranges::any_of(track.samples, &RecordedTrack::Sample::beforeGap) ||
                        tick < first || tick > last,
                    "a track is absent only in its gaps");
        }
    }
}

} // namespace antenna::fuzz
