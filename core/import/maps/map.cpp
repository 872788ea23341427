#include "core/import/maps/map.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/base/types.hpp"
#include "core/import/maps/formats.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"

#include <fmt/core.h>

#include <map>

namespace antenna {
namespace {

enum class MapFormat { Unknown, Ros, MovingAi, GeoJson, Image, OtherGis };

MapFormat mapFormatOf(const std::filesystem::path& path) {
    using enum MapFormat;
    static const std::map<std::string, MapFormat> formats{
        {".yaml", Ros},      {".yml", Ros},      {".map", MovingAi},     {".geojson", GeoJson},
        {".pgm", Image},     {".png", Image},    {".bmp", Image},        {".jpg", Image},
        {".jpeg", Image},    {".osm", OtherGis}, {".pbf", OtherGis},     {".shp", OtherGis},
        {".gpkg", OtherGis}, {".kml", OtherGis}, {".topojson", OtherGis}};
    const auto found = formats.find(lowerCase(path.extension().string()));
    return found == formats.end() ? Unknown : found->second;
}

/// A robot's YAML often has the path that the image had on the robot.
std::filesystem::path imageFor(const std::filesystem::path& yaml, const std::string& name) {
    const std::filesystem::path named = yaml.parent_path() / name;
    const std::filesystem::path beside = yaml.parent_path() / name.substr(name.find_last_of("/\\") + 1);
    std::error_code unreadable;
    return !std::filesystem::exists(named, unreadable) && std::filesystem::is_regular_file(beside, unreadable)
               ? beside
               : named;
}

RawMap readByFormat(const MapSource& source) {
    const std::filesystem::path path = source.file;
    const MapFormat format =
        lowerCase(path.extension().string()) == ".json" ? MapFormat::GeoJson : mapFormatOf(path);
    if (format == MapFormat::Image) {
        throw InputError("an image alone has no scale; name the .yaml that goes with it");
    }
    if (format == MapFormat::OtherGis) {
        throw InputError("maps of this format are not read; export it as GeoJSON, with QGIS or ogr2ogr");
    }
    if (format == MapFormat::Unknown) {
        throw InputError(
            "a map's name must end in .yaml (ROS), .map (Moving AI), .geojson or .json (GeoJSON)");
    }
    if (source.only && format != MapFormat::GeoJson) {
        throw InputError("\"only\" chooses among GeoJSON's features, and this map has none");
    }
    if (source.crs && format != MapFormat::GeoJson) {
        throw InputError("\"crs\" is for GeoJSON; to place a grid on Earth, give world.centre or world.crs");
    }
    const std::string text = decodeText(readFile(path, limits::mapFileBytes, "a map"));
    if (format != MapFormat::Ros) {
        return format == MapFormat::MovingAi ? maps::readMovingAi(text) : maps::readGeoJson(text, source);
    }
    std::filesystem::path image;
    bool isStale = false;
    RawMap raw = maps::readRos(text, [&](const std::string& name) {
        image = imageFor(path, name);
        isStale = image != path.parent_path() / name;
        return readFile(image, limits::mapFileBytes, "a map's image");
    });
    if (isStale) {
        raw.description += fmt::format(", from the {} beside it, as the path that it gives leads nowhere",
                                       inQuotes(image.filename().string()));
    }

    return raw;
}

std::vector<Rings> polygonsInWorld(const RawMap& raw, double scale, const std::optional<WorldCrs>& world) {
    std::optional<CoordinateSystem> own;
    std::optional<Projection> projection;
    if (raw.crs && (world != WorldCrs(*raw.crs) || raw.metresInUnit == Vec2{})) {
        own.emplace(*raw.crs);
        projection.emplace(*world);
    }
    std::vector<Rings> polygons = raw.polygons;
    for (Rings& rings : polygons) {
        for (std::vector<Vec2>& ring : rings) {
            for (Vec2& corner : ring) {
                corner = (projection ? (*projection)(own->toDegrees(corner)) : corner) * scale;
            }
        }
        rings = tidied(std::move(rings));
        stopIfAsked();
    }
    return polygons;
}

} // namespace

void maps::requireFewCorners(std::uint64_t corners) {
    if (corners > limits::mapCorners) {
        throw InputError(
            fmt::format("its obstacles have more than the limit of {} corners; crop or smooth it",
                        withCommas(limits::mapCorners)));
    }
}

bool isMapFile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (lowerCase(path.extension().string()) != ".json" || !std::filesystem::is_regular_file(path, ignored)) {
        return mapFormatOf(path) != MapFormat::Unknown;
    }
    const std::string head = firstBytesOf(path, 1 << 12);
    // Keys of GeoJSON, and of the formats that are mistaken for it.
    const auto has = [&](const char* key) {
        return head.find(fmt::format("\"{}\"", key)) != std::string::npos;
    };
    return (has("features") && (has("FeatureCollection") || has("geometryType"))) ||
           (has("Feature") && has("geometry")) || has("osm3s") || has("Topology") ||
           (has("elements") && has("generator"));
}

