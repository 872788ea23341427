#include "core/scenario/sections/sections.hpp"

#include "core/engine/world_state.hpp"
#include "core/scenario/scenario.hpp"
#include "core/scenario/sections/activity.hpp"
#include "core/scenario/sections/track_keys.hpp"
#include "core/scenario/sections/track_replay.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

Abilities abilitiesAt(double speed) {
    return {.speed = speed, .senseRadius = 100, .commRadius = 150};
}

void declareAbilities(Declaration& keys, Abilities& abilities) {
    keys.add("speed", abilities.speed, "The longest move in one tick.").atLeast(0);
    keys.add("sense_radius", abilities.senseRadius, "How far it sees.").atLeast(0);
    keys.add("sense_angle", abilities.senseAngle, "The whole width of its view cone, in degrees.")
        .between(0, 360);
    keys.add("comm_radius", abilities.commRadius, "How far its messages carry.").atLeast(0);
    keys.add("max_turn", abilities.maxTurn, "The most that its facing turns in one tick, in degrees.")
        .between(0, 360);
}

struct TargetKeys {
    Placement placement;
    Abilities abilities = abilitiesAt(3);
    std::optional<int> k;
    std::optional<TrackKeys> tracks;
    std::optional<Activity::Settings> activity;

    void declare(Declaration& keys) {
        placement.declare(keys);
        declareAbilities(keys, abilities);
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
    Abilities abilities = abilitiesAt(2);

    void declare(Declaration& keys) {
        placement.declare(keys);
        declareAbilities(keys, abilities);
        keys.behaviour("strategy", families::followerStrategy, "How it chooses a target and moves.");
    }
};

void equip(Group& group, const Abilities& abilities) {
    group.abilities = abilities;
    group.look.radii = {{"sense", abilities.senseRadius, abilities.senseAngle},
                        {"radio", abilities.commRadius}};
}

void assignBehaviour(WorldState& state, GroupId group, const Catalogue& catalogue, std::string_view family,
                     const Json& settings) {
    state.assign(group, catalogue.chosen(family, settings).population(state), settings);
}

Section::Retune buildTargets(const Json& written, WorldState& state, const Scenario& scenario) {
    const auto keys = settingsFrom<TargetKeys>(written);
    const GroupId group = state.addGroup(
        {.kind = Kind::Target, .stem = "T", .k = *keys.k, .look = {Glyph::Diamond, colours::orange}});
    Section::Retune tune = [group, &state, &catalogue = scenario.catalogue()](const Json& now) {
        equip(state.editGroup(group), settingsFrom<TargetKeys>(now).abilities);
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
        equip(state.editGroup(group), settingsFrom<FollowerKeys>(now).abilities);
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
