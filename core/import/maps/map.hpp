#pragma once

#include "core/space/obstacle.hpp"
#include "core/space/projection.hpp"
#include "core/space/world.hpp"

#include <filesystem>
#include <string>

namespace antenna {

/// A map past any of these is refused at once, by name.
namespace limits {
inline constexpr std::uint64_t mapFileBytes = 128ULL << 20;
inline constexpr std::uint64_t mapCells = 100'000'000;
inline constexpr std::uint64_t mapCorners = 500'000;
} // namespace limits

/// What a scenario says of its map.
struct MapSource {
    std::string file;
    double scale = 1;
    double inflate = 0;
    std::optional<std::string> only;
    std::optional<std::string> crs;
};

/// A map in its file's own coordinates.
struct RawMap {
    std::vector<Rings> polygons;
    /// The corners of a grid, counter-clockwise. What lies beyond them is blocked.
    std::vector<Vec2> edges;
    /// Whether it is a picture of a floor, in metres, which may have open ground outside the walls.
    bool isFloorPlan = false;
    /// Of a map whose place on Earth is known.
    std::optional<std::string> crs;
    DegreeExtent degrees;
    /// What a unit of a projected `crs` is on the ground there, eastward and northward.
    Vec2 metresInUnit;
    /// As in "a ROS map of 604 x 307 pixels".
    std::string description;

    /// Whether its `crs` can serve as the world's, being in true metres as it is or at this scale.
    bool keepsItsCoordinates(double scale) const;
};

/// A map in the world's coordinates.
struct Map {
    std::vector<Obstacle> obstacles;
    /// The world that fits it.
    Box extent;
    std::vector<Vec2> edges;

    /// Its obstacles, and more that fill a world beyond its edges.
    std::vector<Obstacle> obstaclesIn(const Box& world) const;
};

/// Whether a file that was given as a scenario holds a map instead.
bool isMapFile(const std::filesystem::path& path);
/// Nothing unless the file is a ROS map's YAML, and names one.
std::optional<std::filesystem::path> imageOfMap(const std::filesystem::path& path);

/// The text of such a YAML file, for a folder that has the image too.
std::string mapBesideItsImage(const std::filesystem::path& path);

/// These throw InputError. A map that has a `crs` needs the world's.
RawMap readRawMap(const MapSource& source);
Map placedMap(const RawMap& raw, const MapSource& source, const std::optional<WorldCrs>& world);

/// Where open ground runs round a floor plan's walls: a point in each part that agents could be meant to
/// start in. None if there is no such ground, or nothing sizeable within it. `metre` is one, in the world's
/// units.
std::vector<Vec2> possibleStarts(const Map& plan, const World& world, double metre);

} // namespace antenna
