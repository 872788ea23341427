#include "core/scenario/sections/sections.hpp"

#include "core/engine/world_state.hpp"
#include "core/scenario/scenario.hpp"
#include "core/scenario/sections/activity.hpp"
#include "core/scenario/sections/track_keys.hpp"
#include "core/scenario/sections/track_replay.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

struct SensorKeys : SensorErrors {
    void declare(Declaration& keys) {
        keys.add("noise", noise, "The standard deviation of a sensed position, on each axis.").atLeast(0);
        keys.add("velocity_noise", velocityNoise, "The same for a sensed velocity.").atLeast(0);
        keys.add("miss", miss, "The chance that an agent in view is not reported on a tick.").between(0, 1);
    }
};

/// The keys that targets and followers share.
struct Equipment {
    explicit Equipment(double speed)
        : abilities{
              .speed = speed, .senseRadius = 100, .commRadius = 150, .navigation = Navigation::Shortest} {}

    Abilities abilities;
    SensorKeys sensor;
    double failureRate = 0;

    void declare(Declaration& keys);
    void fit(Group& group) const;
};

void Equipment::declare(Declaration& keys) {
    keys.add("speed", abilities.speed, "The longest move in one tick.").atLeast(0);
    keys.add("sense_radius", abilities.senseRadius, "How far it sees.").atLeast(0);
    keys.add("sense_angle", abilities.senseAngle, "The whole width of its view cone, in degrees.")
        .between(0, 360);
    keys.add("comm_radius", abilities.commRadius, "How far its messages carry.").atLeast(0);
    keys.add("max_turn", abilities.maxTurn, "The most that its facing turns in one tick, in degrees.")
        .between(0, 360);
    keys.add("max_acceleration", abilities.maxAcceleration,
             "The most by which a move differs from the last. Default: no limit.")
        .atLeast(0);
    keys.choice("navigation", abilities.navigation, {"straight", "shortest"},
                "How it heads for a point: sliding along what it meets, or by the shortest way round.");
    keys.add("failure_rate", failureRate, "The chance on each tick that an agent fails for good.")
        .between(0, 1);
    keys.object("sensor", sensor, "How its sensor errs.");
}

void Equipment::fit(Group& group) const {
    group.abilities = abilities;
    group.sensor = sensor;
    group.failureRate = failureRate;
    group.look.radii = {{"sense", abilities.senseRadius, abilities.senseAngle},
                        {"radio", abilities.commRadius}};
}

struct TargetKeys {
    Placement placement;
    Equipment equipment{3};
    std::optional<int> k;
    std::optional<TrackKeys> tracks;
    std::optional<Activity::Settings> activity;

    void declare(Declaration& keys) {
        placement.declare(keys);
        equipment.declare(keys);
        keys.add("k", k, "The followers that each needs. Default: the top-level k.")
            .between(1, limits::agents)
            .fixed();
        keys.behaviour("motion", families::motion, "How it moves.");
        keys.behaviour("strategy", families::targetStrategy, "How it answers followers.");
        keys.object("tracks", tracks, "Makes one target of each track in a file.").shortFor("file").fixed();
        keys.object("activity", activity,
                    "Lets targets switch off: they still move, but are neither sensed nor counted.");
    }
};

struct FollowerKeys {
    Placement placement;
    Equipment equipment{2};

    void declare(Declaration& keys) {
        placement.declare(keys);
        equipment.declare(keys);
        keys.behaviour("strategy", families::followerStrategy, "How it chooses a target and moves.");
    }
};

void assignBehaviour(WorldState& state, GroupId group, const Catalogue& catalogue, std::string_view family,
                     const Json& settings) {
    state.assign(group, catalogue.chosen(family, settings).population(state), settings);
}

Section::Retune buildTargets(const Json& written, WorldState& state, const Scenario& scenario) {
    const auto keys = settingsFrom<TargetKeys>(written);
    const GroupId group = state.addGroup(
        {.kind = Kind::Target, .stem = "T", .k = *keys.k, .look = {Glyph::Diamond, colours::orange}});
    Section::Retune tune = [group, &state, &catalogue = scenario.catalogue()](const Json& now) {
        settingsFrom<TargetKeys>(now).equipment.fit(state.editGroup(group));
        if (now.contains("motion")) {
            assignBehaviour(state, group, catalogue, families::motion, now["motion"]);
        }
        assignBehaviour(state, group, catalogue, families::targetStrategy, now["strategy"]);
        if (now.contains("activity")) {
            state.assign(group, state.population<Activity>(), now["activity"]);
        }
    };
    tune(written);
    if (keys.tracks) {
        state.population<TrackReplay>().add(scenario.tracks(written["tracks"]), group,
                                            keys.placement.name.value_or("T"), state);
    } else {
        populate(state, group, keys.placement);
    }
    return tune;
}

Section::Retune buildFollowers(const Json& written, WorldState& state, const Scenario& scenario) {
    const GroupId group =
        state.addGroup({.kind = Kind::Follower, .stem = "F", .look = {Glyph::Arrow, colours::blue}});
    Section::Retune tune = [group, &state, &catalogue = scenario.catalogue()](const Json& now) {
        settingsFrom<FollowerKeys>(now).equipment.fit(state.editGroup(group));
        assignBehaviour(state, group, catalogue, families::followerStrategy, now["strategy"]);
    };
    tune(written);
    populate(state, group, settingsFrom<Placement>(written));
    return tune;
}

} // namespace

Section targetSection() {
    return {"targets", "Agents that need K followers each.", "T", tableOf<TargetKeys>(), buildTargets};
}

Section followerSection() {
    return {"followers", "Agents that try to keep K of their number on each target.", "F",
            tableOf<FollowerKeys>(), buildFollowers};
}

} // namespace antenna
