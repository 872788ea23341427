#include "core/recording/codec/codec.hpp"
#include "core/space/polygon.hpp"
#include "tests/core/space/random_maps.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

using namespace antenna;

namespace {

/// A target and a fixed spotter in one room, and a follower in the next. Both doors open on a corridor.
std::string roomsWith(const std::string& strategy, const std::string& keys) {
    return fmt::format(R"({{"ticks": 400, "warmup": 250,
        "world": {{"width": 20, "height": 12, "obstacles": [{{"rect": [9.9, 0, 10.1, 8]}}, {{"rect": [0, 7.9, 4, 8.1]}},
                                                          {{"rect": [5.5, 7.9, 14.5, 8.1]}}, {{"rect": [16, 7.9, 20, 8.1]}}]}},
        "targets": [{{"position": [13, 3], "motion": "still", "sense_radius": 8}}],
        "followers": [{{"position": [14, 3], "speed": 0, "sense_radius": 8, "strategy": "{0}"}},
                      {{"position": [7, 3], "speed": 0.2, "sense_radius": 8, "strategy": "{0}", {1}}}]}})",
                       strategy, keys);
}

Json pointJson(Vec2 point) {
    return {point.x, point.y};
}

Json obstacleJson(const Obstacle& obstacle) {
    if (obstacle.shape == Obstacle::Shape::Circle) {
        return {{"circle", {obstacle.bounds.centre().x, obstacle.bounds.centre().y, obstacle.radius()}}};
    }
    Json rings = Json::array();
    for (const std::vector<Vec2>& ring : outlineOf(obstacle)) {
        rings.push_back(Json::array());
        std::ranges::transform(ring, std::back_inserter(rings.back()), pointJson);
    }
    return {{"polygon", rings[0]}, {"holes", Json(rings.begin() + 1, rings.end())}};
}

} // namespace

