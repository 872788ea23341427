#include "core/scenario/reading/resolver.hpp"

#include "core/base/json.hpp"
#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/engine/placement.hpp"
#include "core/network/network_settings.hpp"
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

/// Only a value with a unit is text as it is written and a number once it is checked.
void restoreUnits(Json& checked, const Json& written) {
    if (checked.is_number() && written.is_string()) {
        checked = written;
    } else if (checked.is_structured() && checked.type() == written.type()) {
        std::size_t place = 0;
        for (const auto& item : checked.items()) {
            if (written.is_array() ? place < written.size() : written.contains(item.key())) {
                restoreUnits(item.value(), written.is_array() ? written[place++] : written[item.key()]);
            }
        }
    }
}

const ParameterTable& networkTable() {
    static const ParameterTable table = tableOf<NetworkSettings>();
    return table;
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
    for (const Section& section : catalogue_->sections()) {
        lists.push_back(section.name);
    }
    Json& resolved = result_->resolved;
    settleTick(written, table);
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
    reviewNameless();
    nameChecker_.finish();
    result_->names = nameChecker_.names();

    // Room for every list first, since an ordered object copies its members when it grows.
    resolved.get_ref<Json::object_t&>().reserve(resolved.size() + lists.size());
    writeSections(groups, resolved);
    resolved["events"] = Json::array();
    for (CheckedEvent& event : events) {
        writeSections(event.added, event.value);
        resolved["events"].push_back({{"tick", event.tick}, {event.action, std::move(event.value)}});
    }
    // The default, a tick for each unit of the file's time, would replay them at a pace that no one stated.
    if (untimedTracks_ && (checker_.metTimes || settings.tickSeconds)) {
        checker_.refuse(
            *untimedTracks_,
            fmt::format(
                R"(a tick lasts {0:g} s, so say how much of the file's time that is: "time_per_tick": {0:g} if it has dates or seconds, or else its frames in {0:g} s)",
                checker_.tickSeconds));
    }
    if (checker_.metUnits) {
        keepUnits(written, events);
    }
}

/// Other values depend on it, so it is read first. A mistake in it is reported later, with the rest.
void Resolver::settleTick(const Json& written, const ParameterTable& table) {
    std::vector<Problem> later;
    const auto secondsAt = [&](const char* place) {
        const Json::json_pointer pointer(place);
        return written.contains(pointer)
                   ? Checker(*catalogue_, later).value(written[pointer], *table.find("tick_seconds"), "")
                   : std::nullopt;
    };
    const auto own = secondsAt("/tick_seconds");
    const auto channels = secondsAt("/network/channel/tick_seconds");
    checker_.tickSeconds = own.value_or(channels.value_or(usualTickSeconds)).get<double>();
    if (own && channels && own != channels) {
        checker_.refuse("network.channel.tick_seconds",
                        "differs from the scenario's tick_seconds; leave it out");
    }
}

void Resolver::keepUnits(const Json& written, std::span<const CheckedEvent> events) {
    Json& kept = result_->withUnits = result_->resolved;
    Json sorted = std::exchange(kept["events"], nullptr);
    restoreUnits(kept, written);
    for (std::size_t i = 0; i < events.size(); ++i) {
        // The checked paths of a `set` are not the written ones.
        sorted[i] = events[i].action == "set" ? *events[i].written : sorted[i];
        restoreUnits(sorted[i], *events[i].written);
    }
    kept["events"] = std::move(sorted);
}

