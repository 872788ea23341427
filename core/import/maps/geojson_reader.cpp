#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/types.hpp"
#include "core/import/maps/formats.hpp"
#include "core/space/clipping.hpp"
#include "core/space/polygon.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <set>

namespace antenna::maps {
namespace {

using Geo = nlohmann::json;

/// Null if there is none.
const Geo& memberOf(const Geo& object, const std::string& key) {
    static const Geo none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

/// OpenStreetMap's exports keep tags beside the other properties, or under "tags".
const Geo& tagsOf(const Geo& feature, const std::string& name) {
    const Geo& properties = memberOf(feature, "properties");
    return properties.contains(name) ? properties : memberOf(properties, "tags");
}

/// In lower case. Empty where the feature says "no", or has what tables write for a missing value.
std::string propertyOf(const Geo& feature, const std::string& name) {
    const Geo& value = memberOf(tagsOf(feature, name), name);
    std::string text = value.is_structured()
                           ? "yes"
                           : lowerCase(trimmed(value.is_string() ? value.get<std::string>() : value.dump()));
    return isMissingValue(text) || text == "no" || text == "false" ? "" : text;
}

/// Whether one can walk under it or over it, by the tags of OpenStreetMap and of Overture.
bool isOffTheGround(const Geo& feature) {
    static const std::set<std::string> overhead{"roof", "bridge", "carport", "canopy"};
    static const std::set<std::string> places{"underground", "underwater", "overhead", "roof", "rooftop"};
    const auto number = [&](const char* name) {
        const std::string text = propertyOf(feature, name);
        return parseNumber(text.substr(0, text.find_first_of(" m"))).value_or(0);
    };
    const bool rises = number("building:levels") > 0 || number("height") > 0;
    const bool sinks = number("layer") < 0 || number("building:levels:underground") > 0;
    return overhead.contains(propertyOf(feature, "building")) ||
           places.contains(propertyOf(feature, "location")) ||
           propertyOf(feature, "is_underground") == "true" ||
           (!rises && propertyOf(feature, "parking") == "underground") ||
           (sinks && !rises && (number("layer") < 0 || propertyOf(feature, "building:levels") == "0")) ||
           number("building:min_level") >= 1 || number("min_height") >= 2;
}

/// What the file names, if it names any.
std::optional<std::string> crsOf(const Geo& document) {
    const Geo& crs = memberOf(document, "crs");
    const Geo& properties = memberOf(crs, "properties");
    const Geo& name = crs.is_string()               ? crs
                      : properties.contains("code") ? properties["code"]
                                                    : memberOf(properties, "name");
    if (!crs.is_null() && !name.is_string() && !name.is_number()) {
        throw InputError(R"(its crs has no name; give the map a "crs" such as "EPSG:32632")");
    }
    if (crs.is_null()) {
        return std::nullopt;
    }
    const std::string text = name.is_string() ? name.get<std::string>() : name.dump();
    return parseUnsigned(text) ? "EPSG:" + text : text;
}

/// GeoJSON is in degrees unless it says otherwise, but programs write plain metres in it too.
void locate(RawMap& map, const std::optional<std::string>& crs) {
    constexpr const char* ifLengths =
        R"(if they are plain lengths, set "crs": "plain" in world.map, or give it the code of their system)";
    Box box = boundsOf(map.polygons[0][0]);
    for (const Rings& rings : map.polygons) {
        box = box.joinedWith(boundsOf(rings[0]));
    }
    if (!crs && !(isOnEarth(box.low) && isOnEarth(box.high))) {
        throw InputError(fmt::format(
            "it has no crs, and its coordinates are not longitudes and latitudes; {}", ifLengths));
    }
    map.crs = crs.value_or(degreesCrs);
    const CoordinateSystem system(*map.crs);
    for (const Rings& rings : map.polygons) {
        std::ranges::for_each(rings[0], [&](Vec2 corner) { map.degrees.include(system.toDegrees(corner)); });
        stopIfAsked();
    }
    const Box degrees = *map.degrees.bounds();
    if (const double span =
            111.2 * length({degrees.size().x * direction(degrees.centre().y).x, degrees.size().y});
        !crs && span > 100) {
        throw InputError(fmt::format(
            R"(it has no crs, and in degrees it would be {:.0f} km across; {}; if they are degrees, set "crs": "{}")",
            span, ifLengths, degreesCrs));
    }
    map.metresInUnit = system.isInAngles() ? Vec2{} : system.metresInUnit(degrees.centre());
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

Rings ringsFrom(const Geo& coordinates) {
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
            if (std::max(std::abs(corner.x), std::abs(corner.y)) > limits::length) {
                throw InputError("a corner passes the limit of 1,000,000,000 on a length");
            }
        }
    }
    return tidied(std::move(rings));
}

/// Returns whether it was sound. If not, what it adds is mended, and may be nothing.
bool addPolygon(Rings rings, RawMap& map) {
    if (polygonFault(rings).empty()) {
        map.polygons.push_back(std::move(rings));
        return true;
    }
    const auto isEmpty = [](const std::vector<Vec2>& ring) { return ring.size() < 3; };
    if (!rings.empty() && !isEmpty(rings.front())) {
        std::erase_if(rings, isEmpty);
        std::ranges::move(clipping::mended(rings), std::back_inserter(map.polygons));
    }
    return false;
}

/// Python writes a missing value as a bare NaN, which JSON does not have.
std::string withNullForNan(std::string_view text) {
    std::string plain;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size();) {
        const bool isNan = !quoted && text.substr(at, 3) == "NaN";
        const std::size_t size = isNan ? 3 : text[at] == '\\' ? 2 : 1;
        plain += isNan ? "null" : text.substr(at, size);
        quoted = quoted != (text[at] == '"');
        at += size;
    }
    return plain;
}

Geo parsedGeoJson(std::string_view text) {
    try {
        return Geo::parse(withNullForNan(text), nullptr, true, true);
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
    const char* other = document.contains("elements")       ? "Overpass's own JSON"
                        : document.contains("geometryType") ? "Esri's JSON"
                        : document.contains("arcs")         ? "TopoJSON"
                                                            : nullptr;
    if (other != nullptr) {
        throw InputError(fmt::format("it is {}, which is not read; export GeoJSON instead", other));
    }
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

RawMap readGeoJson(std::string_view text, const MapSource& source) {
    const Geo document = parsedGeoJson(text);
    const std::vector<const Geo*> features = featuresOf(document);
    const auto forEachFeature = [&](const auto& visit) {
        for (std::size_t index = 0; index < features.size(); ++index) {
            try {
                stopIfAsked();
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
        buildings = buildings || tagsOf(feature, "building").contains("building");
    });
    const std::string property = source.only.value_or(buildings ? "building" : "*");

    RawMap map;
    std::size_t taken = 0;
    std::size_t offTheGround = 0;
    std::size_t faulty = 0;
    std::uint64_t corners = 0;
    forEachFeature([&](const Geo& feature, const std::vector<const Geo*>& polygons) {
        if (property != "*" && propertyOf(feature, property).empty()) {
            return;
        }
        if (source.only != "*" && isOffTheGround(feature)) {
            ++offTheGround;
            return;
        }
        ++taken;
        for (const Geo* coordinates : polygons) {
            Rings rings = ringsFrom(*coordinates);
            std::ranges::for_each(rings, [&](const auto& ring) { corners += ring.size(); });
            requireFewCorners(corners);
            faulty += addPolygon(std::move(rings), map) ? 0 : 1;
        }
    });
    if (map.polygons.empty()) {
        throw InputError(areas == 0 || taken > 0
                             ? fmt::format("it has no polygon with an area among its {}",
                                           counted(features.size(), "feature"))
                             : fmt::format(R"(none of its {} {}; "only": "*" takes them all)",
                                           counted(areas, "polygon"),
                                           offTheGround > 0 ? "stands on the ground"
                                                            : "has the property " + inQuotes(property)));
    }
    if (source.crs != plainCrs) {
        locate(map, source.crs ? source.crs : crsOf(document));
    }

    const auto note = [](std::size_t count, const char* words) {
        return count > 0 ? fmt::format("; {} {}", withCommas(count), words) : "";
    };
    map.description = fmt::format(
        "GeoJSON in {}, with {}: {}{}, and {} left out{}{}",
        !map.crs                     ? "plain lengths"
        : map.metresInUnit == Vec2{} ? "degrees"
                                     : inQuotes(*map.crs),
        counted(features.size(), "feature"), counted(areas, "polygon"),
        property == "*"
            ? ""
            : fmt::format(", {} of them with {}", withCommas(taken + offTheGround), inQuotes(property)),
        withCommas(features.size() - taken), note(offTheGround, "of those for being overhead or underground"),
        note(faulty, "with a faulty outline mended, or left out if it had no area"));
    return map;
}

} // namespace antenna::maps
