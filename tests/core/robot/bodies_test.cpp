#include "core/space/polygon.hpp"
#include "tests/support/errands.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <fmt/format.h>

using namespace antenna;

class BodiesTest : public QObject {
    Q_OBJECT

    /// By brute force, from the outlines as they were given.
    static double clearanceOf(Vec2 point, const World& world) {
        const Box& box = world.bounds();
        double least = world.wraps() ? HUGE_VAL
                                     : std::min({point.x - box.low.x, point.y - box.low.y,
                                                 box.high.x - point.x, box.high.y - point.y});
        for (const Obstacle& obstacle : world.obstacles()) {
            const Vec2 image = obstacle.bounds.centre() + world.offset(obstacle.bounds.centre(), point);
            if (obstacle.contains(image)) {
                return -1;
            }
            if (obstacle.shape == Obstacle::Shape::Circle) {
                least = std::min(least, length(image - obstacle.bounds.centre()) - obstacle.radius());
                continue;
            }
            forEachCorner(outlineOf(obstacle).front(), [&](Vec2 /*before*/, Vec2 from, Vec2 to) {
                least = std::min(least, length(nearestOnSegment(from, to, image) - image));
            });
        }
        return least;
    }

    static Json randomObstacle(Random& random) {
        const Vec2 at{random.uniform(5, 50), random.uniform(5, 50)};
        const Vec2 size{random.uniform(0.1, 9), random.uniform(0.1, 9)};
        const std::array<Json, 3> shapes{Json{{"circle", {at.x, at.y, size.x / 2}}},
                                         Json{{"rect", {at.x, at.y, at.x + size.x, at.y + size.y}}},
                                         Json{{"polygon",
                                               {{at.x, at.y},
                                                {at.x + size.x, at.y},
                                                {at.x + size.x / 4, at.y + size.y / 4},
                                                {at.x, at.y + size.y}}}}};
        return shapes[random.below(3)];
    }

    static Json randomGroup(Random& random, const std::string& strategy) {
        Json group{{"count", 2 + random.below(7)},
                   {"radius", random.chance(0.15) ? 0 : random.uniform(0.2, 1.5)},
                   {"speed", random.uniform(0.1, 3)},
                   {"sense_radius", 20},
                   {"strategy", strategy},
                   {"navigation", random.chance(0.7) ? "shortest" : "straight"}};
        if (random.chance(0.5)) {
            group.update({{"drive", "differential"}, {"max_yaw_rate", random.uniform(3, 90)}});
        }
        if (random.chance(0.4)) {
            group["max_acceleration"] = random.uniform(0.01, 0.5);
        }
        return group;
    }

    static Json randomWorld(std::uint32_t seed, const std::string& strategy) {
        Random random(seed, Purpose::Model, Kind::Target, 0, 0);
        Json obstacles = Json::array();
        for (int count = random.below(9); count > 0; --count) {
            obstacles.push_back(randomObstacle(random));
        }
        Json crowd = randomGroup(random, strategy);
        crowd["position"] = {0, 0};
        Json targets = randomGroup(random, "blacklist");
        targets.update({{"count", 2}, {"motion", random.chance(0.5) ? "random_walk" : "random_waypoint"}});
        return {{"seed", seed},
                {"ticks", 150},
                {"world",
                 {{"width", 60},
                  {"height", 60},
                  {"edges", random.chance(0.3) ? "wrap" : "wall"},
                  {"obstacles", obstacles}}},
                {"targets", {targets}},
                {"followers", {randomGroup(random, strategy), crowd}},
                {"events",
                 {{{"tick", 50}, {"add", {{"followers", {crowd}}}}},
                  {{"tick", 100}, {"obstacle", randomObstacle(random)}}}}};
    }