std::optional<std::filesystem::path> imageOfMap(const std::filesystem::path& path) try {
    if (mapFormatOf(path) != MapFormat::Ros) {
        return std::nullopt;
    }
    return imageFor(path, maps::imageNamedInRos(decodeText(readFile(path, limits::mapFileBytes, "a map"))));
} catch (const std::runtime_error&) {
    return std::nullopt;
}

std::string mapBesideItsImage(const std::filesystem::path& path) {
    const std::string bytes = readFile(path, limits::mapFileBytes, "a map");
    const std::string text = decodeText(bytes);
    const std::string name = imageFor(path, maps::imageNamedInRos(text)).filename().string();
    return name == maps::imageNamedInRos(text) ? bytes : maps::rosNamingImage(text, name);
}

RawMap readRawMap(const MapSource& source) {
    try {
        return readByFormat(source);
    } catch (const InputError& error) {
        Problem problem = error.problems().front();
        if (!problem.source.empty() && problem.source != source.file) {
            problem = {.text = problem.message()};
        }
        problem.source = source.file;
        throw InputError(std::move(problem));
    }
}

bool RawMap::keepsItsCoordinates(double scale) const {
    const auto isTrueAt = [&](double factor) {
        return std::max(std::abs(metresInUnit.x / factor - 1), std::abs(metresInUnit.y / factor - 1)) < 0.01;
    };
    return isTrueAt(1) || isTrueAt(scale);
}

std::vector<Obstacle> Map::obstaclesIn(const Box& world) const {
    std::vector<Obstacle> all = obstacles;
    forEachCorner(edges, [&](Vec2 /*before*/, Vec2 from, Vec2 to) {
        Rings beyond{clipping::leftOf(to, from, cornersOf(world))};
        if (signedArea(beyond.front()) > 1e-12 * squaredLength(world.size())) {
            all.push_back(Obstacle::polygon(std::move(beyond)));
        }
    });
    return all;
}

Map placedMap(const RawMap& raw, const MapSource& source, const std::optional<WorldCrs>& world) {
    std::vector<Rings> polygons = polygonsInWorld(raw, source.scale, world);
    Map map{.edges = raw.edges};
    std::ranges::for_each(map.edges, [&](Vec2& corner) { corner = corner * source.scale; });
    map.extent = boundsOf(map.edges.empty() ? polygons[0][0] : map.edges);
    if (map.edges.empty()) {
        for (const Rings& rings : polygons) {
            map.extent = map.extent.joinedWith(boundsOf(rings[0]));
        }
        // Room to walk round the outermost buildings.
        const double margin = 0.05 * std::max(map.extent.size().x, map.extent.size().y) + source.inflate;
        map.extent = map.extent.grown({margin, margin});
    }
    const auto [low, high] = map.extent;
    const double farthest = std::max({-low.x, -low.y, high.x, high.y, high.x - low.x, high.y - low.y});
    if (const bool fits = farthest <= limits::length &&
                          std::min(high.x - low.x, high.y - low.y) > std::max(1e-9, farthest * 1e-9);
        !fits) {
        throw InputError(
            Problem{.source = source.file,
                    .text = farthest <= limits::length
                                ? "it is too small to tell its edges apart; give it a \"scale\""
                                : "it passes the limit of 1,000,000,000 on a length; give it a \"scale\""});
    }
    if (source.inflate > 0) {
        polygons = clipping::inflated(polygons, source.inflate, map.extent);
    }
    for (Rings& rings : polygons) {
        map.obstacles.push_back(Obstacle::polygon(std::move(rings)));
    }
    return map;
}

} // namespace antenna
