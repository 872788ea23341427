#include "gui/session/document/edits.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::gui;
using namespace antenna::test;

namespace {

Frame startOf(const Scenario& scenario) {
    return Run(scenario).step();
}

std::map<std::string, std::pair<double, double>> placesIn(const Scenario& scenario) {
    const Frame frame = startOf(scenario);
    std::map<std::string, std::pair<double, double>> places;
    for (const Body& body : frame.bodies) {
        places[frame.info->names.of(body.id)] = {body.position.x, body.position.y};
    }
    return places;
}

Scenario moved(const Scenario& scenario, const std::string& name) {
    const Names names = startOf(scenario).info->names;
    return scenario.withDocument(withAgentAt(scenario, names, names.find(name), Json::array({7, 8})));
}

Scenario without(const Scenario& scenario, const std::string& name) {
    const Names names = startOf(scenario).info->names;
    return scenario.withDocument(withoutAgent(scenario, names, names.find(name), 0));
}

QString textOf(const Json& value) {
    return QString::fromStdString(value.dump());
}

} // namespace

class AgentEditsTest : public QObject {
    Q_OBJECT

private slots:
    void movingOrDeletingAnyAgentDisturbsNoOther() {
        const Scenario scenario = scenarioOf(R"({
            "targets": [{"count": 3, "region": [0, 0, 99, 99]}, {"name": "boss"}, {"count": 2}],
            "followers": [{"name": "drone", "count": 4}, {"count": 0}, {"count": 3}]})");
        const auto before = placesIn(scenario);
        QCOMPARE(before.size(), 13U);
        for (const auto& [name, place] : before) {
            auto expected = before;
            expected[name] = {7, 8};
            QVERIFY2(placesIn(moved(scenario, name)) == expected, name.c_str());
            expected.erase(name);
            QVERIFY2(placesIn(without(scenario, name)) == expected, name.c_str());
        }
    }

    void aSplitGroupKeepsItsEvents() {
        const Scenario scenario =
            moved(scenarioOf(R"({"followers": [{"count": 5, "speed": 1}, {}], "events": [
            {"tick": 3, "set": {"followers.0.speed": 4, "followers.1.speed": 5, "followers.*.max_turn": 9}}]})"),
                  "F1");
        QCOMPARE(textOf(scenario.written()["followers"]),
                 R"([{"speed":1},{"speed":1,"position":[7,8]},{"count":3,"speed":1},{}])");
        QCOMPARE(textOf(scenario.written()["events"][0]["set"]),
                 R"({"followers.0.speed":4,"followers.1.speed":4,"followers.2.speed":4,)"
                 R"("followers.3.speed":5,"followers.*.max_turn":9})");
    }

    void aNewGroupDoesNotTakeTheEventsOfOneThatArrivesLater() {
        const Json written =
            Json::parse(R"({"followers": [{}], "events": [{"tick": 1, "add": {"followers": [{}]}},
            {"tick": 2, "set": {"followers.0.speed": 1, "followers.1.speed": 3}}]})");
        QCOMPARE(textOf(withGroupAdded(written, *catalogue().section("followers"),
                                       Json::object())["events"][1]["set"]),
                 R"({"followers.0.speed":1,"followers.2.speed":3})");
    }

    void deletingWritesAsLittleAsItCan() {
        const Scenario scenario = scenarioOf(R"({"followers": [{"count": 3}, {"position": [1, 1]}]})");
        QCOMPARE(textOf(without(scenario, "F3").written()), R"({"followers":[{"count":3}]})");
        QCOMPARE(textOf(without(scenario, "F2").written()),
                 R"({"followers":[{"count":2},{"position":[1,1]}]})");
        QCOMPARE(textOf(without(scenario, "F0").written()["events"]), R"([{"tick":0,"remove":"F0"}])");
    }

    void aDeletedGroupTakesItsEventsAndRenumbersTheRest() {
        const Json written = Json::parse(R"({"followers": [{}, {"count": 2}, {"count": 2}], "events": [
            {"tick": 1, "remove": "F0"}, {"tick": 2, "remove": "F2"}, {"tick": 3, "remove": "F4"},
            {"tick": 4, "set": {"followers.1.speed": 1}}, {"tick": 5, "set": {"followers.2.speed": 1}}]})");
        QCOMPARE(
            textOf(withoutGroup(written, *catalogue().section("followers"), 1)["events"]),
            R"([{"tick":1,"remove":"F0"},{"tick":3,"remove":"F2"},{"tick":5,"set":{"followers.1.speed":1}}])");
    }

    void aRateOfSpawningIsNeitherCopiedNorMultiplied() {
        const Scenario scenario = scenarioOf(R"({"food": [{"count": 3, "amount": 2, "spawn_rate": 0.1}]})");
        QCOMPARE(textOf(moved(scenario, "X0").written()["food"]),
                 R"([{"amount":2,"position":[7,8]},{"count":2,"amount":2,"spawn_rate":0.1}])");
        QCOMPARE(textOf(oneLike(*catalogue().section("food"), scenario.written()["food"][0])),
                 R"({"amount":2})");
    }

    void aRecordedTargetCanBeDeletedButNotMoved() {
        const Scratch scratch;
        scratch.write("t.csv", "time,id,x,y\n0,4,0,0\n9,4,9,9\n0,6,5,0\n9,6,5,9\n");
        const Scenario scenario = Scenario::open(
            scratch.write("s.json", R"({"targets": [{"tracks": "t.csv"}], "followers": [{}]})"), catalogue());
        VERIFY_CONTAINS(errorOf([&] { moved(scenario, "T6"); }), "T6 follows a recorded track");
        QVERIFY(!placesIn(without(scenario, "T6")).contains("T6"));
        QCOMPARE(placesIn(moved(scenario, "F0")).at("F0"), std::pair(7.0, 8.0));
    }

    void everyAgentOfTheGalleryIsTracedToItsGroup() {
        for (const BuiltInScenario& builtIn : catalogue().scenarios()) {
            const Scenario scenario = Scenario::open(builtIn.name, catalogue());
            const Frame frame = startOf(scenario);
            for (const Body& body : frame.bodies) {
                const std::optional<Origin> origin = originOf(scenario, body.id);
                const std::string name = frame.info->names.of(body.id);
                if (origin) {
                    const Json& group = scenario.written()[origin->section->name][origin->group];
                    QVERIFY2(name.starts_with(group.value("name", origin->section->letter)),
                             (builtIn.name + " " + name).c_str());
                }
            }
            QVERIFY2(originOf(scenario, 0).has_value(), builtIn.name.c_str());
        }
    }
};

ANTENNA_TEST(AgentEditsTest)
#include "agent_edits_test.moc"