    static std::string faultOf(const Body& body, const Frame& frame, const Frame& before) {
        const World& world = frame.info->world;
        const Abilities& can = frame.groupOf(body).abilities;
        if (clearanceOf(body.position, world) < can.radius) {
            return "is nearer to a wall than its radius";
        }
        for (const Body& other : frame.bodies) {
            const double radius = frame.groupOf(other).abilities.radius;
            if (body.kind == Kind::Follower && other.kind == Kind::Follower && other.id != body.id &&
                radius > 0 && can.radius > 0 &&
                world.distance(body.position, other.position) < can.radius + radius) {
                return "overlaps " + frame.info->names.of(other.id);
            }
        }
        // A new obstacle puts agents where there is room.
        const Body* earlier = world.obstacles().size() == before.info->world.obstacles().size()
                                  ? before.bodies.find(body.id)
                                  : nullptr;
        const Vec2 move = earlier != nullptr ? world.offset(earlier->position, body.position) : Vec2{};
        if (length(move) > can.speed + 1e-9) {
            return "goes too fast";
        }
        if (earlier != nullptr && can.drive == Drive::Differential) {
            if (length(move - body.heading * length(move)) > 1e-9) {
                return "slides";
            }
            if (std::abs(angleBetween(earlier->heading, body.heading)) > can.maxYawRate + 1e-9) {
                return "turns too fast";
            }
        }
        return {};
    }

    static const Json& drives() {
        static const Json all = Json::parse(R"([{"radius": 1, "speed": 0.5}, {"radius": 1, "speed": 0.1},
            {"radius": 1, "speed": 0.4, "drive": "differential", "max_yaw_rate": 15},
            {"radius": 1, "speed": 0.3, "drive": "differential", "max_yaw_rate": 11, "max_acceleration": 0.05}])");
        return all;
    }

