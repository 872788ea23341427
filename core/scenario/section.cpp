#include "core/scenario/section.hpp"

#include "core/engine/neighbourhood.hpp"
#include "core/engine/population.hpp"
#include "core/engine/world_state.hpp"
#include "core/import/tracks/track_source.hpp"
#include "core/import/tracks/tracks.hpp"
#include "core/scenario/scenario.hpp"
#include "core/space/ways/navigator.hpp"

#include <nlohmann/json.hpp>

namespace antenna {
namespace {

/// Switches targets on and off at random.
class Activity final : public Population {
public:
    struct Settings {
        double start = 1;
        double flip = 0;

        void declare(Declaration& keys) {
            keys.add("start", start, "The chance that a target starts active.").between(0, 1).fixed();
            keys.add("flip", flip, "The chance, on each later tick, that it switches.")
                .in(Dimension::Rate)
                .between(0, 1);
        }
    };

    void configure(std::size_t row, const Json& settings) override { setRow(rows_, row, settings); }
    void admit(std::size_t /*row*/, Body& /*body*/, Entrance& /*entrance*/) override {
        started_.push_back(0);
    }
    void rearrange(std::span<const std::uint32_t> order) override { reorder(started_, order); }

    void prepare(WorldState& state) override {
        for (std::size_t i = 0; i < members().size(); ++i) {
            const Member& member = members()[i];
            const Body& body = state.bodies()[member.slot];
            Random random = state.random(Purpose::Activity, body);
            const Settings& settings = rows_[member.row];
            state.setActive(member.slot, std::exchange(started_[i], 1) != 0
                                             ? body.active != random.chance(settings.flip)
                                             : random.chance(settings.start));
        }
    }

private:
    std::vector<Settings> rows_;
    std::vector<std::uint8_t> started_;
};

/// Puts targets where their recorded tracks say, and brings them in and out as those begin and end.
/// A tick costs only the tracks under way.
class TrackReplay final : public Population {
public:
    /// Creates a target of the group for each track.
    void add(std::shared_ptr<const TrackSet> tracks, GroupId group, const std::string& stem,
             WorldState& state);

    void configure(std::size_t /*row*/, const Json& /*settings*/) override {}
    void prepare(WorldState& state) override;
    void decide(Turn& turn) override;

private:
    struct Walker {
        const RecordedTrack* track;
        Body body;
    };

    std::vector<std::shared_ptr<const TrackSet>> sets_;
    /// The last begins soonest.
    std::vector<Walker> waiting_;
    std::vector<Walker> underWay_;
};

void TrackReplay::add(std::shared_ptr<const TrackSet> tracks, GroupId group, const std::string& stem,
                      WorldState& state) {
    for (const RecordedTrack& track : tracks->tracks) {
        waiting_.push_back({&track, state.create(group, state.editNames().addExact(stem + track.id))});
    }
    std::ranges::sort(waiting_, std::greater(), [](const Walker& walker) {
        return std::pair(walker.track->firstTick(), walker.body.id);
    });
    sets_.push_back(std::move(tracks));
}

void TrackReplay::prepare(WorldState& state) {
    const Tick tick = state.tick();
    for (; !waiting_.empty() && waiting_.back().track->firstTick() <= tick; waiting_.pop_back()) {
        underWay_.push_back(waiting_.back());
    }
    for (auto& [track, body] : underWay_) {
        const std::optional<Vec2> place = track->at(tick);
        const bool present = state.bodies().find(body.id) != nullptr;
        if (present && !place) {
            state.leave(body.id);
        } else if (place && !present) {
            body.position = state.world().inside(*place);
            body.velocity = track->at(tick + 1).value_or(*place) - *place;
            body.heading = unit(body.velocity, body.heading);
            body.facing = body.heading;
            state.enter(body);
        }
    }
    std::erase_if(underWay_, [&](const Walker& walker) { return walker.track->lastTick() < tick; });
}

void TrackReplay::decide(Turn& turn) {
    for (const auto& [track, body] : underWay_) {
        const Slot slot = turn.state.bodies().slotOf(body.id);
        if (const auto next = track->at(turn.state.tick() + 1); next && slot != noSlot) {
            turn.intents[slot] = {{*next}, true};
        }
    }
}

struct SensorKeys : SensorFigures {
    bool ofFollower = false;
    std::optional<double> matchRadius;