std::vector<Resolver::CheckedGroup> Resolver::checkSections(const Json& parent, const std::string& path) {
    std::vector<CheckedGroup> groups;
    for (const Section& section : catalogue_->sections()) {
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
    for (const char* key : {"count", "position", "region", "heading", "speed", "motion", "max_acceleration",
                            "navigation", "drive", "max_yaw_rate"}) {
        group.keys.erase(key);
        if (written.contains(key)) {
            result_->warnings.push_back(
                {.path = pathTo(group.path, key), .text = "is ignored, for the tracks decide it"});
        }
    }
    if (!written["tracks"].contains("time_per_tick")) {
        untimedTracks_ = pathTo(group.path, "tracks");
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
        reviewAt("world").requireOpen("start", *start);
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
    const Review review = reviewAt(path);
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

void Resolver::reviewNameless() {
    bool anyNameless = false;
    for (const CheckedGroup* group : groups_["followers"]) {
        if (!group->sound || group->keys["sensor"]["anonymous"] == false) {
            continue;
        }
        const Behaviour& strategy = catalogue_->chosen(families::followerStrategy, group->keys["strategy"]);
        anyNameless = true;
        if (strategy.nameless == Behaviour::Nameless::Refused) {
            checker_.refuse(pathTo(group->path, "strategy"),
                            fmt::format("{} addresses targets by id, and an anonymous sensor gives none; "
                                        "choose another, such as relay",
                                        strategy.name));
        }
    }
    for (const CheckedGroup* group : groups_["targets"]) {
        if (anyNameless && group->sound && group->keys["k"] != result_->settings.k) {
            checker_.refuse(
                pathTo(group->path, "k"),
                "must be the top-level k, since an anonymous sensor cannot tell which target needs what");
        }
    }
}

void Resolver::reviewNetwork(const std::string& path) {
    const auto network = NetworkSettings::from(network_, checker_.tickSeconds);
    latency_ = network.latency;
    network.review(reviewAt(path));
}

void Resolver::writeSections(std::vector<CheckedGroup>& groups, Json& parent) {
    for (CheckedGroup& group : groups) {
        parent[group.section->name].push_back(std::move(group.keys));
    }
}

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

/// What one event sets, in order. A JSON object alone would search all its keys for each group of a `*`.
struct Resolver::Assignments {
    Json::object_t values;
    std::map<std::string, std::ptrdiff_t> places;

    void put(const std::string& path, Json value) {
        const auto [place, isNew] = places.try_emplace(path, std::ssize(values));
        if (isNew) {
            values.emplace_back(path, nullptr);
        }
        values.begin()[place->second].second = std::move(value);
    }
};

std::vector<Resolver::CheckedEvent> Resolver::checkEvents(const Json& written) {
    std::vector<CheckedEvent> events;
    const auto list = written.find("events");
    if (list != written.end() && !list->is_array()) {
        checker_.refuseType("events", "a list of events, as in [{\"tick\": 5, ...}]", *list);
    } else if (list != written.end()) {
        for (std::size_t i = 0; i < list->size(); ++i) {
            if (auto event = checkEvent((*list)[i], pathTo("events", i))) {
                events.push_back(std::move(*event));
            }
        }
    }
    std::ranges::stable_sort(events, {}, &CheckedEvent::tick);
    return events;
}

std::optional<Resolver::CheckedEvent> Resolver::checkEvent(const Json& written, const std::string& path) {
    static const ParameterTable timing = tableOf<EventTiming>();
    std::vector<std::string> actions{"remove", "add", "set"};
    for (const EventType& type : catalogue_->events()) {
        actions.push_back(type.parameter.name);
    }
    const std::size_t earlierMistakes = checker_.mistakes();
    const Json keys = checker_.object(written, timing, path, actions);
    const auto given = [&](const std::string& action) { return written.contains(action); };
    if (std::ranges::count_if(actions, given) != 1) {
        const bool explained = checker_.mistakes() > earlierMistakes && std::ranges::none_of(actions, given);
        return explained ? std::nullopt
                         : checker_.refuse(path, "needs exactly one of " + alternatives(actions));
    }

    CheckedEvent event{keys.value("tick", limits::ticks), path, *std::ranges::find_if(actions, given)};
    event.path = pathTo(path, event.action);
    event.written = &written;
    const Json& value = written[event.action];
    if (event.action == "add") {
        std::vector<std::string> sections(catalogue_->sections().size());
        std::ranges::transform(catalogue_->sections(), sections.begin(), &Section::name);
        event.value = checker_.object(value, {}, event.path, sections);
        event.added = checkSections(value, event.path);
    } else if (event.action == "remove" && !value.is_string()) {
        return checker_.refuseType(event.path, "an agent's name", value);
    } else if (event.action == "set" && !value.is_object()) {
        return checker_.refuseType(event.path, "paths with values, as in {\"network.loss\": 0.5}", value);
    } else if (const EventType* type = catalogue_->event(event.action)) {
        const auto checked = checker_.value(value, type->parameter, event.path);
        if (!checked) {
            return std::nullopt;
        }
        event.value = *checked;
    } else {
        event.value = value;
    }
    return event;
}

void Resolver::playThrough(CheckedEvent& event) {
    if (event.action == "add") {
        admit(event.added);
    } else if (event.action == "remove") {
        if (namesAreKnown_) {
            nameChecker_.require(event.value.get<std::string>(), event.path);
        }
    } else if (event.action == "set") {
        Assignments checked;
        for (const auto& [target, value] : event.value.get_ref<const Json::object_t&>()) {
            playSet(target, value, pathTo(event.path, target), checked);
        }
        event.value = std::move(checked.values);
        if (std::ranges::any_of(event.value.get_ref<const Json::object_t&>(),
                                [](const auto& entry) { return isWithin(entry.first, "network"); })) {
            reviewNetwork(event.path);
        }
    } else if (catalogue_->event(event.action)->parameter.type == Parameter::Type::Point && worldIsSound_) {
        const Vec2 point{event.value[0].get<double>(), event.value[1].get<double>()};
        reviewAt(event.path).requireInside("", {point, point});
    }
}

void Resolver::playSet(const std::string& target, const Json& value, const std::string& path,
                       Assignments& checked) {
    const std::vector<std::string> steps = stepsOf(target);
    if (steps[0] == "network" && steps.size() > 1) {
        if (auto result = setLive(network_, networkTable(), std::span(steps).subspan(1), value, path)) {
            checked.put(target, std::move(*result));
        }
        return;
    }
    const Section* section = catalogue_->section(steps[0]);
    if (section == nullptr || steps.size() < 3) {
        checker_.refuse(
            path,
            R"(an event can set only the keys of the network and of groups, as in "network.loss" or "followers.0.speed")");
        return;
    }
    auto& groups = groups_[section->name];
    const auto index = parseUnsigned(steps[1]);
    if (steps[1] != "*" && (!index || *index >= groups.size())) {
        checker_.refuse(path, fmt::format("{} has {} by then, numbered from 0", section->name,
                                          counted(groups.size(), "group")));
        return;
    }
    const std::string keyPath = target.substr(steps[0].size() + steps[1].size() + 2);
    for (std::size_t i = index.value_or(0); i < (index ? *index + 1 : groups.size()); ++i) {
        if (!groups[i]->sound) {
            continue;
        }
        CheckedGroup& group = changed_.try_emplace(groups[i]->path, *groups[i]).first->second;
        groups[i] = &group;
        auto result = setLive(group.keys, section->parameters, std::span(steps).subspan(2), value, path);
        if (!result) {
            return;
        }
        checked.put(pathTo(pathTo(section->name, i), keyPath), std::move(*result));
        const std::size_t earlierMistakes = checker_.mistakes();
        review(group, "");
        for (Problem& error : std::span(result_->errors).subspan(earlierMistakes)) {
            error = {.path = path, .text = error.message()};
        }
    }
}

std::optional<Json> Resolver::setLive(Json& keys, const ParameterTable& table,
                                      std::span<const std::string> steps, const Json& value,
                                      const std::string& path) {
    const std::string& key = steps.front();
    const Parameter* parameter = table.find(key);
    if (key == "type" || (parameter != nullptr && !parameter->live)) {
        return checker_.refuse(path, fmt::format("\"{}\" cannot change in mid-run", key));
    }
    if (parameter == nullptr) {
        return table.open && steps.size() == 1
                   ? std::optional<Json>(keys[key] = value)
                   : checker_.refuse(path, "unknown key " + inQuotes(key) + suggestion(key, table.names()));
    }
    const bool hasKeys =
        parameter->type == Parameter::Type::Object || parameter->type == Parameter::Type::Behaviour;
    // What is optional can be switched off with null. Of objects, only the network's can come and go.
    const bool optional =
        !parameter->fallback && !parameter->needed && (!hasKeys || &table == &networkTable());
    if (optional && steps.size() == 1 && (hasKeys || value.is_null())) {
        return keys[key] =
                   value.is_null() ? Json() : checker_.value(value, *parameter, path).value_or(Json());
    }
    if (hasKeys != (steps.size() > 1)) {
        return checker_.refuse(
            path,
            fmt::format(fmt::runtime(hasKeys ? "\"{}\" cannot be replaced in mid-run; set its keys one by one"
                                             : "\"{}\" has no keys"),
                        key));
    }
    if (!hasKeys) {
        auto checked = checker_.value(value, *parameter, path);
        if (checked) {
            keys[key] = *checked;
        }
        return checked;
    }
    if (!keys.contains(key) && !optional) {
        return checker_.refuse(path, fmt::format("the group has no \"{}\"", key));
    }
    const ParameterTable& inner = parameter->type == Parameter::Type::Object
                                      ? *parameter->table
                                      : catalogue_->chosen(parameter->family, keys[key]).parameters;
    return setLive(keys[key], inner, steps.subspan(1), value, path);
}

} // namespace antenna
