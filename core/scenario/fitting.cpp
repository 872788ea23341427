#include "core/scenario/fitting.hpp"

#include "core/base/maths.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/import/tracks/raw_tracks.hpp"
#include "core/import/tracks/track_scale.hpp"
#include "core/import/tracks/track_source.hpp"
#include "core/scenario/reading/checker.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

void fitStrategy(Json& followers, double senseRadius, const Catalogue& catalogue) {
    const auto usual =
        std::ranges::find(catalogue.behaviours(), families::followerStrategy, &Behaviour::family);
    if (usual != catalogue.behaviours().end() && usual->fitted) {
        followers["strategy"] = {{"type", usual->name}};
        followers["strategy"].update(usual->fitted(senseRadius));
    }
}

/// What a scenario in the file's own folder calls it.
std::string nameBeside(const std::filesystem::path& path) {
    const std::string file = std::filesystem::absolute(path).lexically_normal().string();
    if (decodeText(file) != file) {
        throw InputError(
            Problem{.source = file,
                    .text = "a scenario cannot name this file, as its path is not plain UTF-8; rename it"});
    }
    return path.filename().string();
}

constexpr const char* firstTracksPath = "targets.0.tracks";

/// The `tracks` value as the user's flags leave it.
Json tracksAsAsked(const std::string& file, Overrides overrides, const Catalogue& catalogue) {
    std::erase_if(overrides.assignments, [](const Assignment& assignment) {
        return !assignment.path.starts_with("targets.0.tracks.") &&
               !assignment.path.starts_with("targets.*.tracks.");
    });
    ScenarioDocument document{{{"targets", {{{"tracks", {{"file", file}}}}}}}, &catalogue};
    document.apply(overrides);
    return document.json["targets"][0]["tracks"];
}

std::optional<WorldCrs> crsAsAsked(const Overrides& overrides) {
    const auto& all = overrides.assignments;
    const auto last = std::ranges::find(all.rbegin(), all.rend(), "world.crs", &Assignment::path);
    if (last == all.rend()) {
        return std::nullopt;
    }
    const Json value = Json::parse(last->value, nullptr, false);
    return value.is_string() ? value.get<std::string>() : last->value;
}

TrackScale scaleFor(const std::filesystem::path& path, const Json& tracks, const std::optional<WorldCrs>& crs,
                    const Catalogue& catalogue) {
    const ParameterTable table = tableOf<TrackKeys>();
    std::vector<Problem> problems;
    const Json keys = Checker(catalogue, problems).object(tracks, table, firstTracksPath);
    if (!problems.empty()) {
        throw InputError(std::move(problems));
    }
    TrackSource source = settingsFrom<TrackKeys>(keys).source();
    source.file = path.string();
    try {
        return scaleOfTracks(readFile(path, limits::trackFileBytes, "a track file"), source, crs,
                             tracks.contains("time_per_tick") ? std::optional(source.timePerTick)
                                                              : std::nullopt);
    } catch (const InputError& error) {
        // The error may name a key, and there is no scenario yet to put it in.
        problems = error.problems();
        for (const Parameter& key : table.parameters) {
            if (problems.size() == 1 && problems[0].text.find('"' + key.name + '"') != std::string::npos) {
                problems.push_back(
                    {.text = fmt::format(
                         R"(Use --set {0}.{1}{2}=VALUE, or a scenario with "targets": [{{"tracks": {{"file": {3}, "{1}": ...}}}}])",
                         firstTracksPath, key.name, key.name == "columns" ? ".ROLE" : "",
                         inQuotes(path.filename().string()))});
            }
        }
        throw InputError(std::move(problems));
    }
}

} // namespace

Json scenarioOfMapAlone(const std::filesystem::path& path) {
    return {
        {"name", path.filename().string()},
        {"description", "Targets and followers on a map. Radii and speeds were fitted to its open ground."},
        {"ticks", 2000},
        {"warmup", 200},
        {"world", {{"map", {{"file", nameBeside(path)}}}}}};
}