private slots:
    void nothingOverlapsSlidesOrTurnsTooFast() {
        const int worlds =
            qEnvironmentVariableIsSet("ANTENNA_WORLDS") ? qEnvironmentVariableIntValue("ANTENNA_WORLDS") : 12;
        std::uint32_t seed = 0;
        for (const std::string& strategy : test::catalogue().namesIn(families::followerStrategy)) {
            for (int world = 0; world < worlds && strategy != "external"; ++world) {
                const std::string text = randomWorld(++seed, strategy).dump();
                Run run(test::scenarioOf(text));
                for (Frame before = run.step(); !run.done();) {
                    const Frame& frame = run.step();
                    for (const Body& body : frame.bodies) {
                        const std::string fault = faultOf(body, frame, before);
                        if (!fault.empty()) {
                            fmt::print("{}\n", text);
                            QFAIL(fmt::format("tick {}: {} {}", frame.tick, frame.info->names.of(body.id),
                                              fault)
                                      .c_str());
                        }
                    }
                    before = frame;
                }
            }
        }
    }

    void sixtyFourSwapPlacesAcrossACircle() {
        for (const Json& follower : drives()) {
            const auto most = static_cast<Tick>(3 * 80 / follower["speed"].get<double>());
            QVERIFY2(test::acrossACircle(follower, 64, 40).ticksTaken(0.5, most) < most,
                     follower.dump().c_str());
        }
    }

    void theyPassInDoorsAndCorridors() {
        for (const Json& follower : drives()) {
            const auto most = static_cast<Tick>(300 / follower["speed"].get<double>());
            for (const auto& [each, width, depth] : {std::tuple{1, 3, 1}, {1, 3, 20}, {6, 6, 1}}) {
                QVERIFY2(test::throughAnOpening(follower, each, width, depth).ticksTaken(0.5, most) < most,
                         fmt::format("{} each way: {}", each, follower.dump()).c_str());
            }
        }
    }

    void waysAllowForTheRadiusAndSightDoesNot() {
        const auto frames = test::framesOf(test::scenarioOf(R"({"ticks": 120, "k": 1,
            "world": {"width": 40, "height": 40, "obstacles": [{"rect": [19, 0, 21, 9.5]}, {"rect": [19, 10.5, 21, 30]}]},
            "targets": [{"position": [30, 10], "motion": "still"}],
            "followers": [{"position": [10, 10], "radius": 1, "speed": 0.5, "strategy": {"memory": 200}}]})"));
        QCOMPARE(frames.front().covers.front().covering, 1);
        QVERIFY(
            std::ranges::any_of(frames, [](const Frame& frame) { return frame.bodies[1].position.y >= 31; }));
        VERIFY_NEAR(length(frames.back().bodies[1].position - Vec2{30, 10}), 0, 1e-6);
    }

    void oneThatCannotStopIsCutShortAndCounted() {
        const Json result =
            test::resultOf(test::scenarioOf(R"({"ticks": 60, "world": {"width": 400, "height": 400},
            "targets": [{"position": [200, 200], "motion": "still", "strategy": "silent"}],
            "followers": [{"position": [150, 200], "radius": 5, "strategy": "greedy"}, {"position": [250, 200], "radius": 5, "strategy": "greedy"}],
            "events": [{"tick": 5, "set": {"followers.*.max_acceleration": 0}}]})"));
        // Each loses part of one move, and then all of the next.
        QVERIFY(result["metrics"]["bumps"] == 4);
        VERIFY_NEAR(result["metrics"]["follower_distance"].get<double>(), 90, 1e-3);
    }

    void aFollowerGetsOutOfATargetsWayIfItCan() {
        const auto contactsAt = [](double speed) {
            return test::resultOf(test::scenarioOf(fmt::format(R"({{"ticks": 200,
                "targets": [{{"radius": 5, "motion": {{"type": "waypoints", "points": [[400, 500], [600, 500]], "loop": true}}}}],
                "followers": [{{"position": [500, 500], "radius": 5, "speed": {}, "sense_radius": 0, "strategy": {{"type": "greedy", "idle": "stay"}}}}]}})",
                                                               speed)))["metrics"]["target_contacts"]
                .get<int>();
        };
        QCOMPARE(contactsAt(0), 3);
        QCOMPARE(contactsAt(1), 0);
    }

    void aFixedCameraTurnsWithTheBody() {
        const auto frames = test::framesOf(
            test::scenarioOf(R"({"ticks": 12, "targets": [{"position": [500, 510], "motion": "still"}],
            "followers": [{"position": [500, 500], "heading": 0, "drive": "differential", "max_yaw_rate": 10, "max_turn": 0,
                           "strategy": {"type": "greedy", "standoff": 10}}]})"));
        for (const Frame& frame : frames) {
            VERIFY_NEAR(angleOf(frame.bodies[1].facing), std::min(10 * frame.tick, 90), 1e-9);
            VERIFY_NEAR(angleOf(frame.bodies[1].heading), std::min(10 * frame.tick, 90), 1e-9);
        }
    }

    void threadsChangeNothing() {
        const Scenario crowd =
            test::scenarioOf(R"({"ticks": 12, "targets": [{"count": 300, "radius": 3, "sense_radius": 20}],
            "followers": [{"count": 4500, "radius": 3, "comm_radius": 20, "sense_radius": 20, "max_acceleration": 0.3, "drive": "differential"}]})");
        QVERIFY(test::resultOf(crowd, 1)["fingerprint"] == test::resultOf(crowd, 3)["fingerprint"]);
    }

    void noRoomIsAnError() {
        VERIFY_CONTAINS(test::refusalOf(R"({"followers": [{"radius": 500}]})"),
                        "radius: is so large that the world has no room");
        VERIFY_CONTAINS(
            test::errorOf(
                [] { test::resultOf(test::scenarioOf(R"({"followers": [{"radius": 200, "count": 9}]})")); }),
            "there is no room for F");
    }

    void aBatteryPaysForTimeTravelAndTalk() {
        const auto scenario = [](const char* battery) {
            return test::scenarioOf(fmt::format(
                R"({{"ticks": 50, "k": 1, "targets": [{{"position": [900, 500], "motion": "still", "strategy": "silent"}}],
                "followers": [{{"position": [100, 500], "sense_radius": 900, "battery": {}}}]}})",
                battery));
        };
        const Json result =
            test::resultOf(scenario(R"({"capacity": 1e6, "idle": 0.5, "move": 3, "send": 0.25})"));
        const double bytes = result["messages"]["tell"]["bytes"].get<double>() +
                             result["messages"]["following"]["bytes"].get<double>();
        VERIFY_NEAR(result["metrics"]["energy"].get<double>(), 50 * 0.5 + 49 * 2 * 3 + bytes / 4, 1e-9);

        const auto frames = test::framesOf(scenario(R"({"capacity": 3, "idle": 0.1})"));
        VERIFY_NEAR(frames[14].bodies[1].charge, 0.5, 1e-6);
        QVERIFY(frames[29].followers == 1 && frames[30].followers == 0);
    }
};

ANTENNA_TEST(BodiesTest)
#include "bodies_test.moc"
