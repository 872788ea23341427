#include "core/scenario/scenario.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;

class ResolvingTest : public QObject {
    Q_OBJECT

private slots:
    void defaultsAreFilledIn() {
        const Json resolved = test::scenarioOf(R"({"k": 3, "targets": [{}], "followers": [{}]})").resolved();
        QCOMPARE(
            resolved["targets"][0].dump(),
            std::string(
                R"({"count":1,"speed":3,"sense_radius":100,"sense_angle":360,"comm_radius":150,"max_turn":180,)"
                R"("radius":0,"drive":"holonomic","max_yaw_rate":180,)"
                R"("navigation":"shortest","failure_rate":0,"sensor":{"noise":0,"velocity_noise":0,"miss":0},)"
                R"("motion":{"type":"random_walk","turn":45},"strategy":{"type":"blacklist","memory":10,"lease":0},"k":3})"));
        QCOMPARE(
            resolved["followers"][0]["strategy"].dump(),
            std::string(
                R"({"type":"blacklist","memory":10,"blacklist_ticks":30,"following_interval":5,"tell_interval":1,)"
                R"("avoid_radius":50,"standoff":0,"idle":"wander","share":"targets"})"));
        QCOMPARE(resolved["network"].dump(), std::string(R"({"latency":1,"jitter":0,"loss":0})"));
    }

    void commentsMarksAndLineEndsChangeNothing() {
        const Scenario untidy = test::scenarioOf("\xEF\xBB\xBF// a \"title\"\r\n{\"name\": \"a // b, ]\", /* "
                                                 "k */ \"k\": 3.0,\r\n\"world\": {\"edges\": \"Wrap\",},}");
        const Scenario clean =
            test::scenarioOf("{\"name\": \"a // b, ]\", \"k\": 3, \"world\": {\"edges\": \"wrap\"}}");
        QCOMPARE(untidy.resolved().dump(), clean.resolved().dump());
        QVERIFY(untidy.hasComments() && !clean.hasComments());
    }

    void everyBuiltInScenarioResolvesToItself() {
        for (const BuiltInScenario& builtIn : test::catalogue().scenarios()) {
            const Scenario scenario = Scenario::open(builtIn.name, test::catalogue());
            const nlohmann::json again = test::scenarioOf(prettyJson(scenario.resolved())).resolved();
            QVERIFY2(again == nlohmann::json(scenario.resolved()) && scenario.warnings().empty(),
                     builtIn.name.c_str());
        }
    }

    void theLargestSeedIsKeptWhole() {
        QCOMPARE(test::scenarioOf(R"({"seed": 18446744073709551615})").settings().seed,
                 18446744073709551615U);
    }

    void assignmentsReachDefaultsAndBareTypes() {
        const Json resolved = test::scenarioOf(R"({"targets": [{"motion": "levy"}], "followers": [{}, {}]})",
                                               {.assignments = {{"targets.0.motion.shape", "2"},
                                                                {"followers.*.strategy.idle", "stay"},
                                                                {"world.origin", "[-5, 0]"}}})
                                  .resolved();
        QCOMPARE(resolved["targets"][0]["motion"].dump(),
                 std::string(R"({"type":"levy","scale":1,"shape":2})"));
        QVERIFY(resolved["followers"][1]["strategy"]["idle"] == "stay" &&
                resolved["world"]["origin"][0] == -5);
    }

    void anotherStrategyKeepsTheParametersThatItShares() {
        const Json resolved = test::scenarioOf(R"({"followers": [{"strategy": {"standoff": 4, "memory": 2}}],
            "events": [{"tick": 1, "add": {"followers": [{}]}}]})",
                                               {"greedy"})
                                  .resolved();
        QCOMPARE(resolved["followers"][0]["strategy"].dump(),
                 std::string(R"({"type":"greedy","standoff":4,"idle":"wander"})"));
        QVERIFY(resolved["events"][0]["add"]["followers"][0]["strategy"]["type"] == "greedy");
    }

    void aGroupsNameReplacesTheLetter() {
        const Frame frame = test::framesOf(test::scenarioOf(
            R"({"ticks": 1, "followers": [{"name": "drone", "count": 2}, {"name": "boss"}, {}], "targets": [{}]})"))
            [0];
        std::string names;
        for (const Body* body : frame.bodies.inIdOrder()) {
            names += frame.info->names.of(body->id) + " ";
        }
        QCOMPARE(names, std::string("T0 drone0 drone1 boss F0 "));
    }

    void theSchemaComesFromTheTables() {
        const Json schema = scenarioSchema(test::catalogue());
        const Json& radius = schema["definitions"]["followers"]["items"]["properties"]["sense_radius"];
        QVERIFY(radius["default"] == 100 && radius["minimum"] == 0);
        QVERIFY(schema["definitions"]["follower_strategy"]["anyOf"][0]["enum"] ==
                Json(test::catalogue().namesIn(families::followerStrategy)));
        QVERIFY(schema["additionalProperties"] == false && schema["properties"].contains("events"));
    }
};

ANTENNA_TEST(ResolvingTest)
#include "resolving_test.moc"
