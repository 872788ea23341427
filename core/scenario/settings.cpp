#include "core/scenario/settings.hpp"

#include "core/base/error.hpp"
#include "core/base/json.hpp"
#include "core/space/polygon.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

bool holdsLengths(const Json& list, std::size_t count) {
    return list.is_array() && list.size() == count && std::ranges::all_of(list, [](const Json& item) {
               return item.is_number() && std::abs(item.get<double>()) <= limits::length;
           });
}

Rings ringsOf(const Json& obstacle) {
    Rings rings;
    const auto add = [&](const Json& ring) {
        rings.emplace_back();
        for (const Json& corner : ring) {
            rings.back().push_back({corner[0].get<double>(), corner[1].get<double>()});
        }
    };
    add(obstacle["polygon"]);
    std::ranges::for_each(obstacle.value("holes", Json::array()), add);
    return tidied(std::move(rings));
}

std::optional<Problem> polygonProblem(const Json& obstacle, const std::string& path) {
    const auto isRing = [](const Json& ring) {
        return ring.is_array() &&
               std::ranges::all_of(ring, [](const Json& corner) { return holdsLengths(corner, 2); });
    };
    if (!isRing(obstacle["polygon"])) {
        return Problem{.path = pathTo(path, "polygon"),
                       .text = "must be [[x, y], ...], within the limit of 1,000,000,000"};
    }
    if (const Json holes = obstacle.value("holes", Json::array());
        !holes.is_array() || !std::ranges::all_of(holes, isRing)) {
        return Problem{.path = pathTo(path, "holes"),
                       .text = "must be a list of outlines, as in [[[x, y], ...], ...]"};
    }
    const std::string_view fault = polygonFault(ringsOf(obstacle));
    return fault.empty()
               ? std::nullopt
               : std::optional(Problem{.path = pathTo(path, "polygon"), .text = std::string(fault)});
}

Json checkedObstacles(const Json& given) {
    if (!given.is_array()) {
        throw InputError("must be a list of obstacles, not " + describeValue(given));
    }
    std::vector<Problem> problems;
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Json& item = given[i];
        if (item.contains("polygon") && item.size() == (item.contains("holes") ? 2 : 1)) {
            if (const auto problem = polygonProblem(item, std::to_string(i))) {
                problems.push_back(*problem);
            }
            continue;
        }
        const std::string shape = item.is_object() && item.size() == 1 ? item.begin().key() : "";
        const std::string path = pathTo(std::to_string(i), shape);
        if (shape != "circle" && shape != "rect") {
            problems.push_back(
                {.path = path,
                 .text =
                     R"(an obstacle is {"circle": [x, y, r]}, {"rect": [x0, y0, x1, y1]} or {"polygon": [[x, y], ...]})"});
        } else if (const Json& at = item.front(); shape == "circle" && !(holdsLengths(at, 3) && at[2] > 0)) {
            problems.push_back(
                {.path = path,
                 .text = "must be [x, y, r] with r above 0, within the limit of 1,000,000,000"});
        } else if (shape == "rect" && !(holdsLengths(at, 4) && at[0] < at[2] && at[1] < at[3])) {
            problems.push_back(
                {.path = path,
                 .text =
                     "must be [x0, y0, x1, y1] with x0 < x1 and y0 < y1, within the limit of 1,000,000,000"});
        }
    }
    if (!problems.empty()) {
        throw InputError(problems);
    }
    return given;
}

Json checkedCaptions(const Json& given) {
    constexpr std::size_t longest = 400;
    if (!given.is_array()) {
        throw InputError("must be a list of captions, not " + describeValue(given));
    }
    const auto isTick = [](const Json& tick) {
        return tick.is_number() && tick >= 0 && tick <= limits::ticks && tick == tick.get<Tick>();
    };
    for (std::size_t i = 0; i < given.size(); ++i) {
        const auto refuse = [&](const char* key, const char* text) {
            throw InputError(Problem{.path = pathTo(std::to_string(i), key), .text = text});
        };
        const Json& item = given[i];
        if (item.size() != 2 || !item.contains("ticks") || !item.contains("text")) {
            refuse("", R"(a caption is {"ticks": [first, last], "text": "..."})");
        }
        const Json& ticks = item["ticks"];
        if (!ticks.is_array() || ticks.size() != 2 || !std::ranges::all_of(ticks, isTick) ||
            ticks[0] > ticks[1]) {
            refuse("ticks", "must be [first, last], two whole numbers that do not fall");
        }
        if (i > 0 && ticks[0] <= given[i - 1]["ticks"][1]) {
            refuse("ticks", "must begin after those of the caption before");
        }
        if (!item["text"].is_string() || item["text"].get_ref<const std::string&>().size() > longest) {
            refuse("text", "must be a text of at most 400 bytes");
        }
    }
    return given;
}

} // namespace

