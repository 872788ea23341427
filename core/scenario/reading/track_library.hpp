#pragma once

#include "core/base/json.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <filesystem>
#include <map>
#include <memory>

namespace antenna {

/// The track files that a scenario names, each read once. All are loaded before any is placed, since their
/// origin depends on them all. Both steps throw InputError.
class TrackLibrary {
public:
    /// Reads what a checked `tracks` value names, unless `earlier` has, and makes its path absolute.
    void load(Json& source, const std::filesystem::path& folder, const TrackLibrary& earlier);
    /// Of all files in degrees.
    DegreeExtent degrees() const;
    /// Puts a loaded file into the world's coordinates, and into ticks from the first date of any file.
    const TrackSet& place(const Json& source, const std::optional<WorldCrs>& crs);
    /// For a value that has been placed.
    std::shared_ptr<const TrackSet> find(const Json& source) const;

    std::vector<std::string> summaries() const;

private:
    struct File {
        TrackSource source;
        DegreeExtent degrees;
        /// Kept only from loading to placing.
        std::optional<RawTracks> raw;
        /// Nothing if it has no dates, or a `start` of its own.
        std::optional<double> firstDate;
        TrackOrigin origin;
        std::shared_ptr<const TrackSet> tracks;
    };

    std::map<std::string, File> files_;
    std::optional<double> firstDate_;
};

} // namespace antenna
