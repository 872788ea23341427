#include "core/scenario/reading/resolver.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/engine/placement.hpp"
#include "core/scenario/reading/path.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

// How a map, and tracks beside it, take their place in a scenario.
namespace antenna {

void Resolver::loadMap() {
    if (!result_->settings.world.map || !worldIsSound_) {
        result_->map.unload();
        return;
    }
    try {
        result_->map.load(result_->resolved["world"]["map"], folder_);
    } catch (const InputError& error) {
        checker_.refuse("world.map", error.problems().front().message());
        worldIsSound_ = false;
    }
}

/// One system serves every file, so this comes after all are read and before any is projected.
void Resolver::settleCrs() {
    WorldSettings& world = result_->settings.world;
    const RawMap* map = result_->map.loaded() ? &result_->map.raw() : nullptr;
    DegreeExtent extent = result_->tracks.degrees();
    extent.include(map != nullptr ? map->degrees : DegreeExtent());
    if (world.centre && !isOnEarth(*world.centre)) {
        checker_.refuse("world.centre", "must be [longitude, latitude], in degrees");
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
        checker_.refuse(
            "world.map",
            "its place on Earth is unknown, and the tracks have one; give the [longitude, latitude] of its "
            "(0, 0) as world.centre, or the system of its coordinates as world.crs");
        worldIsSound_ = false;
    }
    if (!world.centre) {
        world.centre = bounds->centre();
        result_->resolved["world"]["centre"] = {jsonNumber(world.centre->x), jsonNumber(world.centre->y)};
    }
    crs_ = *world.centre;
}

/// Files that lie far apart are likely in different frames. A world that is given its size says otherwise.
void Resolver::requireOneFrame(const Json& written) try {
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
    checker_.refuse(result_->map.loaded() ? "world.map" : "world", error.problems().front().message());
    worldIsSound_ = false;
}

void Resolver::fitToMap(const Json& written) {
    WorldSettings& world = result_->settings.world;
    Box extent;
    try {
        extent = result_->map.place(crs_).extent;
    } catch (const InputError& error) {
        checker_.refuse("world.map", error.problems().front().message());
        worldIsSound_ = false;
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
        checker_.refuse("world.origin", "lies beyond the map");
        worldIsSound_ = false;
    }
}

void Resolver::reviewMap() {
    if (const Box map = result_->map.place(crs_).extent; !map.overlaps(result_->world.bounds())) {
        checker_.refuse("world", fmt::format("lies wholly off its map, which spans [{:.10g}, {:.10g}] to "
                                             "[{:.10g}, {:.10g}]; leave out its origin, width and height",
                                             map.low.x, map.low.y, map.high.x, map.high.y));
        worldIsSound_ = false;
    } else if (result_->world.navigator().parts().empty()) {
        const bool inflated = result_->settings.world.map->inflate > 0;
        checker_.refuse("world.map",
                        fmt::format("the map has no open ground{}",
                                    inflated ? " once it is inflated" : ": all of it is blocked"));
        worldIsSound_ = false;
    }
}

void Resolver::reviewStart(const Placement& placement, const Review& review) const {
    const std::vector<Vec2>& starts = result_->map.starts();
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

void Resolver::reviewTracksAmongObstacles(const TrackSet& tracks, const Review& review) {
    const auto passesThrough = [&](const Track& track) {
        stopIfAsked();
        for (std::size_t i = 0; i < track.samples.size(); ++i) {
            const Track::Sample& from = track.samples[i];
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

} // namespace antenna
