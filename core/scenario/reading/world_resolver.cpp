#include "core/scenario/reading/world_resolver.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/engine/placement.hpp"
#include "core/scenario/reading/resolver.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

bool hasOpenPoint(const World& world, const Box& region) {
    if (!world.obstacles().empty() && region == world.bounds()) {
        return !world.navigator().parts().empty();
    }
    constexpr int side = 100;
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column) {
            const Vec2 step{region.size().x * (column + 0.5), region.size().y * (row + 0.5)};
            if (!world.inObstacle(region.low + step / side)) {
                return true;
            }
        }
    }
    return false;
}

void reviewPlacement(const Placement& placement, const Review& review) {
    if (placement.name && trimmed(*placement.name).empty()) {
        review.error("name", "must not be empty");
    }
    if (placement.position && placement.region) {
        review.error("region", "give a position or a region, not both");
    } else if (placement.position) {
        review.requireOpen("position", *placement.position);
    } else if (const Box region = placement.region.value_or(review.world.bounds());
               review.requireInside("region", region) && !hasOpenPoint(review.world, region)) {
        review.error("region", "obstacles leave no room to start in");
    }
}

void reviewStart(const Placement& placement, const std::vector<Vec2>& starts, const Review& review) {
    const auto isAsked = [](const Problem& error) { return error.path == "world.start"; };
    if (starts.size() < 2 || placement.position || placement.region ||
        std::ranges::any_of(review.errors, isAsked)) {
        return;
    }
    const Navigator& navigator = review.world.navigator();
    std::vector<std::string> choices;
    choices.reserve(starts.size());
    for (const Vec2 point : starts) {
        choices.push_back(fmt::format("[{}, {}] (an area of {:.4g})", point.x, point.y,
                                      navigator.parts()[navigator.partAt(point)].area));
    }
    review.errors.push_back(
        {.path = "world.start",
         .text = "the floor plan has several parts in which agents could start; set it to " +
                 alternatives(choices)});
}

void reviewTracksAmongObstacles(const TrackSet& tracks, const Review& review) {
    const auto passesThrough = [&](const RecordedTrack& track) {
        stopIfAsked();
        for (std::size_t i = 0; i < track.samples.size(); ++i) {
            const RecordedTrack::Sample& from = track.samples[i];
            const bool walks =
                i + 1 < track.samples.size() && !from.beforeGap && track.samples[i + 1].time > from.time;
            if (review.world.firstObstacle(from.position,
                                           walks ? track.samples[i + 1].position - from.position : Vec2{})) {
                return true;
            }
        }
        return false;
    };
    const auto first = review.world.obstacles().empty() ? tracks.tracks.end()
                                                        : std::ranges::find_if(tracks.tracks, passesThrough);
    if (first != tracks.tracks.end()) {
        const auto count =
            static_cast<std::uint64_t>(std::count_if(first, tracks.tracks.end(), passesThrough));
        review.warn("tracks",
                    fmt::format("{} of {} {} through obstacles, where no one can see {}; the first is {}",
                                withCommas(count), counted(tracks.tracks.size(), "track"),
                                count == 1 ? "passes" : "pass", count == 1 ? "it" : "them",
                                inQuotes(first->id)));
    }
}

} // namespace

void WorldResolver::loadMap(const std::filesystem::path& folder) {
    if (!result_->settings.world.map || !sound) {
        result_->map.unload();
        return;
    }
    try {
        result_->map.load(result_->resolved["world"]["map"], folder);
    } catch (const InputError& error) {
        refuse("world.map", error.problems().front().message());
    }
}

