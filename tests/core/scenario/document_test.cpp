#include "core/jobs/jobs.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;

namespace {

struct Learned {
    struct Settings {
        std::string weights;
        void declare(Declaration& keys) { keys.add("weights", weights, "").file(); }
    };
    Decision decide(const Settings& /*settings*/, Situation& /*me*/) { return {}; }
};

} // namespace

class DocumentTest : public QObject {
    Q_OBJECT

private slots:
    void aKeyThatIsDeclaredAFileIsOneEverywhere() {
        const test::Scratch scratch;
        Catalogue catalogue = test::catalogue();
        catalogue.add(followerStrategy<Learned>("learned", ""));
        const std::string weights = scratch.write("weights.txt", "1");
        const ScenarioRequest request{scratch.write("s.json", R"({"ticks": 2, "events": [{"tick": 1, "add":
            {"followers": [{"strategy": {"type": "learned", "weights": "weights.txt"}}]}}]})")};
        const Json::json_pointer key("/events/0/add/followers/0/strategy/weights");
        Monitor silent;

        const Scenario scenario = openScenario(request, catalogue, silent);
        QCOMPARE(scenario.resolved()[key].get<std::string>(), weights);
        QCOMPARE(scenario.writtenDocument().movedTo(scratch.path("sub")).json[key].get<std::string>(),
                 std::string("../weights.txt"));
        VERIFY_CONTAINS(
            test::errorOf([&] { playRun({request, weights, {}, {}, {}, true}, catalogue, silent); }),
            "a file that it reads");
        const auto digest = [&] { return Sweep({request}, catalogue, silent).manifest().scenarioDigest; };
        const std::string before = digest();
        scratch.write("weights.txt", "2");
        QVERIFY(digest() != before);
    }

    void anotherStrategyTakesTheKeysThatItHasAndNoMisspeltOne() {
        const auto with = [](const std::string& key) {
            return test::scenarioOf(R"({"followers": [{"strategy": {"memory": 3, "standoff": 4}}],
                "events": [{"tick": 1, "set": {"followers.0.strategy.)" +
                                        key + R"(": 5}}]})",
                                    {R"({"type": "greedy", "idle": "stay"})"})
                .written();
        };
        QCOMPARE(with("memory")["followers"][0]["strategy"].dump(),
                 std::string(R"({"type":"greedy","standoff":4,"idle":"stay"})"));
        QVERIFY(with("memory")["events"][0]["set"].empty());
        QCOMPARE(with("standoff")["events"][0]["set"].size(), 1U);
        VERIFY_CONTAINS(test::errorOf([&] { with("memroy"); }), "unknown key");
    }

    void aNewSeedGivesTheRunThatCheckingAgainWould() {
        const Scenario lesson =
            Scenario::open("handoff", test::catalogue(), {.assignments = {{"ticks", "20"}}});
        const Scenario checked = lesson.with({.assignments = {{"seed", "7"}}});
        QVERIFY(lesson.withSeed(7).resolved() == checked.resolved());
        QVERIFY(test::resultOf(lesson.withSeed(7))["fingerprint"] == test::resultOf(checked)["fingerprint"]);
    }

    void theGalleryHasEveryScenarioFile() {
        const std::filesystem::directory_iterator files("scenarios");
        QCOMPARE(std::ssize(test::catalogue().scenarios()),
                 std::count_if(begin(files), end(files),
                               [](const auto& file) { return file.path().extension() == ".json"; }));
    }
};

ANTENNA_TEST(DocumentTest)
#include "document_test.moc"