    void declare(Declaration& keys) {
        keys.add("noise", noise, "The standard deviation of a sensed position, on each axis.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("velocity_noise", velocityNoise, "The same for a sensed velocity.")
            .in(Dimension::Speed)
            .atLeast(0);
        keys.add("miss", miss, "The chance that an agent in view is not reported on a tick.").between(0, 1);
        if (ofFollower) {
            constexpr double mostFalseAlarms = 100;
            keys.add("anonymous", anonymous, "It gives targets as bare points, with no id or velocity.")
                .fixed();
            keys.add("false_alarms", falseAlarms,
                     "The mean number of points a tick that are of nothing. It needs `anonymous`.")
                .in(Dimension::Rate)
                .between(0, mostFalseAlarms);
            keys.add("match_radius", matchRadius,
                     "A named track counts for the nearest target within this. Default: a quarter of "
                     "sense_radius.")
                .in(Dimension::Length)
                .above(0);
        }
    }
};

struct LocalisationKeys {
    double error = 0;
    double time = 100;

    void declare(Declaration& keys) {
        keys.add("error", error, "The standard deviation of that error, on each axis.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("time", time, "The ticks over which it wanders: its correlation time.")
            .in(Dimension::Time)
            .atLeast(0);
    }
};

/// The keys that targets and followers share.
struct Equipment {
    explicit Equipment(Kind kind)
        : abilities{.speed = kind == Kind::Target ? 3.0 : 2.0,
                    .senseRadius = 100,
                    .commRadius = 150,
                    .navigation = Navigation::Shortest},
          sensor{{}, kind == Kind::Follower} {}

    Abilities abilities;
    SensorKeys sensor;
    double failureRate = 0;

    void declare(Declaration& keys);
    void fit(Group& group) const;
    void review(const Review& review) const;
};

void Equipment::declare(Declaration& keys) {
    keys.add("speed", abilities.speed, "The longest move in one tick.").in(Dimension::Speed).atLeast(0);
    keys.add("sense_radius", abilities.senseRadius, "How far it sees.").in(Dimension::Length).atLeast(0);
    keys.add("sense_angle", abilities.senseAngle, "The whole width of its view cone, in degrees.")
        .in(Dimension::Angle)
        .between(0, 360);
    keys.add("comm_radius", abilities.commRadius, "How far its messages carry.")
        .in(Dimension::Length)
        .atLeast(0);
    keys.add("max_turn", abilities.maxTurn, "The most that its facing turns in one tick, in degrees.")
        .in(Dimension::TurnRate)
        .between(0, 360);
    keys.add("max_acceleration", abilities.maxAcceleration,
             "The most by which a move differs from the last. Default: no limit.")
        .in(Dimension::Acceleration)
        .atLeast(0);
    keys.add("radius", abilities.radius,
             "Makes it a disc, which keeps clear of walls. Followers also keep clear of other discs.")
        .in(Dimension::Length)
        .atLeast(0)
        .fixed();
    keys.choice("drive", abilities.drive, {"holonomic", "differential"},
                "Whether it moves any way, or turns and then goes straight ahead.")
        .fixed();
    keys.add("max_yaw_rate", abilities.maxYawRate,
             "The most degrees that a differential drive turns in one tick.")
        .in(Dimension::TurnRate)
        .above(0)
        .atMost(360);
    keys.choice("navigation", abilities.navigation, {"straight", "shortest"},
                "How it heads for a point: sliding along what it meets, or by the shortest way round.");
    keys.add("failure_rate", failureRate, "The chance on each tick that an agent fails for good.")
        .in(Dimension::Rate)
        .between(0, 1);
    keys.object("sensor", sensor, "How its sensor errs.");
}

void Equipment::fit(Group& group) const {
    group.abilities = abilities;
    group.abilities.sensor = sensor;
    group.matchRadius = sensor.matchRadius;
    group.failureRate = failureRate;
    group.look.radii = {{"sense", abilities.senseRadius, abilities.senseAngle},
                        {"radio", abilities.commRadius}};
}

void Equipment::review(const Review& review) const {
    if (abilities.drive == Drive::Holonomic && abilities.maxYawRate != Abilities().maxYawRate) {
        review.warn("max_yaw_rate", R"(does nothing without "drive": "differential")");
    }
    if (sensor.falseAlarms > 0 && !sensor.anonymous) {
        review.error("sensor.false_alarms", R"(needs "anonymous": true, since a point of nothing has no id)");
    }
    const World& world = review.world;
    if (abilities.radius > 0 && (2 * abilities.radius >= std::min(world.size().x, world.size().y) ||
                                 world.forDisc(abilities.radius).ground().navigator().parts().empty())) {
        review.error("radius", "is so large that the world has no room for it");
    }
}

void reviewEquipment(const Json& group, const Review& review) {
    Equipment equipment(Kind::Follower);
    Declaration keys(group);
    equipment.declare(keys);
    equipment.review(review);
}

struct TargetKeys {
    Placement placement;
    Equipment equipment{Kind::Target};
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

struct BatteryKeys : Battery {
    void declare(Declaration& keys) {
        keys.add("capacity", capacity, "The joules that it starts with.")
            .in(Dimension::Energy)
            .above(0)
            .required()
            .fixed();
        keys.add("idle", idle, "Joules for each tick.").in(Dimension::Power).atLeast(0);
        keys.add("move", move, "Joules for each length that it moves.")
            .in(Dimension::EnergyPerLength)
            .atLeast(0);
        keys.add("send", send, "Joules for each byte that it sends.").in(Dimension::EnergyPerByte).atLeast(0);
    }
};

struct FollowerKeys {
    Placement placement;
    Equipment equipment{Kind::Follower};
    LocalisationKeys localisation;
    Tracking tracking = Tracking::Shared;
    std::optional<BatteryKeys> battery;

