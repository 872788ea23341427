#include "core/base/shell.hpp"
#include "core/base/text_file.hpp"
#include "core/experiment/merging.hpp"
#include "core/experiment/run_queue.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace std::string_literals;

class ExperimentTest : public QObject {
    Q_OBJECT

    static constexpr const char* small =
        R"({"ticks": 30, "world": {"width": 300, "height": 300}, "targets": [{"count": 2}],
        "followers": [{"count": 4, "strategy": {"type": "blacklist", "standoff": 5}}],
        "events": [{"tick": 5, "add": {"followers": [{}]}}]})";

    static Experiment experimentOf(const std::vector<const char*>& axes, const std::string& text = small) {
        SweepPlan plan{.seeds = {1, 3}};
        std::ranges::transform(axes, std::back_inserter(plan.axes), Axis::parse);
        return {test::scenarioOf(text), plan};
    }

    static void sweepInto(const std::filesystem::path& folder, const Experiment& experiment,
                          Shard shard = {}) {
        SweepWriter writer(folder, experiment.manifest(shard));
        writer.keepScenarios(experiment);
        LocalQueue queue(writer.due(), [&](const RunResult& result) { writer.add(result); });
        workThrough(queue, writer.due().size(), experiment, {.threads = 2});
        writer.finish();
    }

