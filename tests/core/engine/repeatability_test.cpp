#include "tests/support/program.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <hwy/targets.h>

#include <QDirIterator>
#include <QRegularExpression>
#include <QScopeGuard>

#include <set>

using namespace antenna;

namespace {

const std::string largeWorld = R"({
    "ticks": 12, "world": {"width": 14000, "height": 14000}, "network": {"loss": 0.2, "jitter": 1},
    "targets": [{"count": 1500}, {"count": 100, "motion": "evade"}],
    "followers": [{"count": 4300}, {"count": 500, "strategy": "greedy"}],
    "events": [{"tick": 3, "remove": "F7"}, {"tick": 5, "add": {"followers": [{"count": 9}]}}]})";

const std::string smallWorld = R"({
    "ticks": 200, "world": {"width": 500, "height": 400},
    "targets": [{"count": 8, "comm_radius": 90}], "followers": [{"count": 21, "comm_radius": 120}],
    "events": [{"tick": 10, "add": {"followers": [{"count": 4}]}}, {"tick": 20, "add": {}}, {"tick": 60, "remove": "F7"},
               {"tick": 90, "set": {"network.loss": 0.3}}, {"tick": 120, "set": {"network.loss": 0}}]})";

std::vector<double> targetPaths(const Scenario& scenario) {
    std::vector<double> coordinates;
    for (Run run(scenario); !run.done();) {
        for (const Body* body : run.step().bodies.inIdOrder()) {
            if (body->kind == Kind::Target) {
                coordinates.insert(coordinates.end(), {body->position.x, body->position.y});
            }
        }
    }
    return coordinates;
}

Json withoutSeconds(Json result) {
    result.erase("seconds");
    return result;
}

} // namespace

class RepeatabilityTest : public QObject {
    Q_OBJECT

private slots:
    void threadsChangeNothing() {
        const Scenario scenario = test::scenarioOf(largeWorld);
        const Json alone = withoutSeconds(test::resultOf(scenario, 1));
        QVERIFY(alone["metrics"]["k_coverage"] > 0);
        QVERIFY(withoutSeconds(test::resultOf(scenario, 2)) == alone);
        QVERIFY(withoutSeconds(test::resultOf(scenario, 5)) == alone);
    }

    void vectorInstructionsChangeNothing() {
        const std::string swarms = R"({"ticks": 30, "world": {"width": 200, "height": 150, "edges": "wrap"},
            "targets": [{"count": 40, "motion": "boids", "sense_radius": 20}], "followers": [{"count": 60, "comm_radius": 30}],
            "flocks": [{"count": 400, "motion": "boids"}, {"count": 100, "motion": {"type": "vicsek", "radius": 20}}]})";
        for (const Scenario& scenario : {test::scenarioOf(swarms), test::scenarioOf(smallWorld)}) {
            const Json best = withoutSeconds(test::resultOf(scenario));
            const auto restore = qScopeGuard([] { hwy::SetSupportedTargetsForTest(0); });
            for (const std::int64_t instructions : hwy::SupportedAndGeneratedTargets()) {
                hwy::SetSupportedTargetsForTest(instructions);
                QVERIFY2(withoutSeconds(test::resultOf(scenario)) == best, hwy::TargetName(instructions));
            }
        }
    }

    /// The birds take the world past the size at which it has rows of bits. They come last, to shift no id.
    void bystandersChangeNothing() {
        for (const Assignment& variant : std::vector<Assignment>{{"world.edges", "wall"},
                                                                 {"world.edges", "wrap"},
                                                                 {"network.latency", "3"},
                                                                 {"network.jitter", "2"},
                                                                 {"network.budget", "40"},
                                                                 {"followers.0.count", "52"}}) {
            const Json alone = test::resultOf(test::scenarioOf(smallWorld, {.assignments = {variant}}));
            const Json watched = test::resultOf(test::scenarioOf(
                smallWorld, {.assignments = {variant, {"events.1.add.flocks", R"([{"count": 70}])"}}}));
            QVERIFY(alone["messages"]["doNotFollow"]["delivered"] > 0);
            QVERIFY2(alone["messages"] == watched["messages"], variant.path.c_str());
            QVERIFY2(alone["metrics"]["k_coverage"] == watched["metrics"]["k_coverage"],
                     variant.path.c_str());
        }
    }

    void detailChangesNothingInAnyBuiltInScenario() {
        for (const BuiltInScenario& builtIn : test::catalogue().scenarios()) {
            const Scenario scenario =
                test::scenarioOf(builtIn.text, {.assignments = {{"ticks", "20"}, {"warmup", "0"}}});
            Run watched(scenario);
            while (!watched.done()) {
                watched.step(Detail::everything());
                watched.account(0);
            }
            QVERIFY2(withoutSeconds(watched.result()) == withoutSeconds(test::resultOf(scenario)),
                     builtIn.name.c_str());
        }
    }

    void theFingerprintTellsRunsApart() {
        const Scenario base = Scenario::open("handoff", test::catalogue(), {.assignments = {{"ticks", "2"}}});
        std::set<std::string> prints{test::resultOf(base)["fingerprint"]};
        for (const char* change : {"seed=2", "seed=4294967297", "ticks=1", "network.loss=0.5",
                                   "network.latency=2", "followers.0.speed=2.0000001"}) {
            QVERIFY2(prints
                         .insert(test::resultOf(
                             base.with({.assignments = {Assignment::parse(change)}}))["fingerprint"])
                         .second,
                     change);
        }
    }

    void targetPathsDependOnTheSeedAlone() {
        const Scenario base = test::scenarioOf(R"({"ticks": 30, "followers": [{"count": 10}], "targets": [
            {"count": 3}, {"motion": "levy", "activity": {"flip": 0.2}}, {"motion": "random_waypoint"}]})");
        std::set<std::vector<double>> paths;
        for (const char* seed : {"1", "2", "3"}) {
            const Scenario seeded = base.with({.assignments = {{"seed", seed}}});
            const auto expected = targetPaths(seeded);
            QCOMPARE(targetPaths(seeded.with({"greedy"})), expected);
            QCOMPARE(targetPaths(seeded.with(
                         {.assignments = {{"network.loss", "0.5"}, {"targets.*.strategy", "silent"}}})),
                     expected);
            QCOMPARE(targetPaths(seeded.with({"greedy", {{"followers.0.count", "5000"}}})), expected);
            paths.insert(expected);
        }
        QCOMPARE(paths.size(), 3U);
    }

    // The standard leaves these to each library, so a model that used one would differ between them.
    void noModelUsesWhatLibrariesDoDifferently() {
        const QRegularExpression banned(R"(_distribution\b|\bshuffle\b|std::rand\b|\bunordered_(map|set)\b)");
        int checked = 0;
        for (const char* folder : {"agents", "core/engine", "core/network", "core/space"}) {
            for (QDirIterator file(folder, {"*.cpp", "*.hpp"}, QDir::Files, QDirIterator::Subdirectories);
                 file.hasNext(); ++checked) {
                const QString path = file.next();
                QVERIFY2(!QString::fromStdString(test::contentOf(path.toStdString())).contains(banned),
                         qPrintable(path));
            }
        }
        QVERIFY(checked > 50);
    }
};

ANTENNA_TEST(RepeatabilityTest)
#include "repeatability_test.moc"
