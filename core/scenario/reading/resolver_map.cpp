#include "core/scenario/reading/resolver.hpp"

#include "core/base/text.hpp"
#include "core/scenario/reading/path.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

// How a map takes its place in a scenario.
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

void Resolver::fitToMap(const Json& written) {
    WorldSettings& world = result_->settings.world;
    Box extent;
    try {
        extent = result_->map.place(world.centre).extent;
    } catch (const InputError& error) {
        checker_.refuse("world.map", error.problems().front().message());
        worldIsSound_ = false;
        return;
    }
    for (const TrackSet* tracks : trackSets_) {
        extent = extent.including(tracks->extent.low).including(tracks->extent.high);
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
    if (result_->world.navigator().parts().empty()) {
        const bool inflated = result_->settings.world.map->inflate > 0;
        checker_.refuse("world.map",
                        fmt::format("the map has no open ground{}",
                                    inflated ? " once it is inflated" : ": all of it is blocked"));
        worldIsSound_ = false;
    }
}

void Resolver::reviewTracksAmongObstacles(const TrackSet& tracks, const Review& review) {
    const auto passesThrough = [&](const Track& track) {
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
