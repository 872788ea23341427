#include "tests/agents/swarm/figures.hpp"
#include "tests/support/suite.hpp"

#include <set>

using namespace antenna;
using namespace antenna::test;
using namespace std::string_literals;

class ColonyTest : public QObject {
    Q_OBJECT

    /// The states that an ant passes through, without repeats.
    static std::string statesOf(const std::vector<Frame>& frames, std::string_view ant) {
        std::string states;
        std::string last;
        for (const Frame& frame : frames) {
            if (isPresent(frame, ant) && entryOf(frame, ant, "state").value != last) {
                last = entryOf(frame, ant, "state").value;
                states += (states.empty() ? "" : ", ") + last;
            }
        }
        return states;
    }

private slots:
    void aQueenBreedsWhileHerFoodExceedsTheCost() {
        const Scenario scenario = scenarioOf(R"({"ticks": 8, "colonies": [{"position": [300, 300]}]})");
        const auto frames = framesOf(scenario);
        for (const Frame& frame : frames) {
            QCOMPARE(std::ssize(frame.bodies), 1 + 2 * std::min(frame.tick, 4));
            QVERIFY(bodyOf(frame, "Q0").position == Vec2(300, 300));
        }
        QVERIFY(bodyOf(frames[1], "W0").position == Vec2(300, 300));
        VERIFY_NEAR(length(bodyOf(frames[2], "W0").velocity), 1.5, 1e-12);
        VERIFY_NEAR(length(bodyOf(frames[2], "D0").velocity), 2, 1e-12);
        QCOMPARE(readingOf(frames.back(), "population_Q0"), 9.0);
        QCOMPARE(resultOf(scenario)["food"]["stored"].get<double>(), 10.0);
    }

