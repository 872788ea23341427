#include "core/scenario/map_scenario.hpp"

#include "core/base/text_file.hpp"
#include "core/space/ways/navigator.hpp"
#include "core/tracks/track_scale.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

Json scenarioOfMapAlone(const std::filesystem::path& path) {
    const std::string file = std::filesystem::absolute(path).lexically_normal().string();
    if (decodeText(file) != file) {
        throw InputError(
            Problem{.source = file,
                    .text = "a scenario cannot name this file, as its path is not plain UTF-8; rename it"});
    }
    return {
        {"name", path.filename().string()},
        {"description", "Targets and followers on a map. Radii and speeds were fitted to its open ground."},
        {"ticks", 2000},
        {"warmup", 200},
        {"world", {{"map", {{"file", path.filename().string()}}}}}};
}

std::optional<Vec2> centreForNorthUp(const RawMap& map) {
    if (!map.keepsItsCoordinates(1)) {
        return std::nullopt;
    }
    const Vec2 centre = map.degrees.bounds()->centre();
    return CoordinateSystem(*map.crs).gridTurn(centre) > 1 ? std::optional(centre) : std::nullopt;
}

void addGroupsThatFit(Json& document, const World& world, const Catalogue& catalogue) {
    const auto figure = [](double value) { return jsonNumber(roundFigure(value)); };
    const auto& parts = world.navigator().parts();
    const double radius = std::sqrt(parts.empty() ? 1 : parts[world.startingPart()].area) / 5;
    const Json radii = {{"sense_radius", figure(radius)}, {"comm_radius", figure(3 * radius)}};
    Json targets = {{"count", 4}, {"speed", figure(radius / 40)}, {"motion", "random_waypoint"}};
    Json followers = {{"count", 12}, {"speed", figure(radius / 50)}};
    targets.update(radii);
    followers.update(radii);
    if (catalogue.fittedStrategy) {
        followers["strategy"] = catalogue.fittedStrategy(radius);
    }
    document["targets"] = Json::array({targets});
    document["followers"] = Json::array({followers});
}

} // namespace antenna