void WorldResolver::settleCrs() {
    WorldSettings& world = result_->settings.world;
    const RawMap* map = result_->map.loaded() ? &result_->map.raw() : nullptr;
    DegreeExtent extent = result_->tracks.degrees();
    extent.include(map != nullptr ? map->degrees : DegreeExtent());
    if (world.centre && !isOnEarth(*world.centre)) {
        checker_->refuse("world.centre", "must be [longitude, latitude], in degrees");
        world.centre.reset();
    }
    const auto bounds = extent.bounds();
    if (!bounds) {
        return;
    }
    if (world.crs || (!world.centre && map != nullptr && map->keepsItsCoordinates(world.map->scale))) {
        crs_ = world.crs ? *world.crs : *map->crs;
        return;
    }
    if (!world.centre && map != nullptr && !map->crs) {
        refuse(
            "world.map",
            "its place on Earth is unknown, and the tracks have one; give the [longitude, latitude] of its "
            "(0, 0) as world.centre, or the system of its coordinates as world.crs");
    }
    if (!world.centre) {
        world.centre = bounds->centre();
        result_->resolved["world"]["centre"] = {jsonNumber(world.centre->x), jsonNumber(world.centre->y)};
    }
    crs_ = *world.centre;
}

const TrackSet* WorldResolver::placeTracks(const Json& keys, const std::string& path) try {
    const TrackSet& tracks = result_->tracks.place(keys, crs_);
    if (const auto& map = result_->settings.world.map; tracks.file.located && result_->map.loaded() &&
                                                       result_->map.raw().crs &&
                                                       keys["scale"] != map->scale) {
        throw InputError(fmt::format(
            R"(to lie where they do on the map, they need its scale: set "scale": {})", map->scale));
    }
    return trackSets_.emplace_back(&tracks);
} catch (const InputError& error) {
    refuse(path, error.problems().front().message());
    return nullptr;
}

void WorldResolver::make(const Json& written) {
    if (sound) {
        requireOneFrame(written);
    }
    if (!trackSets_.empty() && sound) {
        fitToTracks(written);
    }
    if (result_->map.loaded() && sound) {
        fitToMap(written);
    }
    if (!sound) {
        return;
    }
    result_->world = result_->map.world(result_->settings.world, result_->resolved["world"]);
    if (std::min(result_->world.size().x, result_->world.size().y) <= 0) {
        refuse("world", "is too small to tell its edges apart so far from 0; move its origin or enlarge it");
    } else if (result_->map.loaded()) {
        reviewMap();
    }
    if (const auto& start = result_->settings.world.start; start && sound) {
        Review{result_->world, 1, "world", result_->errors, result_->warnings}.requireOpen("start", *start);
    }
}

void WorldResolver::fitToTracks(const Json& written) {
    Box extent = trackSets_.front()->extent;
    Tick lastTick = 0;
    for (const TrackSet* tracks : trackSets_) {
        extent = extent.joinedWith(tracks->extent);
        lastTick = std::max(lastTick, tracks->lastTick);
    }
    const double longerSide = std::max(extent.size().x, extent.size().y);
    const double margin = longerSide > 0 ? longerSide * 0.05 : 1;

    const Json given = written.value("world", Json::object());
    WorldSettings& world = result_->settings.world;
    const auto fit = [&](const char* key, double& size, double Vec2::* axis) {
        if (!given.contains(key)) {
            world.origin.*axis = given.contains("origin") ? world.origin.*axis : extent.low.*axis - margin;
            size = std::max(margin, extent.high.*axis + margin - world.origin.*axis);
            result_->resolved["world"][key] = jsonNumber(size);
        }
    };
    fit("width", world.width, &Vec2::x);
    fit("height", world.height, &Vec2::y);
    result_->resolved["world"]["origin"] = {jsonNumber(world.origin.x), jsonNumber(world.origin.y)};
    if (std::max({world.width, world.height, std::abs(world.origin.x), std::abs(world.origin.y)}) >
        limits::length) {
        checker_->refuse(
            "world",
            "to hold the tracks it would pass the limit of 1,000,000,000 on a length; give them a \"scale\"");
    }
    if (!written.contains("ticks")) {
        result_->settings.ticks = std::min(lastTick, limits::ticks - 1) + 1;
        result_->resolved["ticks"] = result_->settings.ticks;
    }
}

