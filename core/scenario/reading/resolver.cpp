#include "core/scenario/reading/resolver.hpp"

#include "core/base/text.hpp"
#include "core/engine/placement.hpp"
#include "core/scenario/reading/network_review.hpp"
#include "core/scenario/reading/path.hpp"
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

} // namespace

Resolver::Resolver(const Catalogue& catalogue, std::filesystem::path folder, const TrackLibrary& earlier,
                   Resolution& result)
    : catalogue_(&catalogue), folder_(std::move(folder)), earlier_(&earlier), result_(&result),
      checker_(catalogue, result.errors), nameChecker_(result.errors) {}

void Resolver::resolve(const Json& written, const MemoryLimit& memory) {
    if (!written.is_object()) {
        checker_.refuse(
            "", fmt::format("a scenario must be an object, as in {{...}}, not {}", describeValue(written)));
        return;
    }
    if (const Json format = written.value("format", Json());
        format.is_number() && format > ScenarioSettings::newestFormat) {
        checker_.refuse("format", fmt::format("format {} needs a newer Antenna; this one reads up to {}",
                                              format.dump(), ScenarioSettings::newestFormat));
        return;
    }
    static const ParameterTable table = tableOf<ScenarioSettings>();
    std::vector<std::string> lists{"events"};
    for (const Section& section : catalogue_->sections) {
        lists.push_back(section.name);
    }
    Json& resolved = result_->resolved;
    resolved = checker_.object(written, table, "", lists);
    worldIsSound_ = std::ranges::none_of(result_->errors,
                                         [](const Problem& error) { return isWithin(error.path, "world"); });
    result_->settings = settingsFrom<ScenarioSettings>(resolved);

    loadMap();
    std::vector<CheckedGroup> groups = checkSections(written, "");
    std::vector<CheckedEvent> events = checkEvents(written);
    settleCrs();
    placeTracks(groups);
    std::ranges::for_each(events, [this](CheckedEvent& event) { placeTracks(event.added); });
    makeWorld(written);
    const ScenarioSettings& settings = result_->settings;
    if (settings.warmup >= settings.ticks && settings.warmup > 0) {
        result_->warnings.push_back(
            {.path = "warmup",
             .text = fmt::format("is not below ticks ({}), so nothing will be measured", settings.ticks)});
    }
    network_ = resolved.value("network", Json::object());
    reviewNetwork("network");
    admit(groups);
    for (CheckedEvent& event : events) {
        playThrough(event);
        memory.watch("the scenario's events");
    }
    nameChecker_.finish();

    // Room for every list first, since an ordered object copies its members when it grows.
    resolved.get_ref<Json::object_t&>().reserve(resolved.size() + lists.size());
    writeSections(groups, resolved);
    resolved["events"] = Json::array();
    for (CheckedEvent& event : events) {
        writeSections(event.added, event.value);
        resolved["events"].push_back({{"tick", event.tick}, {event.action, std::move(event.value)}});
    }
}

std::vector<Resolver::CheckedGroup> Resolver::checkSections(const Json& parent, const std::string& path) {
    std::vector<CheckedGroup> groups;
    for (const Section& section : catalogue_->sections) {
        const auto list = parent.find(section.name);
        if (list != parent.end() && !list->is_array()) {
            checker_.refuseType(pathTo(path, section.name), "a list of groups, as in [{...}]", *list);
        } else if (list != parent.end()) {
            for (std::size_t i = 0; i < list->size(); ++i) {
                groups.push_back(checkGroup(section, (*list)[i], pathTo(pathTo(path, section.name), i)));
            }
        }
    }
    return groups;
}

Resolver::CheckedGroup Resolver::checkGroup(const Section& section, const Json& written,
                                            const std::string& path) {
    const std::size_t earlierMistakes = checker_.mistakes();
    CheckedGroup group{&section, path, checker_.object(written, section.parameters, path)};
    if (section.name == "targets" && !group.keys.contains("k")) {
        group.keys["k"] = result_->settings.k;
    }
    if (section.name == "targets" && group.keys.contains("tracks")) {
        if (checker_.mistakes() == earlierMistakes) {
            loadTracks(group, written);
        }
        namesAreKnown_ = namesAreKnown_ && group.loaded;
        worldIsSound_ = worldIsSound_ && namesAreKnown_;
    }
    namesAreKnown_ = namesAreKnown_ && (group.loaded || group.keys.contains("count"));
    group.sound = checker_.mistakes() == earlierMistakes;
    return group;
}

