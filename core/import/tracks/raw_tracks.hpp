#pragma once

#include "core/base/error.hpp"
#include "core/import/tracks/tracks.hpp"
#include "core/space/projection.hpp"

#include <string_view>
#include <unordered_map>

namespace antenna {

/// Tracks as a file gives them: times and lengths are still in its own units.
struct RawTracks {
    std::vector<RecordedTrack> tracks;
    TrackFileFacts file;
    /// The file's own, which a `start` given as a date follows too.
    TrackSource::DateOrder dateOrder = TrackSource::DateOrder::Auto;
    /// Empty unless the positions are longitudes and latitudes.
    DegreeExtent degrees;
    /// Whether its time starts at 0, as a simulation's does, rather than at the first sample.
    bool fromZero = false;

    double firstTime() const;
    /// Turns the positions from that system's into degrees. Throws for one that is not on Earth.
    void locate(const std::string& crs);
};

/// What the files of one scenario share. Each part defaults to the file's own.
struct TrackOrigin {
    std::optional<WorldCrs> crs;
    /// The time of tick 0, unless the source has a `start`.
    std::optional<double> start;

    friend bool operator==(const TrackOrigin&, const TrackOrigin&) = default;
};

/// Finds the file's format and reads it. Every track's samples are in order of time.
RawTracks parseRawTracks(std::string bytes, const TrackSource& source);
RawTracks readRawTracks(const TrackSource& source);

/// Projects degrees, applies `start`, `timePerTick`, `scale` and `maxGap`, and measures the result.
TrackSet inTicks(RawTracks raw, const TrackSource& source, const TrackOrigin& origin = {});

/// A reader's error. Line 0 is the file as a whole.
InputError trackError(std::size_t line, std::string text);
/// The same error with the file's name, which is added on the way out.
InputError inTrackFile(const InputError& error, const TrackSource& source);

/// Gathers rows that come in any order into tracks.
class TrackGatherer {
public:
    explicit TrackGatherer(const TrackSource& source) : source_(&source) {}

    void add(std::string_view id, double time, Vec2 position, std::size_t line);
    /// The file says that the track is not there then, so it is absent between the samples on either side.
    void addAbsence(std::string_view id, double time);
    /// Sorts each track and merges repeated samples. Throws if one is in two places at once.
    RawTracks finish(TrackFileFacts facts);

private:
    void markGaps();

    const TrackSource* source_;
    std::vector<std::pair<std::string, double>> absences_;
    std::size_t unnamedRows_ = 0;
    std::vector<RecordedTrack> tracks_;
    std::unordered_map<std::string, std::size_t> indexOf_;
};

/// Throws if a file holds more tracks than a world may hold agents.
void checkTrackCount(std::size_t count, std::size_t line);

/// `7.0` and `7.000e+00` become `7`; any other id stays as it is.
std::string plainId(std::string_view id);

bool looksLikeXml(std::string_view text);
/// Whether a text starts as a file of any of the formats does.
bool looksLikeTracks(std::string_view text);

/// Never `Auto`. Throws where the text could be either of two formats, or is none.
TrackSource::Format detectFormat(std::string_view text, const TrackSource& source);

RawTracks readTable(std::string_view text, const TrackSource& source);
/// For `Vatic` and the three kinds of `Mot`.
RawTracks readBoxes(std::string_view text, const TrackSource& source, TrackSource::Format format);
RawTracks readNs2(std::string_view text, std::optional<bool> transient);
RawTracks readBonnMotion(std::string_view text, const TrackSource& source);
/// GPX, or SUMO's floating car data.
RawTracks readXml(std::string_view text, const TrackSource& source);

/// The `columns` that suit a table without a header best, as a scenario has them.
std::string likelyColumns(std::string_view text, const TrackSource& source);

} // namespace antenna
