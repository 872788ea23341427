#include "agents/allocation/relay/forecast.hpp"
#include "agents/allocation/relay/naming.hpp"
#include "core/space/noise.hpp"
#include "tests/agents/strategies/scenes.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;
using namespace std::string_literals;

namespace {

/// Targets that outrun their followers, with every length multiplied by `scale`.
Json chaseScene(const char* strategy, double scale = 1) {
    return {{"ticks", 700},
            {"warmup", 200},
            {"world", {{"width", 700 * scale}, {"height", 700 * scale}}},
            {"targets",
             {{{"count", 4},
               {"speed", 3 * scale},
               {"strategy", "silent"},
               {"motion", {{"type", "random_walk"}, {"turn", 10}}}}}},
            {"followers",
             {{{"count", 12},
               {"speed", 2 * scale},
               {"sense_radius", 100 * scale},
               {"comm_radius", 250 * scale},
               {"strategy", strategy}}}}};
}

} // namespace

class RelayTest : public QObject {
    Q_OBJECT

private slots:
    void learnsHowMuchATargetTwists() {
        Random random(1, Purpose::Model, Kind::Target, 0, 0);
        relay::Track track;
        Vec2 velocity{3, 0};
        for (Tick tick = 0; tick < 600; ++tick) {
            velocity = rotated(velocity, random.uniform(-30, 30));
            track.see({0, Kind::Target, {500, 500}, velocity, 2}, tick, {}, World());
        }
        const double variance = toRadians(30) * toRadians(30) / 3;
        QVERIFY(std::abs(track.twist / variance - 1) < 0.2);
    }

    void filtersOutItsSensorsNoise() {
        const World torus({{0, 0}, {1000, 1000}}, Edges::Wrap);
        Random random(1, Purpose::Model, Kind::Target, 0, 0);
        const SensorFigures sensor{.noise = 5, .velocityNoise = 1, .miss = 0.2};
        relay::Track track;
        Vec2 place;
        Vec2 velocity{3, 0};
        double squaredError = 0;
        for (Tick tick = 0; tick < 2000; ++tick) {
            velocity = rotated(velocity, random.uniform(-10, 10));
            place = torus.inside(place + velocity);
            const Observation seen{0, Kind::Target, torus.inside(place + normalPair(random) * 5),
                                   velocity + normalPair(random), 2};
            if (!random.chance(sensor.miss)) {
                track.see(seen, tick, sensor, torus);
            }
            squaredError += torus.squaredDistance(track.positionAt(tick, torus), place) / 2000;
        }
        // A single report is off by 7.1.
        QVERIFY(std::sqrt(squaredError) < 3.5);
        // A single report's heading is off by ten times the true twist, in variance.
        const double twist = toRadians(10) * toRadians(10) / 3;
        QVERIFY(track.twist > twist / 2 && track.twist < 2 * twist);
    }