void Resolver::loadTracks(CheckedGroup& group, const Json& written) {
    for (const char* key :
         {"count", "position", "region", "heading", "speed", "motion", "max_acceleration", "navigation"}) {
        group.keys.erase(key);
        if (written.contains(key)) {
            result_->warnings.push_back(
                {.path = pathTo(group.path, key), .text = "is ignored, for the tracks decide it"});
        }
    }
    try {
        result_->tracks.load(group.keys["tracks"], folder_, *earlier_);
        group.loaded = true;
    } catch (const InputError& error) {
        checker_.refuse(pathTo(group.path, "tracks"), error.problems().front().message());
    }
}

void Resolver::placeTracks(std::vector<CheckedGroup>& groups) {
    for (CheckedGroup& group : groups) {
        if (!group.loaded) {
            continue;
        }
        const std::string path = pathTo(group.path, "tracks");
        try {
            group.tracks = &result_->tracks.place(group.keys["tracks"], crs_);
            trackSets_.push_back(group.tracks);
            if (const auto& map = result_->settings.world.map;
                group.tracks->file.located && result_->map.loaded() && result_->map.raw().crs &&
                group.keys["tracks"]["scale"] != map->scale) {
                throw InputError(fmt::format(
                    R"(to lie where they do on the map, they need its scale: set "scale": {})", map->scale));
            }
        } catch (const InputError& error) {
            checker_.refuse(path, error.problems().front().message());
            group.sound = namesAreKnown_ = worldIsSound_ = false;
        }
    }
}

void Resolver::fitToTracks(const Json& written) {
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
        checker_.refuse(
            "world",
            "to hold the tracks it would pass the limit of 1,000,000,000 on a length; give them a \"scale\"");
    }
    if (!written.contains("ticks")) {
        result_->settings.ticks = std::min(lastTick, limits::ticks - 1) + 1;
        result_->resolved["ticks"] = result_->settings.ticks;
    }
}

void Resolver::makeWorld(const Json& written) {
    if (worldIsSound_) {
        requireOneFrame(written);
    }
    if (!trackSets_.empty() && worldIsSound_) {
        fitToTracks(written);
    }
    if (result_->map.loaded() && worldIsSound_) {
        fitToMap(written);
    }
    if (!worldIsSound_) {
        return;
    }
    result_->world = result_->map.world(result_->settings.world, result_->resolved["world"]);
    if (std::min(result_->world.size().x, result_->world.size().y) <= 0) {
        worldIsSound_ = false;
        checker_.refuse("world",
                        "is too small to tell its edges apart so far from 0; move its origin or enlarge it");
    } else if (result_->map.loaded()) {
        reviewMap();
    }
    if (const auto& start = result_->settings.world.start; start && worldIsSound_) {
        Review{result_->world, networkSettings_, "world", result_->errors, result_->warnings}.requireOpen(
            "start", *start);
    }
}

void Resolver::admit(std::vector<CheckedGroup>& groups) {
    for (const CheckedGroup& group : groups) {
        nameChecker_.add(*group.section, group.keys, group.tracks, group.path);
        groups_[group.section->name].push_back(&group);
        review(group, group.path);
    }
}

void Resolver::review(const CheckedGroup& group, const std::string& path) {
    if (!group.sound || !worldIsSound_) {
        return;
    }
    const Review review{result_->world, networkSettings_, path, result_->errors, result_->warnings};
    reviewPlacement(settingsFrom<Placement>(group.keys), review);
    if (group.tracks == nullptr) {
        reviewStart(settingsFrom<Placement>(group.keys), review);
    } else {
        review.requireInside("tracks", group.tracks->extent);
        reviewTracksAmongObstacles(*group.tracks, review);
    }
    if (group.section->review) {
        group.section->review(group.keys, review);
    }
    for (const Parameter& parameter : group.section->parameters.parameters) {
        if (parameter.type == Parameter::Type::Behaviour && group.keys.contains(parameter.name)) {
            const Json& settings = group.keys[parameter.name];
            if (const Behaviour& behaviour = catalogue_->chosen(parameter.family, settings);
                behaviour.review) {
                behaviour.review(settings, review.inside(parameter.name));
            }
        }
    }
}

void Resolver::reviewNetwork(const std::string& path) {
    networkSettings_ = settingsFrom<NetworkSettings>(network_);
    reviewNetworkKeys({result_->world, networkSettings_, path, result_->errors, result_->warnings});
}

void Resolver::writeSections(std::vector<CheckedGroup>& groups, Json& parent) {
    for (CheckedGroup& group : groups) {
        parent[group.section->name].push_back(std::move(group.keys));
    }
}

} // namespace antenna
