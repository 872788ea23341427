#include "core/scenario/reading/map_library.hpp"

#include "core/base/text.hpp"
#include "core/import/maps/map.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna {

void MapLibrary::load(Json& keys, const std::filesystem::path& folder) {
    MapSource source = settingsFrom<MapKeys>(keys);
    const std::filesystem::path path = folder / source.file;
    source.file = path.string();
    keys["file"] = path.empty() ? "" : std::filesystem::absolute(path).string();
    if (!loaded() || source.file != source_.file || source.only != source_.only ||
        source.crs != source_.crs) {
        unload();
        raw_ = std::make_shared<const RawMap>(readRawMap(source));
    }
    if (source.scale != source_.scale || source.inflate != source_.inflate) {
        map_ = nullptr;
    }
    source_ = std::move(source);
}

void MapLibrary::unload() {
    raw_ = nullptr;
    map_ = nullptr;
}

const Map& MapLibrary::place(const std::optional<WorldCrs>& crs) {
    if (!map_ || crs != crs_) {
        map_ = nullptr;
        worldKeys_.clear();
        map_ = std::make_shared<const Map>(placedMap(*raw_, source_, crs));
        crs_ = crs;
    }
    return *map_;
}

const World& MapLibrary::world(const WorldSettings& settings, const Json& keys) {
    if (std::string text = jsonText(keys); text != worldKeys_) {
        world_ = settings.world(map_ ? map_->obstaclesIn(settings.bounds()) : std::vector<Obstacle>());
        starts_ = settings.start              ? std::vector{*settings.start}
                  : map_ && raw_->isFloorPlan ? possibleStarts(*map_, world_, source_.scale)
                                              : std::vector<Vec2>();
        world_ = starts_.empty() ? world_ : world_.startingAt(starts_.front());
        worldKeys_ = std::move(text);
    }
    return world_;
}

std::string MapLibrary::summary() const {
    const auto figure = [](double value) {
        return std::abs(value) >= 1000
                   ? (value < 0 ? "-" : "") +
                         withCommas(static_cast<std::uint64_t>(std::llround(std::abs(value))))
                   : fmt::format("{:.4g}", value);
    };
    const Navigator& navigator = world_.navigator();
    const std::size_t parts = navigator.parts().size();
    const Box& box = world_.bounds();
    return fmt::format("{}: {}; a world of {} x {} from ({}, {}); {}; open area {}{}",
                       std::filesystem::path(source_.file).filename().string(), raw_->description,
                       figure(box.size().x), figure(box.size().y), figure(box.low.x), figure(box.low.y),
                       counted(map_->obstacles.size(), "obstacle"), figure(navigator.openArea()),
                       parts > 1 && !world_.wraps()
                           ? fmt::format(" in {}; agents start in one of {}", counted(parts, "part"),
                                         figure(navigator.parts()[world_.startingPart()].area))
                           : "");
}

} // namespace antenna
