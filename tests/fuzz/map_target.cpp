#include "core/import/maps/formats.hpp"
#include "core/space/world.hpp"
#include "tests/fuzz/targets.hpp"

namespace antenna::fuzz {
namespace {

RawMap rawMapOf(char format, std::string_view input) {
    if (format == 'm') {
        return maps::readMovingAi(input);
    }
    if (format == 'g') {
        return maps::readGeoJson(input, {});
    }
    const std::size_t end = std::min(input.find('|'), input.size());
    return maps::readRos(std::string(input.substr(0, end)), [&](const std::string& /*name*/) {
        return std::string(input.substr(std::min(end + 1, input.size())));
    });
}

} // namespace

/// A letter, and then the file: `m` for Moving AI, `g` for GeoJSON, or else a ROS map's YAML, `|` and its
/// image.
void map(std::string_view input) {
    const RawMap raw = rawMapOf(input.empty() ? 'm' : input[0], input.substr(input.empty() ? 0 : 1));
    const auto degrees = raw.degrees.bounds();
    const Map placed = placedMap(raw, {.inflate = input.size() % 4 == 0 ? 0.1 : 0},
                                 degrees ? std::optional<WorldCrs>(degrees->centre()) : std::nullopt);
    for (const Obstacle& obstacle : placed.obstacles) {
        require(std::isfinite(length(obstacle.bounds.size())), "corners are finite");
    }
    const World world(placed.extent, Edges::Wall, placed.obstacles);
    const Vec2 size = world.size();
    const Vec2 from = placed.extent.low + Vec2{size.x * 0.013, size.y * 0.017};
    const Way way = world.way(from, placed.extent.high - Vec2{size.x * 0.019, size.y * 0.011});
    for (std::size_t i = 1; i < way.points.size() && !world.inObstacle(from); ++i) {
        require(!world.firstObstacle(way.points[i - 1], way.points[i] - way.points[i - 1]), "a way is clear");
    }
}

} // namespace antenna::fuzz
