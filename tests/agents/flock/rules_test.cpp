#include "tests/agents/swarm/figures.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;

/// Each rule against figures worked out by hand.
class RulesTest : public QObject {
    Q_OBJECT

    static std::vector<Frame> fly(const std::string& keys, int ticks = 2) {
        return framesOf(scenarioOf("{\"ticks\": " + std::to_string(ticks) + ", " + keys + "}"));
    }

    static double headingOf(const Frame& frame, std::string_view name) {
        return angleOf(bodyOf(frame, name).heading);
    }

    static bool isAt(const Frame& frame, std::string_view name, Vec2 place) {
        return length(bodyOf(frame, name).position - place) < 1e-9;
    }

private slots:
    void twoFishMoveAsWorkedOut() {
        const auto frames = fly(R"("flocks": [
            {"position": [100, 100], "heading": 0, "motion": {"type": "fish", "start_speed": 1}},
            {"position": [140, 100], "heading": 90, "motion": {"type": "fish", "start_speed": 1}}])");
        QVERIFY(isAt(frames[1], "B0", {100.84, 100.02}));
        QVERIFY(isAt(frames[1], "B1", {140.18, 101}));
        QCOMPARE(entryOf(frames[0], "B0", "separation").value, std::string("(-0.2, 0)"));
        QCOMPARE(frames[0].accountOf(0)->shapes.size(), 3U);
    }

    void aFishSwimsToTheNearestFoodAndLeavesIt() {
        const auto frames =
            fly(R"("flocks": [{"position": [100, 100], "motion": {"type": "fish", "start_speed": 0}}],
            "food": [{"position": [100, 300]}, {"position": [200, 100]}])",
                300);
        QVERIFY(isAt(frames[1], "B0", {100.4, 100}));
        QCOMPARE(readingOf(frames.back(), "food_lying"), readingOf(frames[0], "food_lying"));
    }

    void aRippleFrightensFor180Ticks() {
        const auto frames =
            fly(R"("events": [{"tick": 2, "ripple": [470, 500]}], "flocks": [{"position": [500, 500],
            "motion": {"type": "fish", "start_speed": 0, "speed": 0.3}}])",
                185);
        QVERIFY(isAt(frames[3], "B0", {500.2, 500}));
        QVERIFY(isAt(frames[4], "B0", {500.5, 500}));
        for (const Frame& frame : frames) {
            const bool lasts = frame.tick >= 2 && frame.tick < 182;
            QCOMPARE(entryOf(frame, "B0", "ripple").lit, lasts);
            QCOMPARE(frame.scenery.shapes.empty(), !lasts);
        }
    }

    void aFishTurnsStraightInwardAtAWall() {
        const auto frames = fly(R"("flocks": [{"position": [999.9, 500], "heading": 30, "motion": "fish"}])");
        QVERIFY(isAt(frames[1], "B0", {999.65, 500}));
    }

    void nearestTurnsTheShortWayRound_data() {
        QTest::addColumn<QString>("options");
        QTest::addColumn<double>("heading");
        QTest::newRow("toward") << "" << -5.5;
        QTest::newRow("past its mate") << R"(, "turn": 30)" << 20.0;
        QTest::newRow("flee") << R"(, "flee": true)" << -14.5;
        QTest::newRow("centre of two") << R"(, "neighbours": 2)" << -14.5;
        QTest::newRow("more than there are") << R"(, "neighbours": 50)" << -14.5;
    }

    void nearestTurnsTheShortWayRound() {
        QFETCH(QString, options);
        QFETCH(double, heading);
        const auto frames = fly(R"("flocks": [{"position": [100, 100], "heading": 350,
            "motion": {"type": "nearest", "speed": 2)" +
                                options.toStdString() + R"(}},
            {"position": [149.24, 108.68]}, {"position": [100, 10]}])");
        QVERIFY(isAt(frames[1], "B0", Vec2{100, 100} + direction(heading) * 2));
    }

    void aLoneBirdGoesStraight() {
        const Scenario scenario =
            scenarioOf(R"({"ticks": 11, "flocks": [{"position": [100, 100], "heading": 0, "speed": 2}]})");
        QVERIFY(isAt(framesOf(scenario).back(), "B0", {120, 100}));
        QVERIFY(resultOf(scenario)["metrics"].at("neighbour_distance").is_null());
    }

    void allChaseItWhileItFlees() {
        for (const bool reverse : {false, true}) {
            const QString flocks = R"("flocks": [{"position": [500, 900], %1}, {"position": [500, 500], %1},
                                                 {"position": [500, 490], %1}])";
            const QString rule = R"("heading": 0, "motion": {"type": "nearest", "it": true, "flee": %1})";
            const auto frames = fly(flocks.arg(rule.arg(reverse ? "true" : "false")).toStdString());
            for (const char* bird : {"B0", "B1", "B2"}) {
                VERIFY_NEAR(headingOf(frames[1], bird), reverse ? -4.5 : 4.5, 1e-9);
            }
        }
    }

    void nearestBirdsHaveTraitsOfTheirOwn() {
        const auto frames =
            fly(R"("flocks": [{"count": 2, "motion": {"type": "nearest", "colour": "random"}}])", 20);
        const auto speedOf = [&](std::size_t tick, const char* bird) {
            return length(bodyOf(frames[tick], bird).velocity);
        };
        VERIFY_NEAR(speedOf(19, "B0"), speedOf(0, "B0"), 1e-12);
        QVERIFY(std::abs(speedOf(0, "B0") - speedOf(0, "B1")) > 1e-3);
        QVERIFY(appearanceOf(frames[0], 0).size != appearanceOf(frames[0], 1).size);
        QVERIFY(appearanceOf(frames[0], 0).colour != appearanceOf(frames[0], 1).colour);
    }

    void vicsekTakesTheMeanDirectionWithItsOwn() {
        const auto frames = fly(R"("flocks": [
            {"position": [5, 5], "heading": 0, "motion": {"type": "vicsek", "noise": 0}},
            {"position": [6, 5], "heading": 90, "motion": {"type": "vicsek", "noise": 0}},
            {"position": [3.9, 5], "heading": 180, "motion": {"type": "vicsek", "noise": 0}}])");
        QVERIFY(isAt(frames[1], "B0", Vec2{5, 5} + direction(45) * 0.03));
        QVERIFY(isAt(frames[1], "B2", {3.87, 5}));
        VERIFY_NEAR(readingOf(frames[0], "polarisation"), 1.0 / 3, 1e-12);
        VERIFY_NEAR(readingOf(frames[0], "neighbour_distance"), 3.1 / 3, 1e-12);
    }

    void vicseksOrderFallsWithNoise() {
        for (const auto& [noise, order] :
             {std::pair{"57.3", 0.95}, {"114.6", 0.82}, {"171.9", 0.61}, {"229.2", 0.35}}) {
            const Scenario scenario =
                builtIn("vicsek", {"ticks=600", "warmup=200", std::string("flocks.0.motion.noise=") + noise});
            VERIFY_NEAR(meanOf(scenario, "polarisation", 3), order, 0.07);
        }
        const Scenario blind = builtIn("vicsek", {"ticks=600", "warmup=200", "flocks.0.motion.radius=0"});
        QVERIFY(meanOf(blind, "polarisation", 3) < 0.15);
    }

    void fishSchoolOnlyIfTheyAlign() {
        const auto order = [](const std::string& radius) {
            return meanOf(
                builtIn("fish", {"ticks=2000", "events=[]", "flocks.0.motion.alignment.radius=" + radius}),
                "polarisation", 3);
        };
        QVERIFY(order("160") > 0.75);
        QVERIFY(order("0") < 0.45);
    }

    void birdsOnOneSpotAreNeighbours() {
        for (const std::string rule : {"nearest", "fish", "boids", "vicsek"}) {
            const auto frames = fly(
                R"("flocks": [{"count": 2, "position": [9, 9], "motion": )" + Json(rule).dump() + "}]", 5);
            QCOMPARE(readingOf(frames[0], "neighbour_distance"), 0.0);
            QVERIFY(std::isfinite(length(bodyOf(frames[4], "B1").position)));
        }
    }

    void aSetEventChangesARuleAndItsOverlay() {
        const auto frames =
            fly(R"("flocks": [{"position": [9, 9], "heading": 0, "motion": "boids"}], "events":
            [{"tick": 1, "set": {"flocks.0.motion.speed": 4, "flocks.0.motion.vision": 7}}])",
                3);
        QVERIFY(isAt(frames[2], "B0", {14, 9}));
        QCOMPARE(frames[0].info->groups[0].look.radii[0].length, 15.0);
        QCOMPARE(frames[2].info->groups[0].look.radii[0].length, 7.0);
    }

    void targetsFlockAtTheirOwnSpeedWhateverTheFollowers() {
        for (const std::string rule : {"nearest", "fish", "boids", "vicsek"}) {
            const auto shadowed = [&](const std::string& followers) {
                return fly(R"("world": {"width": 60, "height": 60, "edges": "wrap"}, "followers": [{"count": )" +
                               followers + R"(}], "targets": [{"count": 20, "speed": 0.2, "motion": )" +
                               Json(rule).dump() + "}]",
                           20)
                    .back();
            };
            const Frame alone = shadowed("0");
            const Frame followed = shadowed("5");
            for (const Body& target : alone.bodies) {
                QVERIFY(followed.bodies.find(target.id)->position == target.position);
            }
            VERIFY_NEAR(length(bodyOf(alone, "T0").velocity), 0.2, 1e-9);
        }
    }

    void aZeroWeightIsRefused() {
        VERIFY_CONTAINS(refusalOf(R"({"flocks": [{"motion": {"type": "fish", "cohesion": {"weight": 0}}}]})"),
                        "flocks.0.motion.cohesion.weight: must be");
    }
};

ANTENNA_TEST(RulesTest)
#include "rules_test.moc"