std::optional<Vec2> centreForNorthUp(const RawMap& map) {
    if (!map.keepsItsCoordinates(1)) {
        return std::nullopt;
    }
    const Vec2 centre = map.degrees.bounds()->centre();
    return CoordinateSystem(*map.crs).gridTurn(centre) > 1 ? std::optional(centre) : std::nullopt;
}

void addGroupsThatFit(Json& document, const World& world, const Catalogue& catalogue) {
    const auto figure = [](double value) { return jsonNumber(maths::roundFigure(value)); };
    const auto& parts = world.navigator().parts();
    const double radius = std::sqrt(parts.empty() ? 1 : parts[world.startingPart()].area) / 5;
    const Json radii = {{"sense_radius", figure(radius)}, {"comm_radius", figure(3 * radius)}};
    Json targets = {{"count", 4}, {"speed", figure(radius / 40)}, {"motion", "random_waypoint"}};
    Json followers = {{"count", 12}, {"speed", figure(radius / 50)}};
    targets.update(radii);
    followers.update(radii);
    fitStrategy(followers, radius, catalogue);
    document["targets"] = Json::array({targets});
    document["followers"] = Json::array({followers});
}

bool isTrackFile(const std::filesystem::path& path) {
    const std::string extension = lowerCase(path.extension().string());
    std::error_code ignored;
    // Looking into a pipe would use it up.
    if (extension.starts_with(".json") || !std::filesystem::is_regular_file(path, ignored)) {
        return false;
    }
    std::string head = firstBytesOf(path, 1 << 16);
    if (isGzip(head)) {
        return true;
    }
    head = decodeText(std::move(head));

    constexpr std::array trackExtensions{".csv", ".tsv",  ".movements", ".ns_movements", ".tcl",
                                         ".xls", ".xlsx", ".ods",       ".gpx"};
    if (std::ranges::find(trackExtensions, extension) != trackExtensions.end()) {
        return !trimmed(head).starts_with('{');
    }
    const bool hasKeys = head.find("\":") != std::string::npos || trimmed(head).find_first_of("{[") == 0;
    return looksLikeXml(head) || (!hasKeys && looksLikeTracks(head));
}

Json scenarioForTracks(const std::filesystem::path& path, const Overrides& overrides,
                       const Catalogue& catalogue) {
    // The proportions of the defaults, where 24 followers of speed 2 chase 8 targets of speed 3.
    constexpr double followersForTarget = 3;
    constexpr double speedRatio = 2.0 / 3;
    // A first run should be over in seconds.
    constexpr double mostTargetTicks = 1e5;

    Json tracks = tracksAsAsked(nameBeside(path), overrides, catalogue);
    const TrackScale scale = scaleFor(path, tracks, crsAsAsked(overrides), catalogue);
    tracks["time_per_tick"] = jsonNumber(scale.timePerTick);

    const auto figure = [](double value) {
        return jsonNumber(std::min(maths::roundFigure(value), limits::length));
    };
    Json document = {
        {"name", path.filename().string()},
        {"description", "Followers on recorded tracks. Radii, speed and count were fitted to the data."}};
    if (const double most = maths::roundFigure(std::clamp(mostTargetTicks / scale.crowd, 100.0, 20'000.0));
        scale.ticks > most) {
        document["description"].get_ref<std::string&>() +=
            R"( Remove "ticks" to play the tracks to their end.)";
        document["ticks"] = jsonNumber(most);
    }
    const Json radii = {{"sense_radius", figure(scale.radius)}, {"comm_radius", figure(2 * scale.radius)}};
    Json targets = {{"tracks", tracks}};
    Json followers = {{"count", jsonNumber(std::min(std::round(followersForTarget * scale.crowd), 1e6))},
                      {"speed", figure(speedRatio * scale.speed)}};
    targets.update(radii);
    followers.update(radii);
    fitStrategy(followers, scale.radius, catalogue);
    document["targets"] = Json::array({targets});
    document["followers"] = Json::array({followers});
    return document;
}

} // namespace antenna
