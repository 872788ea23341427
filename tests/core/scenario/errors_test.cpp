#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;

class ScenarioErrorsTest : public QObject {
    Q_OBJECT

private slots:
    void eachMistakeIsNamed_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* text, const char* message) {
            QTest::newRow(message) << text << message;
        };
        row("{\"followers\": [\n{\"sense_radus\": 5}]}",
            R"(scenario:2: followers.0.sense_radus: unknown key; did you mean "sense_radius"?)");
        row("{\"k\": 1,\n\"k\": 2}", "scenario:2: k: repeated key; it is also on line 1");
        row(R"({"ticks": "ten"})",
            R"(scenario:1: ticks: must be a number, or a time in s, ms, us, min or h, not the text "ten")");
        row(R"({"ticks": "10"})", "leave out the quotes");
        row(R"({"ticks": true})", "ticks: must be a whole number, not true");
        row(R"({"targets": [{"sense_radius": -5}]})", "targets.0.sense_radius: must be at least 0, not -5");
        row(R"({"targets": [{"count": 2.7}]})", "targets.0.count: must be a whole number, not 2.7");
        row("{\"targets\": [{\n\"position\": [1, 1e999\n]}]}",
            R"(scenario:2: targets.0.position.1: "1e999" is too large for a number)");
        row(R"({"seed": -1})", "seed: must be a whole number from 0 to 18446744073709551615, not -1");
        row(R"({"seed": 18446744073709551616})", "seed: must be a whole number from 0");
        row(" \n", "scenario: is empty");
        row("[]", "a scenario must be an object");
        row("{\"k\": 1\n\"seed\": 2}",
            "scenario:2: not valid JSON: unexpected string literal; expected '}' or a comma");
        row("{'k': 1}", "straight double quotes");
        row(R"({"k": 1)", "the text ends too soon");
        row(R"({"format": 2, "novelty": 1})", "format 2 needs a newer Antenna");
        row(R"({"targets": {}})", "targets: must be a list of groups");
        row(R"({"world": {"edges": "warp"}})", R"(world.edges: unknown value "warp"; did you mean "wrap"?)");
        row(R"({"followers": [{"strategy": "gredy"}]})",
            R"(unknown follower strategy "gredy"; did you mean "greedy"?)");
        row(R"({"targets": [{"motion": "waypoints"}]})", R"(targets.0.motion: needs the key "points")");
        row(R"({"targets": [{"motion": {"type": "waypoints", "points": [[1, 2000]]}}]})",
            "motion.points.0: [1, 2000] is outside the world");
        row(R"({"world": {"obstacles": [{"circle": [5, 5, 0]}]}})",
            "world.obstacles.0.circle: must be [x, y, r] with r above 0");
        row(R"({"world": {"obstacles": [{"circle": [5, 5, 3]}]}, "targets": [{"position": [5, 5]}]})",
            "position: [5, 5] is inside an obstacle");
        row(R"({"world": {"obstacles": [{"rect": [0, 0, 9, 9]}]}, "targets": [{"region": [1, 1, 5, 5]}]})",
            "obstacles leave no room");
        row(R"({"followers": [{"count": 2}, {"name": "F1"}]})",
            R"(followers.1.name: two agents would be named "F1")");
        row(R"({"targets": [{"tracks": "none.csv"}]})",
            "scenario:1: targets.0.tracks: none.csv: cannot be read");
        row(R"({"followers": [{"count": 3}], "events": [{"tick": 1, "remove": "F3"}]})",
            R"(events.0.remove: no agent is named "F3" by then; there are F0 to F2)");
        row(R"({"events": [{"tick": 2, "add": {"followers": [{}]}}, {"tick": 1, "remove": "F0"}]})",
            R"(events.1.remove: no agent is named "F0")");
        row(R"({"events": [{"tick": 1}]})", "events.0: needs exactly one of remove, add");
        row(R"({"events": [{"set": {}}]})", R"(events.0: needs the key "tick")");
        row(R"({"events": [{"tick": 1, "set": {"network.loss": 2}}]})",
            "events.0.set.network.loss: must be at most 1, not 2");
        row(R"({"events": [{"tick": 1, "set": {"world.width": 2}}]})",
            "an event can set only the keys of the network and of groups");
        row(R"({"targets": [{}], "events": [{"tick": 1, "set": {"targets.0.count": 2}}]})",
            R"("count" cannot change in mid-run)");
        row(R"({"targets": [{}], "events": [{"tick": 1, "set": {"targets.1.speed": 2}}]})",
            "targets has 1 group by then");
        row(R"({"k": 0})", "k: must be at least 1, not 0");
        row(R"({"ticks": 1000000001})", "ticks: must be at most the limit of 1,000,000,000");
        row(R"({"targets": [{"speed": 2e9}]})", "speed: must be at most the limit of 1,000,000,000");
        row(R"({"network": {"latency": 6000, "jitter": 5000}})",
            "latency + jitter must be at most the limit of 10,000 ticks");
        row(R"({"targets": [{"count": 6e6}], "followers": [{"count": 6e6}]})",
            "past the limit of 10,000,000 agents");
        QTest::newRow("depth") << QString(100'000, '[') << "may be nested at most 64 deep";
    }

    void eachMistakeIsNamed() {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const std::string refusal = test::refusalOf(text.toStdString());
        VERIFY_CONTAINS(refusal, message.toStdString());
        QVERIFY2(refusal.find('\n') == std::string::npos, refusal.c_str());
    }

    void severalMistakesAreAllListedInTheOrderOfTheirLines() {
        const std::string refusal = test::refusalOf(R"({
            "events": [{"tick": 1, "remove": "T9"}], /* a comment
            of two lines */ "targets": [{"speed": 1e999, "name": 4}],
            "world": {"widht": 5},
            "tick": 5, "tick": 6})");
        QStringList places;
        for (const QString& line : QString::fromStdString(refusal).split('\n')) {
            places << line.section(": ", 0, 1);
        }
        QCOMPARE(places, (QStringList{"scenario:2: events.0.remove", "scenario:3: targets.0.speed",
                                      "scenario:3: targets.0.name", "scenario:4: world.widht",
                                      "scenario:5: tick", "scenario:5: tick"}));
    }

    void aFlagIsBlamedForItsOwnMistakes() {
        const auto refusal = [](const char* assignment) {
            return test::errorOf([&] {
                test::scenarioOf(R"({"followers": [{"speed": 1}]})",
                                 {.assignments = {Assignment::parse(assignment)}});
            });
        };
        VERIFY_CONTAINS(refusal("followers.0.speed=-1"), "--set: followers.0.speed: must be at least 0");
        VERIFY_CONTAINS(refusal("netwrk.loss=1"), R"(--set: netwrk: unknown key; did you mean "network"?)");
        VERIFY_CONTAINS(refusal("followers.1.speed=1"), "use a number from 0 to 0");
        VERIFY_CONTAINS(refusal("followers.0.speed.x=1"), "which has no keys");
        VERIFY_CONTAINS(refusal("k=1e999"), "--set: k: must be a");
        VERIFY_CONTAINS(refusal("k"), "expected PATH=VALUE");
    }

    void likelySlipsGetAWarning() {
        const Scenario scenario = test::scenarioOf(
            "{\"ticks\": 5,\n\"warmup\": 5, \"network\": {\"latency\": 11},\n\"followers\": [{}, {}]}");
        QCOMPARE(scenario.warnings().size(), 2U);
        VERIFY_CONTAINS(scenario.warnings()[0].message(), "scenario:2: warmup: is not below ticks");
        VERIFY_CONTAINS(scenario.warnings()[1].message(),
                        "scenario:3: followers.0.strategy.memory: is 10, below the network's latency");
    }
};

ANTENNA_TEST(ScenarioErrorsTest)
#include "errors_test.moc"