    void aWorkerFetchesAWholePiece() {
        const Scenario scenario = scenarioOf(R"({"ticks": 60, "food": [{"position": [330, 300], "amount": 7}],
            "colonies": [{"position": [300, 300], "queen_food": 11}]})");
        QCOMPARE(statesOf(framesOf(scenario), "W0"), "reach, take, transfer, hand over, search"s);
        QCOMPARE(resultOf(scenario)["colonies"][0]["gathered"].get<double>(), 7.0);
        QCOMPARE(resultOf(scenario)["food"]["stored"].get<double>(), 8.0);
    }

    void anObstacleHidesFood() {
        const auto frames =
            framesOf(scenarioOf(R"({"ticks": 4, "world": {"obstacles": [{"rect": [310, 0, 315, 900]}]},
            "food": [{"position": [330, 300]}], "colonies": [{"position": [300, 300], "queen_food": 11}]})"));
        QCOMPARE(statesOf(frames, "W0"), "search"s);
    }

    void theLowerIdGetsAPiece() {
        const auto frames = framesOf(scenarioOf(R"({"ticks": 3, "food": [{"position": [300, 300]}],
            "colonies": [{"count": 2, "position": [300, 300], "queen_food": 11}]})"));
        QCOMPARE(statesOf(frames, "W0"), "take, hand over"s);
        QCOMPARE(statesOf(frames, "W1"), "take, search"s);
    }

    void withoutAQueenAWorkerLosesItsLoadAndWanders() {
        const Scenario scenario = scenarioOf(R"({"ticks": 60, "events": [{"tick": 25, "remove": "Q0"}],
            "food": [{"count": 2, "position": [330, 300], "amount": 7}],
            "colonies": [{"position": [300, 300], "queen_food": 11}]})");
        QCOMPARE(statesOf(framesOf(scenario), "W0"), "reach, take, transfer, wander"s);
        const Json result = resultOf(scenario);
        QCOMPARE(result["food"]["lost"].get<double>(), 8.0);
        QCOMPARE(result["colonies"][0]["queen_died"].get<int>(), 25);
    }

    void aDroneChasesAndKillsAQueen() {
        const Scenario scenario = scenarioOf(R"({"ticks": 30, "colonies": [
            {"position": [300, 300], "queen_food": 11, "attack": 5},
            {"position": [320, 300], "queen_food": 0, "queen_health": 10}]})");
        const auto frames = framesOf(scenario);
        QCOMPARE(statesOf(frames, "D0"), "chase, attack, search"s);
        QVERIFY(!appearanceOf(frames[9], 1).hit && appearanceOf(frames[10], 1).hit);
        // A health of exactly 0 is not yet death, so it takes three hits.
        QCOMPARE(resultOf(scenario)["colonies"][1]["queen_died"].get<int>(), 12);
        QVERIFY(isPresent(frames[12], "Q1") && !isPresent(frames[13], "Q1"));
    }

    void twoDronesCanKillEachOther() {
        const Scenario scenario = scenarioOf(R"({"ticks": 20, "colonies": [
            {"position": [300, 300], "queen_food": 11, "attack": 200, "worker_speed": 0},
            {"position": [340, 300], "queen_food": 11, "attack": 200, "worker_speed": 0}]})");
        const Json result = resultOf(scenario);
        for (const Json& colony : result["colonies"]) {
            QCOMPARE(colony["drones"].get<int>(), 0);
            QCOMPARE(colony["kills"].get<int>(), 1);
        }
    }

    void fiveDueToDieTogetherAllDo() {
        std::string queens;
        for (const char* x : {"100", "200", "300", "400", "500"}) {
            queens += R"({"position": [)"s + x + R"(, 300], "queen_food": 11, "attack": 5, "sight": 9},
                         {"position": [)" +
                      x + R"(, 301], "queen_food": 0, "queen_health": 1},)";
        }
        queens.pop_back();
        const auto frames = framesOf(scenarioOf(R"({"ticks": 4, "colonies": [)" + queens + "]}"));
        QCOMPARE(frames[1].bodies.size(), 20U);
        QCOMPARE(frames[2].bodies.size(), 15U);
        for (const Body& ant : frames[3].bodies) {
            VERIFY_NEAR(length(ant.velocity), frames[3].groupOf(ant).abilities.speed, 1e-12);
        }
    }

    void workersNeverFightAndDronesNeverCarry() {
        Run run(builtIn("colonies", {"ticks=500"}));
        int hits = 0;
        int loads = 0;
        while (!run.done()) {
            const Frame& frame = run.step({.scenery = true});
            std::set<Colour> colours;
            for (const Appearance& seen : frame.scenery.appearances) {
                const Body& ant = *frame.bodies.find(seen.agent);
                const auto isEnemyDrone = [&](const Body& other) {
                    return frame.info->nameOf(other.kind) == "drone" &&
                           frame.info->world.distance(ant.position, other.position) <= 2 + 1e-9 &&
                           appearanceOf(frame, other.id).colour != seen.colour;
                };
                QVERIFY(!seen.hit || std::ranges::any_of(frame.bodies, isEnemyDrone));
                QVERIFY(!seen.laden || frame.info->nameOf(ant.kind) == "worker");
                hits += seen.hit ? 1 : 0;
                loads += seen.laden ? 1 : 0;
                if (seen.colour) {
                    colours.insert(*seen.colour);
                }
            }
            QCOMPARE(colours.size(), 4U);
        }
        QVERIFY(hits > 100 && loads > 100);
    }

    void coloniesFightToAFinishUnlessHitsAreHarmless() {
        for (int seed = 1; seed <= 3; ++seed) {
            QCOMPARE(metricsOf(builtIn("colonies", {"ticks=10000"}), seed)["colonies_left"].get<int>(), 1);
        }
        const Json peace = metricsOf(builtIn("colonies", {"ticks=3000", "colonies.0.attack=0"}), 1);
        QCOMPARE(peace["queens_left"].get<int>(), 4);
        QCOMPARE(peace["kills"].get<int>(), 0);
    }
};

ANTENNA_TEST(ColonyTest)
#include "colony_test.moc"
