#pragma once

#include "core/space/obstacle.hpp"
#include "core/tracks/projection.hpp"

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
};

/// A map in its file's own coordinates.
struct RawMap {
    std::vector<Rings> polygons;
    /// Of a map that has edges of its own, as an image does.
    std::optional<Box> frame;
    /// Empty unless the coordinates are degrees.
    DegreeExtent degrees;
    /// As in "a ROS map of 604 x 307 pixels".
    std::string description;
    /// Every file that was read.
    std::vector<std::filesystem::path> files;
};

/// A map in the world's coordinates.
struct Map {
    std::vector<Obstacle> obstacles;
    /// The world that fits it.
    Box extent;
};

/// Whether a file that was given as a scenario holds a map instead.
bool isMapFile(const std::filesystem::path& path);

/// These throw InputError. A map in degrees needs a `centre`.
RawMap readRawMap(const MapSource& source);
Map placedMap(const RawMap& raw, const MapSource& source, std::optional<Vec2> centre);

} // namespace antenna