    void declare(Declaration& keys) {
        placement.declare(keys);
        equipment.declare(keys);
        keys.object("localisation", localisation,
                    "The error in its idea of its own place, and so in all that it senses.");
        keys.choice("tracker", tracking, {"shared", "local", "none"},
                    "What turns an anonymous sensor's points into targets: tracks that the team agrees on by "
                    "radio, its own, or nothing.")
            .fixed();
        keys.object("battery", battery, "A follower fails when this runs out.");
        keys.behaviour("strategy", families::followerStrategy, "How it chooses a target and moves.");
    }

    void fit(Group& group, const Behaviour& strategy) const {
        using enum Behaviour::Nameless;
        equipment.fit(group);
        group.battery = battery;
        SensorFigures& sensor = group.abilities.sensor;
        sensor.tracking = strategy.elsewhere ? Tracking::Elsewhere
                          : tracking == Tracking::Shared && strategy.nameless == Gossiped
                              ? Tracking::SharedByStrategy
                              : tracking;
        sensor.anonymous = sensor.anonymous && strategy.nameless != Ignored;
        sensor.ownError = strategy.nameless != Ignored ? localisation.error : 0;
        sensor.ownErrorTicks = localisation.time;
    }
};

void assignBehaviour(WorldState& state, GroupId group, const Catalogue& catalogue, std::string_view family,
                     const Json& settings) {
    state.assign(group, populationOf(catalogue.chosen(family, settings), state), settings);
}

Section::Retune buildTargets(const Json& written, WorldState& state, const Scenario& scenario) {
    const auto keys = settingsFrom<TargetKeys>(written);
    const GroupId group = state.addGroup({.kind = Kind::Target,
                                          .stem = "T",
                                          .k = *keys.k,
                                          .look = {Glyph::Diamond, colours::orange},
                                          .recorded = keys.tracks.has_value()});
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
    const GroupId group = state.addGroup({.kind = Kind::Follower,
                                          .stem = "F",
                                          .k = scenario.settings().k,
                                          .look = {Glyph::Arrow, colours::blue}});
    Section::Retune tune = [group, &state, &catalogue = scenario.catalogue()](const Json& now) {
        const auto keys = settingsFrom<FollowerKeys>(now);
        keys.fit(state.editGroup(group), catalogue.chosen(families::followerStrategy, now["strategy"]));
        assignBehaviour(state, group, catalogue, families::followerStrategy, now["strategy"]);
    };
    tune(written);
    populate(state, group, settingsFrom<Placement>(written));
    return tune;
}

} // namespace

Section targetSection() {
    return {"targets",      "Agents that need K followers each.", "T", tableOf<TargetKeys>(), buildTargets,
            reviewEquipment};
}

Section followerSection() {
    return {"followers",
            "Agents that try to keep K of their number on each target.",
            "F",
            tableOf<FollowerKeys>(),
            buildFollowers,
            reviewEquipment};
}

} // namespace antenna