    void holdsUpInTheField_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<double>("least");
        QTest::newRow("noisy") << "noisy" << 0.8;
        QTest::newRow("thrifty") << "thrifty" << 0.8;
        QTest::newRow("crowded") << "crowded" << 0.8;
        QTest::newRow("patchy") << "patchy" << 0.8;
        QTest::newRow("rough") << "rough" << 0.75;
        QTest::newRow("streets") << "streets" << 0.5;
    }

    void holdsUpInTheField() {
        QFETCH(const QString, name);
        QFETCH(const double, least);
        const Json result =
            resultOf(Scenario::open(name.toStdString(), catalogue(), {"relay", {{"ticks", "1000"}}}));
        QVERIFY2(result["metrics"]["k_coverage"].get<double>() > least, result["metrics"].dump().c_str());
        // It asks for no more than it has.
        const Json& news = result["messages"]["news"];
        QVERIFY(news["over_budget"] == 0 &&
                news["expired"].get<double>() < 0.01 * news["sent"].get<double>());
    }

    void isSilentWhileItsTeamMatesPredictItRightly() {
        Json scene = sceneOf({{500, 500}}, {{500, 490}, {500, 510}},
                             {{"type", "relay"}, {"explore", 0}, {"talk", 10}}, 2, 400);
        scene["events"] = {
            {{"tick", 350}, {"add", {{"targets", {{{"position", {500, 430}}, {"motion", "still"}}}}}}}};
        const auto frames = framesOfScene(scene);
        const auto sentOn = [&](std::size_t first, std::size_t count) {
            std::size_t sent = 0;
            for (const Frame& frame : std::span(frames).subspan(first, count)) {
                sent += frame.traffic.sent.size();
            }
            return sent;
        };
        QVERIFY(sentOn(250, 100) < 50);
        QCOMPARE(sentOn(350, 1), 2U);
    }

    void fewerNeighboursMeanNoMoreTalk() {
        Json scene = chaseScene("relay");
        const double usual = metricOf(scene, "bytes_per_tick");
        scene["followers"][0]["strategy"] = {{"type", "relay"}, {"neighbours", 2}};
        QVERIFY(metricOf(scene, "bytes_per_tick") <= 1.02 * usual);
    }

    void forecastsFollowTheMap() {
        // It runs east along a corridor whose only exit is north, at the far end.
        const World corridor({{0, 0}, {400, 400}}, Edges::Wall, {Obstacle::rect({{0, 40}, {360, 200}})});
        relay::Plan own;
        own.radius = 100;
        own.onMap = true;
        relay::Track track;
        track.see({0, Kind::Target, {100, 35}, {3, 0}, 2}, 0, {}, corridor);
        relay::chartPaths({&track, 1}, own, corridor);
        const relay::Cloud cloud = relay::forecast(track, 130, {}, corridor);
        for (std::size_t path = 0; path < relay::paths; ++path) {
            QVERIFY(!corridor.inObstacle(cloud.at(path) + Vec2{0.01, -0.01}));
        }
        QVERIFY(cloud.centre.x > 300 && cloud.centre.y > 100);
    }

    void forecastsBounceWrapAndWiden() {
        relay::Track track;
        track.see({0, Kind::Target, {900, 500}, {3, 0}, 2}, 0, {}, World());
        track.twist = 0;
        QVERIFY(length(relay::forecast(track, 100, {900, 500}, World()).centre - Vec2{-100, 0}) < 1);
        const World torus({{0, 0}, {1000, 1000}}, Edges::Wrap);
        QVERIFY(length(relay::forecast(track, 100, {100, 500}, torus).centre - Vec2{100, 0}) < 1);
        QVERIFY(length(relay::forecast(track, 100, {500, 500}, torus).centre - Vec2{-300, 0}) < 1);
        const double straight = relay::forecast(track, 20, {}, World()).spread;
        track.twist = 0.1F;
        QVERIFY(relay::forecast(track, 20, {}, World()).spread > 4 * straight);
    }

    void matchingSwapsFollowersToCompleteTeams() {
        relay::Matching matching;
        const auto add = [&](AgentId target, int k, const std::vector<std::size_t>& watchers) {
            matching.addTarget(target, k);
            for (const std::size_t watcher : watchers) {
                matching.addWatcher(watcher);
            }
        };
        add(10, 3, {0, 5});
        add(11, 2, {0, 1, 2, 3, 4});
        add(12, 2, {0, 1});
        matching.solve(6);
        std::vector<AgentId> targets(6);
        for (std::size_t follower = 0; follower < targets.size(); ++follower) {
            targets[follower] = matching.targetOf(follower);
        }
        QCOMPARE(targets, (std::vector<AgentId>{12, 12, 11, 11, nobody, 10}));
    }

    void coversTargetsThatOutrunIt() {
        const Json result = resultOf(scenarioOf(chaseScene("relay").dump()));
        QVERIFY(result["metrics"]["k_coverage"].get<double>() > 0.85);
        QVERIFY(result["metrics"]["over_coverage"].get<double>() < 0.05);
        QCOMPARE(result["messages"].size(), 1U);
        QVERIFY(result["metrics"]["bytes_per_tick"].get<double>() <= 101);
        QVERIFY(metricOf(chaseScene("central"), "k_coverage") > 0.85);
        QVERIFY(metricOf(chaseScene("linpro"), "k_coverage") < 0.75);
    }

    // A power of two scales without rounding, so any length built into the planner would show.
    void hasNoScaleOfItsOwn() {
        const double coverage = metricOf(chaseScene("relay"), "k_coverage");
        QCOMPARE(metricOf(chaseScene("relay", 1.0 / 1024), "k_coverage"), coverage);
        QCOMPARE(metricOf(chaseScene("relay", 4096), "k_coverage"), coverage);
    }

    void goesToWhereATargetWillBe() {
        Json scene = sceneOf({{100, 500}}, {{100, 500}, {450, 680}}, "relay", 1, 260);
        scene["targets"][0].update({{"heading", 0}, {"motion", {{"type", "random_walk"}, {"turn", 0}}}});
        scene["followers"][0]["speed"] = 0.5;
        scene["followers"][0]["comm_radius"] = 1000;
        const auto frames = framesOfScene(scene);
        QCOMPARE(causeOf(frames[0], "F1", 0), "unknown"s);
        QCOMPARE(causeOf(frames[30], "F1", 0), "on_its_way"s);
        QCOMPARE(causeOf(frames[150], "F1", 0), "following"s);
        const std::vector<Shape>& shapes = frames[30].accountOf(2)->shapes;
        QCOMPARE(std::ranges::count(shapes, Shape::Type::Cross, &Shape::type), 1);
        QVERIFY(std::ranges::count(shapes, Shape::Type::Path, &Shape::type) >= 2);
    }

    void largeTeamsAreNotOverfilled() {
        Json scene = sceneOf({{100, 100}}, {}, "relay", 20, 120);
        scene.update({{"warmup", 100}, {"world", {{"width", 200}, {"height", 200}}}});
        scene["followers"] = {{{"count", 30}, {"comm_radius", 300}, {"strategy", "relay"}}};
        QVERIFY(metricOf(scene, "exact_k") > 0.9);
    }

    void aSpareTakesOverFromAFollowerThatFails() {
        Json scene = sceneOf({{500, 500}}, {{490, 500}, {510, 500}, {500, 510}}, "relay", 2, 400);
        scene["world"] = {{"origin", {300, 300}}, {"width", 400}, {"height", 400}};
        scene["events"] = {
            {{"tick", 100}, {"remove", "F0"}},
            {{"tick", 100}, {"add", {{"followers", {{{"strategy", "relay"}, {"comm_radius", 400}}}}}}}};
        scene["warmup"] = 250;
        QCOMPARE(metricOf(scene, "exact_k"), 1.0);
    }
};

ANTENNA_TEST(RelayTest)
#include "relay_test.moc"