/// Files that lie far apart are likely in different frames. A world that is given its size says otherwise.
void WorldResolver::requireOneFrame(const Json& written) try {
    const Json given = written.value("world", Json::object());
    const auto located =
        std::ranges::find_if(trackSets_, [](const TrackSet* set) { return set->file.located; });
    const bool mapped = result_->map.loaded();
    if ((!mapped && located == trackSets_.end()) || (given.contains("width") && given.contains("height"))) {
        return;
    }
    const Box known = mapped ? result_->map.place(crs_).extent : (*located)->extent;
    for (const TrackSet* tracks : trackSets_) {
        const double room = length(known.size()) + (mapped ? 0 : 10 * length(tracks->extent.size()));
        if ((mapped || !tracks->file.located) && !tracks->extent.overlaps(known.grown({room, room}))) {
            throw InputError(fmt::format(
                R"(tracks at [{:.6g}, {:.6g}] lie far from {}, at [{:.6g}, {:.6g}]; if their coordinates differ, give the tracks )"
                R"(their "crs" or "scale"; if they really are so far apart, give the world its origin, width and height)",
                tracks->extent.centre().x, tracks->extent.centre().y, mapped ? "the map" : "those in degrees",
                known.centre().x, known.centre().y));
        }
    }
} catch (const InputError& error) {
    refuse(result_->map.loaded() ? "world.map" : "world", error.problems().front().message());
}

void WorldResolver::fitToMap(const Json& written) {
    WorldSettings& world = result_->settings.world;
    Box extent;
    try {
        extent = result_->map.place(crs_).extent;
    } catch (const InputError& error) {
        refuse("world.map", error.problems().front().message());
        return;
    }
    for (const TrackSet* tracks : trackSets_) {
        extent = extent.joinedWith(tracks->extent);
    }
    const Json& given = written["world"];
    world.origin = given.contains("origin") ? world.origin : extent.low;
    const auto fit = [&](const char* key, double& size, double Vec2::* axis) {
        if (!given.contains(key)) {
            size = extent.high.*axis - world.origin.*axis;
            // Rounding must not leave the farthest point outside.
            size = world.origin.*axis + size < extent.high.*axis ? std::nextafter(size, HUGE_VAL) : size;
            result_->resolved["world"][key] = jsonNumber(size);
        }
    };
    fit("width", world.width, &Vec2::x);
    fit("height", world.height, &Vec2::y);
    result_->resolved["world"]["origin"] = {jsonNumber(world.origin.x), jsonNumber(world.origin.y)};
    if (std::min(world.width, world.height) <= 0) {
        refuse("world.origin", "lies beyond the map");
    }
}

void WorldResolver::reviewMap() {
    if (const Box map = result_->map.place(crs_).extent; !map.overlaps(result_->world.bounds())) {
        refuse("world", fmt::format("lies wholly off its map, which spans [{:.10g}, {:.10g}] to "
                                    "[{:.10g}, {:.10g}]; leave out its origin, width and height",
                                    map.low.x, map.low.y, map.high.x, map.high.y));
    } else if (result_->world.navigator().parts().empty()) {
        const bool inflated = result_->settings.world.map->inflate > 0;
        refuse("world.map", fmt::format("the map has no open ground{}",
                                        inflated ? " once it is inflated" : ": all of it is blocked"));
    }
}

void WorldResolver::reviewPlaces(const Placement& placement, const TrackSet* tracks,
                                 const Review& review) const {
    reviewPlacement(placement, review);
    if (tracks == nullptr) {
        reviewStart(placement, result_->map.starts(), review);
    } else {
        review.requireInside("tracks", tracks->extent);
        reviewTracksAmongObstacles(*tracks, review);
    }
}

void WorldResolver::refuse(const std::string& path, std::string text) {
    checker_->refuse(path, std::move(text));
    sound = false;
}

} // namespace antenna