private slots:
    void everyCombinationIsCheckedFirst() {
        const std::string error = test::errorOf([] { experimentOf({"k=1,2", "network.loss=0,0.5,7"}); });
        VERIFY_CONTAINS(error.c_str(), "--vary: network.loss:");
        VERIFY_CONTAINS(error.c_str(), "with k=1, network.loss=7; nothing was run");
    }

    void aStrategyObjectChangesOnlyTheKeysThatItHas() {
        const Experiment experiment =
            experimentOf({"followers.0.strategy.memory=4",
                          R"(strategy={"type":"blacklist","memory":3,"tell_interval":2})"});
        const Json resolved = experiment.scenarioOf(0).resolved();
        QCOMPARE(resolved["followers"][0]["strategy"]["standoff"].get<int>(), 5);
        QCOMPARE(resolved["followers"][0]["strategy"]["tell_interval"].get<int>(), 2);
        QCOMPARE(resolved["followers"][0]["strategy"]["memory"].get<int>(), 4);
        QCOMPARE(resolved["events"][0]["add"]["followers"][0]["strategy"]["memory"].get<int>(), 3);
        VERIFY_CONTAINS(test::errorOf([] { experimentOf({R"(strategy={"memory":3})"}); }),
                        "needs a \"type\"");
    }

    void aStoppedRunGivesNoResult() {
        QVERIFY(!experimentOf({}).run({0, 1}, {}, [] { return true; }));
    }

    void everyRunOpensAgainFromItsFolder() {
        const test::Scratch scratch;
        // Groups take their `k` from the top, so this fails if the resolved scenario is what gets varied.
        sweepInto(scratch.path("it's here"), experimentOf({"k=1,3", "strategy=blacklist,greedy"}));
        const SweepFolder sweep = SweepFolder::read(scratch.path("it's here"));
        QCOMPARE(sweep.results().runs().size(), 12U);
        for (const auto& [run, row] : sweep.results().runs()) {
            const Json result = test::resultOf(sweep.scenarioOf(run, test::catalogue()));
            QCOMPARE(result["fingerprint"].get<std::string>(), row.fingerprint);
            QVERIFY(result["metrics"]["fill"].get<double>() == sweep.results().value(run, "fill"));
        }
        QVERIFY(sweep.results().summary(0, "fill").mean > sweep.results().summary(2, "fill").mean);
        VERIFY_CONTAINS(sweep.commandFor({1, 3}), "/it'\\''s here/combinations/2.json' --seed 3");
    }

    void anEditedTrackFileIsAnotherExperimentButAMovedOneIsNot() {
        const test::Scratch scratch;
        const auto digestWith = [&](const char* name, const char* lastX) {
            const auto file = scratch.write(name, "frame,id,x,y\n0,a,1,1\n9,a,"s + lastX + ",9\n");
            const Json scenario{{"world", {{"width", 99}, {"height", 99}, {"origin", {0, 0}}}},
                                {"targets", Json::array({{{"tracks", file.string()}, {"speed", 1}}})}};
            return experimentOf({}, scenario.dump()).manifest().scenarioDigest;
        };
        QCOMPARE(digestWith("a.csv", "9"), digestWith("b.csv", "9"));
        QVERIFY(digestWith("a.csv", "9") != digestWith("a.csv", "8"));
    }

    void anEditedControllerIsAnotherExperiment() {
        const test::Scratch scratch;
        const Experiment experiment = experimentOf({});
        const std::string command = "python3 " + shellWord(scratch.write("my own.py", "1").string());
        const Manifest before = experiment.manifest({}, command);
        QVERIFY(!before.differenceFrom(experiment.manifest({}, command)));
        scratch.write("my own.py", "2");
        VERIFY_CONTAINS(before.differenceFrom(experiment.manifest({}, command)).value_or(""), "edited");
    }

    void aFolderInOtherUseIsRefused() {
        const test::Scratch scratch;
        const Manifest manifest = experimentOf({}).manifest();
        const auto refusal = [&](const char* name) {
            return test::errorOf([&] { SweepWriter(scratch.path(name), manifest).finish(); });
        };
        const SweepWriter first(scratch.path("busy"), manifest);
        VERIFY_CONTAINS(refusal("busy"), "another sweep is writing");
        const auto precious = scratch.write("runs.csv", "mine");
        VERIFY_CONTAINS(refusal(""), "runs.csv would be overwritten");
        VERIFY_CONTAINS(refusal("runs.csv"), "cannot be made a folder");
        QCOMPARE(readFile(precious, 99, "a table"), "mine"s);
    }

    void aMergeKnowsWhatItLacksAndWhatDisagrees() {
        const test::Scratch scratch;
        const Experiment experiment = experimentOf({"k=1,2"});
        sweepInto(scratch.path("1"), experiment, {1, 3});
        sweepInto(scratch.path("other"), experimentOf({"k=1,3"}), {2, 3});
        QCOMPARE(Merger({scratch.path("1"), scratch.path("1")}).lack().value_or(""),
                 "4 of 6 runs are missing, from shards 2/3, 3/3"s);
        VERIFY_CONTAINS(test::errorOf([&] { Merger({scratch.path("1"), scratch.path("other")}).lack(); }),
                        "another experiment");

        SweepWriter(scratch.path("odd"), experiment.manifest()).add({{0, 1}, "different"});
        VERIFY_CONTAINS(test::errorOf([&] { Merger({scratch.path("1"), scratch.path("odd")}).lack(); }),
                        "another fingerprint");
    }

    void aFolderOfFormatOneStillOpens() {
        const SweepFolder sweep = SweepFolder::read("tests/fixtures/sweep-format-1");
        const SweepPlan& plan = sweep.results().plan();
        QCOMPARE(plan.describe(3), "followers.0.count=6, name==<b>, \"b\""s);
        QCOMPARE(sweep.results().runs().size(), 12U);
        QCOMPARE(sweep.results().summary(3, "k_coverage").count, 3U);
        QCOMPARE(sweep.scenarioOf({3, 2}, test::catalogue()).settings().seed, 2U);
    }

    void aNewerOrDamagedManifestSaysSo() {
        const auto refusal = [](const std::string& text) {
            return test::errorOf([&] { Manifest::parse(text, "sweep.json"); });
        };
        VERIFY_CONTAINS(refusal(R"({"format": 4})"), "use a newer Antenna");
        VERIFY_CONTAINS(refusal(R"({"format": 1})"), "sweep.json: is damaged");
        VERIFY_CONTAINS(refusal(std::string(100000, '[')), "sweep.json: is damaged");
    }
};

ANTENNA_TEST(ExperimentTest)
#include "experiment_test.moc"
