#include "core/maps/map.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/maps/formats.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"

#include <fmt/core.h>

#include <fstream>

namespace antenna {
namespace {

enum class MapFormat { Unknown, Ros, MovingAi, GeoJson, Image };

MapFormat mapFormatOf(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    return extension == ".yaml" || extension == ".yml"  ? MapFormat::Ros
           : extension == ".map"                        ? MapFormat::MovingAi
           : extension == ".geojson"                    ? MapFormat::GeoJson
           : extension == ".pgm" || extension == ".png" ? MapFormat::Image
                                                        : MapFormat::Unknown;
}

RawMap readByFormat(const MapSource& source) {
    const std::filesystem::path path = source.file;
    const MapFormat format =
        lowerCase(path.extension().string()) == ".json" ? MapFormat::GeoJson : mapFormatOf(path);
    if (format == MapFormat::Image) {
        throw InputError("an image alone has no scale; name the .yaml that goes with it");
    }
    if (format == MapFormat::Unknown) {
        throw InputError(
            "a map's name must end in .yaml (ROS), .map (Moving AI), .geojson or .json (GeoJSON)");
    }
    if (source.only && format != MapFormat::GeoJson) {
        throw InputError("\"only\" chooses among GeoJSON's features, and this map has none");
    }
    const std::string text = decodeText(readFile(path, limits::mapFileBytes, "a map"));
    if (format != MapFormat::Ros) {
        return format == MapFormat::MovingAi ? maps::readMovingAi(text)
                                             : maps::readGeoJson(text, source.only);
    }
    std::filesystem::path image;
    RawMap raw = maps::readRos(text, [&](const std::string& name) {
        image = path.parent_path() / name;
        return readFile(image, limits::mapFileBytes, "a map's image");
    });
    raw.files.push_back(image);
    return raw;
}

Box boundsOfAll(const std::vector<Rings>& polygons) {
    Box box{polygons[0][0][0], polygons[0][0][0]};
    for (const Rings& rings : polygons) {
        for (const Vec2 corner : rings[0]) {
            box = box.including(corner);
        }
    }
    return box;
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
    std::string head(1 << 12, '\0');
    std::ifstream(path, std::ios::binary).read(head.data(), std::ssize(head));
    return head.find("\"FeatureCollection\"") != std::string::npos &&
           head.find("\"features\"") != std::string::npos;
}

RawMap readRawMap(const MapSource& source) {
    try {
        RawMap raw = readByFormat(source);
        raw.files.emplace_back(source.file);
        return raw;
    } catch (const InputError& error) {
        Problem problem = error.problems().front();
        if (!problem.source.empty() && problem.source != source.file) {
            problem = {.text = problem.message()};
        }
        problem.source = source.file;
        throw InputError(std::move(problem));
    }
}

Map placedMap(const RawMap& raw, const MapSource& source, std::optional<Vec2> centre) {
    const auto projection = raw.degrees.bounds() ? std::optional(Projection(*centre)) : std::nullopt;
    std::vector<Rings> polygons = raw.polygons;
    for (Rings& rings : polygons) {
        for (std::vector<Vec2>& ring : rings) {
            for (Vec2& corner : ring) {
                corner = (projection ? projection->toMetres(corner) : corner) * source.scale;
            }
        }
        rings = tidied(std::move(rings));
    }
    Map map{.extent = raw.frame ? Box{raw.frame->low * source.scale, raw.frame->high * source.scale}
                                : boundsOfAll(polygons)};
    if (!raw.frame) {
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
