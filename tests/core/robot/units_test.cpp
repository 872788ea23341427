#include "core/run/run.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

using namespace antenna;

class UnitsTest : public QObject {
    Q_OBJECT

    const std::string inUnits_ = R"({"ticks": "0.5 min", "warmup": "2 s",
        "world": {"width": "0.02 km", "height": "1500 cm", "obstacles": [{"circle": ["10 m", 7, "900 mm"]}]},
        "network": {"latency": "190 ms", "budget": "4 kbit/s", "mtu": "116 B", "channel": "802.15.4"},
        "targets": [{"count": 2, "speed": "3.6 km/h", "motion": {"type": "random_waypoint", "pause": "1 s"}}],
        "followers": [{"count": 5, "speed": "0.7 m/s", "max_acceleration": "3 m/s^2", "radius": "20 cm",
            "drive": "differential", "max_yaw_rate": "110 deg/s", "sense_radius": "3 m", "sense_angle": "120 deg",
            "region": [0, 0, "5 m", "5 m"], "failure_rate": "0.01 /s", "strategy": {"type": "relay", "talk": "300 B/s"},
            "battery": {"capacity": "0.05 Wh", "idle": "6 W", "move": "14 J/m", "send": "0.001 J/B"}}],
        "events": [{"tick": "10 s", "set": {"followers.*.speed": "0.3 m/s"}},
                   {"tick": "4 s", "obstacle": {"rect": ["15 m", 0, "16 m", 3]}}]})";

    static std::string byHand(const auto&... numbers) {
        return fmt::format(fmt::runtime(R"({{"tick_seconds": {}, "ticks": {}, "warmup": {},
        "world": {{"width": 20, "height": 15, "obstacles": [{{"circle": [10, 7, 0.9]}}]}},
        "network": {{"latency": {}, "budget": {}, "mtu": 116, "channel": {{"type": "802.15.4"}}}},
        "targets": [{{"count": 2, "speed": {}, "motion": {{"type": "random_waypoint", "pause": {}}}}}],
        "followers": [{{"count": 5, "speed": {}, "max_acceleration": {}, "radius": 0.2,
            "drive": "differential", "max_yaw_rate": {}, "sense_radius": 3, "sense_angle": 120,
            "region": [0, 0, 5, 5], "failure_rate": {}, "strategy": {{"type": "relay", "talk": {}}},
            "battery": {{"capacity": 180, "idle": {}, "move": 14, "send": 0.001}}}}],
        "events": [{{"tick": {}, "set": {{"followers.0.speed": {}}}}},
                   {{"tick": {}, "obstacle": {{"rect": [15, 0, 16, 3]}}}}]}})"),
                           numbers...);
    }

    static Json runOf(const Scenario& scenario) {
        Json result = test::resultOf(scenario);
        result.erase("seconds");
        return result;
    }

private slots:
    void aScenarioInUnitsIsTheOneConvertedByHand() {
        QVERIFY(runOf(test::scenarioOf(inUnits_)) ==
                runOf(test::scenarioOf(
                    byHand(0.1, 300, 20, 2, 50, 0.1, 10, 0.07, 0.03, 11, 0.001, 30, 0.6, 100, 0.03, 40))));
        const Overrides shorter{.assignments = {Assignment::parse("tick_seconds=50 ms")}};
        QVERIFY(runOf(test::scenarioOf(inUnits_, shorter)) ==
                runOf(test::scenarioOf(byHand(0.05, 600, 40, 4, 25, 0.05, 20, 0.035, 0.0075, 5.5, 0.0005, 15,
                                              0.3, 200, 0.015, 80))));
    }

    void theCheckedScenarioKeepsItsUnitsAndSoFollowsAnotherTick() {
        const Json checked = test::scenarioOf(inUnits_).resolvedDocument().json;
        QVERIFY(checked["followers"][0]["speed"] == "0.7 m/s" && checked["events"][0]["tick"] == "4 s");
        QVERIFY(checked["followers"][0]["comm_radius"] == 150);
        const Overrides longer{.assignments = {Assignment::parse("tick_seconds=0.2")}};
        QVERIFY(runOf(test::scenarioOf(checked.dump(), longer)) == runOf(test::scenarioOf(inUnits_, longer)));
    }

    void timesRoundToWholeTicksAndToTheirLeast() {
        const Json resolved =
            test::scenarioOf(R"({"warmup": "260ms", "network": {"latency": "1 ms"}})").resolved();
        QVERIFY(resolved["warmup"] == 3 && resolved["network"]["latency"] == 1);
    }

    void theChannelsOwnTickIsTheScenarios() {
        const std::string keys =
            R"("ticks": "2 s", "targets": [{}], "followers": [{"count": 30}], "world": {"width": 99})";
        const Scenario old = test::scenarioOf(
            "{" + keys + R"(, "network": {"channel": {"tick_seconds": 0.01, "bitrate": 1e5}}})");
        QCOMPARE(old.settings().ticks, 200);
        QVERIFY(runOf(old) ==
                runOf(test::scenarioOf(
                    "{" + keys +
                    R"(, "tick_seconds": 0.01, "network": {"channel": {"bitrate": "100 kbit/s"}}})")));
    }

    void aMistakeIsNamed_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(text) << std::string(text) << std::string(message);
        };
        row(R"({"followers": [{"speed": "3 m"}]})",
            R"(followers.0.speed: must be a speed in m/s or km/h, but "3 m" is a length)");
        row(R"({"followers": [{"radius": "3 ft"}]})",
            R"(or a length in m, cm, mm or km, not the text "3 ft")");
        row(R"({"followers": [{"radius": "0,3 m"}]})", R"(not the text "0,3 m")");
        row(R"({"followers": [{"radius": "inf m"}]})", R"(not the text "inf m")");
        row(R"({"followers": [{"count": "3 m"}]})", "must be a whole number");
        row(R"({"followers": [{"max_turn": "100 rad/s"}]})",
            R"(must be at most 360, not 572.958, which "100 rad/s" comes to)");
        row(R"({"ticks": "-1 s"})", "must be at least 0");
        row(R"({"world": {"obstacles": [{"circle": [1, 1, "1 s"]}]}})",
            "world.obstacles.0.circle.2: must be a length");
        row(R"({"tick_seconds": 1, "network": {"channel": {"tick_seconds": 2}}})",
            "differs from the scenario's");
    }

    void aMistakeIsNamed() {
        QFETCH(const std::string, text);
        QFETCH(const std::string, message);
        VERIFY_CONTAINS(test::refusalOf(text), message);
    }

    void tracksMustSayHowTheirTimeGoesWithTheTick() {
        const test::Scratch scratch;
        Json scenario{{"targets",
                       {{{"tracks", {{"file", scratch.write("a.csv", "time,id,x,y\n0,1,0,0\n6,1,9,4\n")}}}}}},
                      {"followers", {{{"speed", "1 m/s"}}}}};
        VERIFY_CONTAINS(test::refusalOf(scenario.dump()),
                        R"("time_per_tick": 0.1 if it has dates or seconds)");
        scenario["targets"][0]["tracks"]["time_per_tick"] = "100 ms";
        QCOMPARE(test::scenarioOf(scenario.dump()).settings().ticks, 61);
    }
};

ANTENNA_TEST(UnitsTest)
#include "units_test.moc"
