#pragma once

#include "core/import/tracks/raw_tracks.hpp"
#include "core/scenario/reading/checker.hpp"

#include <filesystem>

namespace antenna {

struct Placement;
struct Resolution;

/// Works out a scenario's world from its keys, its map and its tracks. Call the steps in the order below.
class WorldResolver {
public:
    WorldResolver(Resolution& result, Checker& checker) : result_(&result), checker_(&checker) {}

    /// Unless the world is known, places in it cannot be reviewed.
    bool sound = true;

    void loadMap(const std::filesystem::path& folder);
    /// One system serves every file, so this comes after all are read and before any is projected.
    void settleCrs();
    /// For the `tracks` of a group, once they are loaded. Null if they are refused.
    const TrackSet* placeTracks(const Json& keys, const std::string& path);
    void make(const Json& written);
    /// Of one group: where it starts, or else where its tracks go.
    void reviewPlaces(const Placement& placement, const TrackSet* tracks, const Review& review) const;

private:
    void requireOneFrame(const Json& written);
    void fitToTracks(const Json& written);
    void fitToMap(const Json& written);
    void reviewMap();
    /// For a mistake that leaves the world unknown.
    void refuse(const std::string& path, std::string text);

    Resolution* result_;
    Checker* checker_;
    std::vector<const TrackSet*> trackSets_;
    /// Nothing unless a file has a place on Earth.
    std::optional<WorldCrs> crs_;
};

} // namespace antenna