class NavigationTest : public QObject {
    Q_OBJECT

private slots:
    void anyObstacleIsGoneRoundByDefault() {
        const Json pocket = Json::parse(
            R"([{"rect": [300, 200, 620, 220]}, {"rect": [600, 220, 620, 580]}, {"rect": [300, 580, 620, 600]}])");
        Json document = Json::parse(R"({"ticks": 330, "followers": [{"count": 3}],
            "targets": [{"motion": {"type": "waypoints", "points": [[100, 400], [800, 400]]}}]})");
        Json later = document;
        for (const Json& wall : pocket) {
            later["events"].push_back({{"tick", 5}, {"obstacle", wall}});
        }
        document["world"]["obstacles"] = pocket;
        for (const Json& each : {document, later}) {
            QCOMPARE(test::bodyOf(test::framesOf(test::scenarioOf(each.dump())).back(), "T0").position,
                     (Vec2{800, 400}));
        }
        const auto coverage = [&] {
            return test::resultOf(test::scenarioOf(document.dump()))["metrics"]["k_coverage"].get<double>();
        };
        const double amongRects = coverage();
        document["world"]["obstacles"].push_back(Json::parse(R"({"polygon": [[1, 1], [1.1, 1], [1, 1.1]]})"));
        QCOMPARE(coverage(), amongRects);
    }

    void aStepLongerThanTheWorldCrossesNoWall() {
        const Scenario sealed =
            test::scenarioOf(R"({"ticks": 300, "world": {"width": 100, "height": 50, "obstacles": [
            {"polygon": [[50, 0], [45, 12], [50, 25]]}, {"polygon": [[50, 25], [55, 37], [50, 50]]}]},
            "targets": [{"count": 4, "speed": 1}],
            "followers": [{"count": 6, "speed": 400, "strategy": "a_cmommt", "region": [60, 0, 100, 50]}]})");
        for (int seed = 1; seed <= 10; ++seed) {
            for (const Frame& frame :
                 test::framesOf(sealed.with({.assignments = {{"seed", std::to_string(seed)}}}))) {
                QVERIFY(std::ranges::none_of(frame.bodies, [](const Body& body) {
                    return body.kind == Kind::Follower && body.position.x < 50;
                }));
            }
        }
    }

    void everyStrategyWithNewsGetsToTheNextRoom() {
        for (const char* strategy : {"blacklist", "auction", "linpro", "a_cmommt", "relay", "central"}) {
            for (const char* more : {"", R"(, "max_acceleration": 0.03)"}) {
                const Json result = test::resultOf(
                    test::scenarioOf(roomsWith(strategy, R"("navigation": "shortest")" + std::string(more))));
                QVERIFY2(result["metrics"]["k_coverage"] > 0.95, (strategy + std::string(more)).c_str());
            }
        }
    }

    void aRunWarnsOfFollowersThatAreHeldUp() {
        for (const std::string navigation : {"straight", "shortest"}) {
            Run run(
                test::scenarioOf(roomsWith("blacklist", fmt::format(R"("navigation": "{}")", navigation))));
            while (!run.done()) {
                run.step();
            }
            QCOMPARE(run.warnings().size(), navigation == "straight" ? 1U : 0U);
        }
    }

    void nearestMeansByTheWay() {
        const auto choice = [](const char* navigation) {
            const auto frames = test::framesOf(test::scenarioOf(fmt::format(R"({{"ticks": 3, "k": 3,
                "world": {{"obstacles": [{{"rect": [510, 100, 511, 900]}}]}},
                "targets": [{{"position": [520, 500], "speed": 0}}, {{"position": [450, 500], "speed": 0}}],
                "followers": [{{"position": [500, 500], "speed": 0, "navigation": "{}"}}, {{"position": [530, 500], "speed": 0}}]}})",
                                                                            navigation)));
            return test::bodyOf(frames.back(), "F0").following;
        };
        QCOMPARE(choice("straight"), 0U);
        QCOMPARE(choice("shortest"), 1U);
    }

    void anAgentArrivesWhereverThereIsAWayAndEntersNothing() {
        QVERIFY(rc::check([](std::uint64_t seed, bool limited, bool wraps) {
            Random random(seed, Purpose::Model, Kind::Target, 0, 0);
            const World world({{0, 0}, {100, 100}}, wraps ? Edges::Wrap : Edges::Wall,
                              test::randomObstacles(random, 14, true));
            const Vec2 from = test::randomOpenPoint(world, random);
            const Vec2 to = test::randomOpenPoint(world, random);
            const Way way = world.way(from, to);
            const int ticks = static_cast<int>(std::ceil(way.length / 3 + 1e-3)) + 1;
            Json document = {
                {"ticks", limited ? 5 * ticks + 100 : ticks},
                {"world", {{"width", 100}, {"height", 100}, {"edges", wraps ? "wrap" : "wall"}}},
                {"targets",
                 {{{"navigation", "shortest"},
                   {"motion", {{"type", "waypoints"}, {"points", {pointJson(from), pointJson(to)}}}}}}}};
            std::ranges::transform(world.obstacles(), std::back_inserter(document["world"]["obstacles"]),
                                   obstacleJson);
            if (limited) {
                document["targets"][0]["max_acceleration"] = 0.3;
            }
            Body last;
            for (Run run(test::scenarioOf(document.dump())); !run.done();) {
                const Frame& frame = run.step();
                const Body& body = frame.bodies[0];
                if (frame.tick > 0) {
                    RC_ASSERT(!world.inObstacle(body.position));
                    RC_ASSERT(world.wayLength(last.position, body.position) < 3.3);
                    RC_ASSERT((!limited || body.detour != 0 ||
                               length(body.velocity) < length(last.velocity) + 0.3001));
                }
                last = body;
            }
            RC_ASSERT((world.distance(last.position, to) < 1e-4) == way.arrives);
        }));
    }

    void waypointsKeepToTheirPathUnderLimitedAcceleration() {
        const auto frames =
            test::framesOf(test::scenarioOf(R"({"ticks": 200, "targets": [{"max_acceleration": 0.2,
            "motion": {"type": "waypoints", "points": [[100, 100], [200, 100], [200, 150], [120, 150]]}}]})"));
        for (std::size_t tick = 1; tick < frames.size(); ++tick) {
            const Body& body = frames[tick].bodies[0];
            QVERIFY(Box({{99, 99}, {201, 151}}).contains(body.position));
            QVERIFY(length(body.velocity - frames[tick - 1].bodies[0].velocity) < 0.2001);
        }
        VERIFY_NEAR(length(frames.back().bodies[0].position - Vec2{120, 150}), 0, 1e-9);
    }

    void theOfficeRepeatsOnAnyThreadsAndItsRecordedWorldIsWhole() {
        const Scenario office =
            Scenario::open("office", test::catalogue(),
                           {.assignments = {{"ticks", "20"}, {"warmup", "0"}, {"followers.0.count", "600"}}});
        QCOMPARE(test::resultOf(office, 2)["fingerprint"].dump(),
                 test::resultOf(office, 1)["fingerprint"].dump());
        const World recorded =
            codec::unpackInfo(codec::newestFormat, codec::packInfo({office.world()})).world;
        QVERIFY(std::ranges::equal(recorded.obstacles(), office.world().obstacles(), {}, &Obstacle::rings,
                                   &Obstacle::rings));
        QVERIFY(recorded.hasPolygons());
    }
};

ANTENNA_TEST(NavigationTest)
#include "navigation_test.moc"
