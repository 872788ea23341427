#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/maps/formats.hpp"
#include "core/space/polygon.hpp"
#include "core/space/validity/validity.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna::maps {
namespace {

using Geo = nlohmann::json;

/// Null if there is none.
const Geo& memberOf(const Geo& object, const std::string& key) {
    static const Geo none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

/// OpenStreetMap's exports keep tags beside the other properties or under "tags", and may say "no".
bool hasProperty(const Geo& feature, const std::string& name) {
    const auto holds = [&](const Geo& properties) {
        const Geo& value = memberOf(properties, name);
        return !value.is_null() && value != "no" && value != Geo("") && value != false;
    };
    const Geo& properties = memberOf(feature, "properties");
    return holds(properties) || holds(memberOf(properties, "tags"));
}

bool isInDegrees(const Geo& document) {
    const Geo& crs = memberOf(memberOf(document, "crs"), "properties");
    const Geo& name = crs.contains("code") ? crs["code"] : memberOf(crs, "name");
    const std::string text = name.is_string()   ? name.get<std::string>()
                             : name.is_number() ? name.dump()
                                                : "CRS84";
    // EPSG numbers its geographic systems from 4000 to 4999, but for a few.
    const auto code = parseUnsigned(text.substr(text.find_last_of(":/") + 1));
    return code ? *code / 1000 == 4 : text.find("CRS8") != std::string::npos;
}

/// Adds the coordinates of each polygon in a geometry.
void findPolygons(const Geo& geometry, std::vector<const Geo*>& found, int depth = 0) {
    const Geo& type = memberOf(geometry, "type");
    const Geo& coordinates = memberOf(geometry, "coordinates");
    if (depth > limits::scenarioDepth) {
        throw InputError(fmt::format("its geometries nest more than {} deep", limits::scenarioDepth));
    }
    if (type == "GeometryCollection") {
        for (const Geo& part : memberOf(geometry, "geometries")) {
            findPolygons(part, found, depth + 1);
        }
    } else if (type == "MultiPolygon" && coordinates.is_array()) {
        std::ranges::transform(coordinates, std::back_inserter(found), [](const Geo& part) { return &part; });
    } else if ((type == "Polygon" || type == "MultiPolygon") && coordinates != Geo::array()) {
        found.push_back(&coordinates);
    } else if (!geometry.is_null() && type != "Polygon" && type != "Point" && type != "MultiPoint" &&
               type != "LineString" && type != "MultiLineString") {
        throw InputError("it has a geometry whose \"type\" is not one of GeoJSON's");
    }
}

Rings ringsFrom(const Geo& coordinates, bool degrees) {
    const auto isPlace = [](const Geo& place) {
        return place.is_array() && place.size() >= 2 && place[0].is_number() && place[1].is_number();
    };
    const auto isRing = [&](const Geo& ring) {
        return ring.is_array() && std::ranges::all_of(ring, isPlace);
    };
    if (!coordinates.is_array() || !std::ranges::all_of(coordinates, isRing)) {
        throw InputError("a polygon's coordinates must be [[[x, y], ...], ...], in numbers");
    }
    Rings rings;
    for (const Geo& ring : coordinates) {
        rings.emplace_back();
        for (const Geo& place : ring) {
            const Vec2 corner =
                rings.back().emplace_back(Vec2{place[0].get<double>(), place[1].get<double>()});
            if (degrees && !isOnEarth(corner)) {
                throw InputError(fmt::format(
                    R"([{}, {}] is not a longitude and latitude; for metres, the file needs a projected "crs")",
                    corner.x, corner.y));
            }
            if (std::max(std::abs(corner.x), std::abs(corner.y)) > limits::length) {
                throw InputError("a corner passes the limit of 1,000,000,000 on a length");
            }
        }
    }
    return tidied(std::move(rings));
}

void addPolygon(Rings rings, bool degrees, RawMap& map) {
    if (const std::string_view fault = polygonFault(rings); !fault.empty()) {
        throw InputError(
            rings.empty() || rings[0].empty()
                ? fmt::format("a polygon {}", fault)
                : fmt::format("the polygon at [{}, {}] {}", rings[0][0].x, rings[0][0].y, fault));
    }
    if (degrees) {
        std::ranges::for_each(rings[0], [&](Vec2 corner) { map.degrees.include(corner); });
    }
    map.polygons.push_back(std::move(rings));
}

Geo parsedGeoJson(std::string_view text) {
    try {
        return Geo::parse(text, nullptr, true, true);
    } catch (const Geo::exception& error) {
        const std::string_view what = error.what();
        throw InputError(
            fmt::format("not valid JSON: {}", what.substr(what.find(']') + 2)
                                                  .substr(0, what.find("; last read") - what.find(']') - 2)
                                                  .substr(0, 200)));
    }
}

/// A bare geometry stands for a feature.
std::vector<const Geo*> featuresOf(const Geo& document) {
    const Geo& list = memberOf(document, "features");
    if (!memberOf(document, "type").is_string() ||
        (document["type"] == "FeatureCollection" && !list.is_array())) {
        throw InputError(R"(GeoJSON is an object with "type": "FeatureCollection" and a list of "features")");
    }
    if (!list.is_array()) {
        return {&document};
    }
    std::vector<const Geo*> features(list.size());
    std::ranges::transform(list, features.begin(), [](const Geo& feature) { return &feature; });
    return features;
}

} // namespace

RawMap readGeoJson(std::string_view text, const std::optional<std::string>& only) {
    const Geo document = parsedGeoJson(text);
    const std::vector<const Geo*> features = featuresOf(document);
    const auto forEachFeature = [&](const auto& visit) {
        for (std::size_t index = 0; index < features.size(); ++index) {
            try {
                const Geo& feature = *features[index];
                std::vector<const Geo*> polygons;
                findPolygons(feature.contains("geometry") ? feature["geometry"] : feature, polygons);
                if (!polygons.empty()) {
                    visit(feature, polygons);
                }
            } catch (const InputError& error) {
                throw InputError(Problem{.path = fmt::format("features.{}", index),
                                         .text = error.problems().front().text});
            }
        }
    };
    std::size_t areas = 0;
    bool buildings = false;
    forEachFeature([&](const Geo& feature, const auto& /*polygons*/) {
        ++areas;
        buildings = buildings || hasProperty(feature, "building");
    });
    const std::string property = only.value_or(buildings ? "building" : "*");
    const bool degrees = isInDegrees(document);

    RawMap map;
    std::size_t taken = 0;
    std::uint64_t corners = 0;
    forEachFeature([&](const Geo& feature, const std::vector<const Geo*>& polygons) {
        if (property == "*" || hasProperty(feature, property)) {
            ++taken;
            for (const Geo* coordinates : polygons) {
                Rings rings = ringsFrom(*coordinates, degrees);
                std::ranges::for_each(rings, [&](const auto& ring) { corners += ring.size(); });
                requireFewCorners(corners);
                addPolygon(std::move(rings), degrees, map);
            }
        }
    });
    if (taken == 0) {
        throw InputError(
            areas == 0 ? fmt::format("it has no polygon among its {}", counted(features.size(), "feature"))
                       : fmt::format(R"(none of its {} has the property {}; "only": "*" takes them all)",
                                     counted(areas, "polygon"), inQuotes(property)));
    }
    map.description = fmt::format(
        "GeoJSON {}, with {}: {}{}, and {} left out", degrees ? "in degrees" : "with a projected crs",
        counted(features.size(), "feature"), counted(areas, "polygon"),
        property == "*" ? "" : fmt::format(", {} of them with {}", withCommas(taken), inQuotes(property)),
        withCommas(features.size() - taken));
    return map;
}

} // namespace antenna::maps
