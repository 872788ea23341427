#include "core/scenario/reading/resolver.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"
#include "core/engine/placement.hpp"
#include "core/network/network_settings.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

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
      checker_(catalogue, result.errors), nameChecker_(result.errors), world_(result, checker_) {}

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
    world_.sound = std::ranges::none_of(result_->errors,
                                        [](const Problem& error) { return isWithin(error.path, "world"); });
    result_->settings = settingsFrom<ScenarioSettings>(resolved);

    world_.loadMap(folder_);
    std::vector<CheckedGroup> groups = checkSections(written, "");
    std::vector<CheckedEvent> events = checkEvents(written);
    world_.settleCrs();
    placeTracks(groups);
    std::ranges::for_each(events, [this](CheckedEvent& event) { placeTracks(event.added); });
    world_.make(written);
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
        world_.sound = world_.sound && namesAreKnown_;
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
        if (group.loaded) {
            group.tracks = world_.placeTracks(group.keys["tracks"], pathTo(group.path, "tracks"));
            group.sound = group.sound && group.tracks != nullptr;
            namesAreKnown_ = namesAreKnown_ && group.tracks != nullptr;
        }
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
    if (!group.sound || !world_.sound) {
        return;
    }
    const Review review = reviewAt(path);
    world_.reviewPlaces(settingsFrom<Placement>(group.keys), group.tracks, review);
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
    } else if (catalogue_->event(event.action)->parameter.type == Parameter::Type::Point && world_.sound) {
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