void MapKeys::declare(Declaration& keys) {
    keys.add("file", file, "A ROS .yaml, a Moving AI .map or GeoJSON, relative to the scenario.")
        .required()
        .file();
    keys.add("scale", scale, "A factor for all of its lengths.").above(0).fixed();
    keys.add("inflate", inflate,
             "Thickens its obstacles by this much, after `scale`, for sight and radio too.")
        .in(Dimension::Length)
        .atLeast(0)
        .fixed();
    keys.add("only", only,
             "GeoJSON: only features with this property, or `*` for all. Default: `building`, if any polygon "
             "has it.")
        .fixed();
    keys.add("crs", crs,
             "GeoJSON: its coordinate system, as in `EPSG:32632`, or `plain`. Default: what the file says.")
        .fixed();
}

void WorldSettings::declare(Declaration& keys) {
    constexpr double smallest = 1e-9;
    keys.add("width", width, "Along x. With a map or tracks, the default fits them.")
        .in(Dimension::Length)
        .atLeast(smallest)
        .fixed();
    keys.add("height", height, "Along y, which points up.").in(Dimension::Length).atLeast(smallest).fixed();
    keys.add("origin", origin, "The low corner.").fixed();
    keys.add("centre", centre,
             "The longitude and latitude of (0, 0), for files that lie on Earth. Default: the middle of them "
             "all.")
        .in(Dimension::None)
        .fixed();
    keys.add("crs", crs,
             "The projected system of its coordinates, as in `EPSG:32632`, in place of `centre`. Default: a "
             "map's, if that is in true metres.")
        .fixed();
    keys.add("start", start,
             "Agents with no position or region start in the open ground that is joined to this point. "
             "Default: the largest part, or the inside of a floor plan.")
        .fixed();
    keys.choice("edges", edges, {"wall", "wrap"}, "Walls mirror a move; wrapping makes a torus.").fixed();
    keys.object("map", map, "Takes obstacles from a floor plan or a street map.").shortFor("file").fixed();
    obstacles = obstacles ? obstacles : std::make_shared<const Json>(Json::array());
    keys.custom(
            "obstacles", obstacles, checkedObstacles,
            R"(A list of {"circle": [x, y, r]}, {"rect": [x0, y0, x1, y1]} and {"polygon": [[x, y], ...]}, which may )"
            R"(have "holes". They block sight and movement.)")
        .in(Dimension::Length)
        .fixed();
}

World WorldSettings::world(std::span<const Obstacle> ofMap) const {
    std::vector<Obstacle> shapes;
    for (const Json& obstacle : obstacles ? *obstacles : Json::array()) {
        if (obstacle.contains("polygon")) {
            shapes.push_back(Obstacle::polygon(ringsOf(obstacle)));
            continue;
        }
        const auto at = obstacle.front().get<std::vector<double>>();
        shapes.push_back(obstacle.contains("circle") ? Obstacle::circle({at[0], at[1]}, at[2])
                                                     : Obstacle::rect({{at[0], at[1]}, {at[2], at[3]}}));
    }
    shapes.insert(shapes.end(), ofMap.begin(), ofMap.end());
    return World(bounds(), edges, std::move(shapes));
}

void ScenarioSettings::declare(Declaration& keys) {
    keys.add("$schema", schema, "Where an editor finds the output of `antenna schema`.").file();
    keys.add("format", format, "The version of the scenario format.").between(1, newestFormat).fixed();
    keys.add("name", name, "A title for reports and the window.").fixed();
    keys.add("description", description, "What the scenario shows.").fixed();
    keys.custom("captions", captions, checkedCaptions,
                R"(A list of {"ticks": [first, last], "text": "..."}, for the window, films and pages.)")
        .fixed();
    keys.add("seed", seed, "Decides every random draw.").fixed();
    keys.add("tick_seconds", tickSeconds,
             "How long a tick is, for values with units and for the channel. Default: 0.1.")
        .in(Dimension::Seconds)
        .between(1e-6, 1e6)
        .fixed();
    keys.add("ticks", ticks, "How long the run is. With tracks, the default ends with them.")
        .in(Dimension::Time)
        .between(0, limits::ticks)
        .fixed();
    keys.add("warmup", warmup, "Ticks at the start that coverage leaves out.")
        .in(Dimension::Time)
        .between(0, limits::ticks)
        .fixed();
    keys.add("k", k, "The followers that each target needs.").between(1, limits::agents).fixed();
    keys.object("world", world, "Its size, edges and obstacles.").fixed();
    keys.object("network", network, "The radio: delay, loss, budget, fading and a shared channel.");
}

} // namespace antenna
