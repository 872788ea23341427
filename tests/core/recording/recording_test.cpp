#include "core/base/csv.hpp"
#include "core/explain/explanation.hpp"
#include "core/jobs/csv_outputs.hpp"
#include "core/jobs/outputs.hpp"
#include "core/recording/recording.hpp"
#include "core/scenario/document.hpp"
#include "tests/agents/external/controlled.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

using namespace antenna;

namespace {

// Not a raw string: moc misreads one with a lone quote, and then silently skips tests.
const std::string oddNames = "{\"ticks\": 9, \"world\": {\"width\": 50, \"height\": 50, \"edges\": \"wrap\"},"
                             "\"targets\": [{\"name\": \"x'); DROP TABLE run;--\"}],"
                             "\"followers\": [{\"name\": \"=\\\"é\\\", x\", \"count\": 3}]}";

/// A view as plain SQL gives it, written as CSV.
std::string csvOfView(const std::filesystem::path& path, const std::string& view) {
    const SQLite::Database database(path.string());
    SQLite::Statement select(database, "SELECT * FROM " + view);
    std::string text;
    const auto addRow = [&](const auto& field) {
        for (int column = 0; column < select.getColumnCount(); ++column) {
            text += field(column) + (column + 1 < select.getColumnCount() ? ',' : '\n');
        }
    };
    addRow([&](int column) { return std::string(select.getColumnName(column)); });
    while (select.executeStep()) {
        addRow([&](int column) {
            const SQLite::Column value = select.getColumn(column);
            return value.isFloat() ? csvNumber(value.getDouble()) : csvText(value.getString());
        });
    }
    return text;
}

/// On each tick a group takes the place of the last, and now and then the first changes its speed.
std::string comingsAndGoings(int ticks) {
    Json scenario{{"ticks", ticks}, {"followers", {Json::object()}}, {"targets", {Json::object()}}};
    for (int tick = 0; tick < ticks; ++tick) {
        scenario["events"].push_back({{"tick", tick}, {"add", {{"targets", {Json::object()}}}}});
        scenario["events"].push_back({{"tick", tick}, {"remove", fmt::format("T{}", tick)}});
        if (tick % 50 == 7) {
            scenario["events"].push_back({{"tick", tick}, {"set", {{"followers.0.speed", tick}}}});
        }
    }
    return scenario.dump();
}

} // namespace

class RecordingTest : public QObject {
    Q_OBJECT

    test::Scratch inputs_;
    std::string earlier_ =
        test::contentOf(std::filesystem::path("tests/fixtures/recordings/format1.antenna"));

private slots:
    void holdsAllOfTheRunAndChangesNothing_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<bool>("shortened");
        QTest::newRow("rough") << test::roughRun << false;
        QTest::newRow("odd names") << oddNames << false;
        QTest::newRow("comings and goings") << comingsAndGoings(300) << false;
        QTest::newRow("a new obstacle")
            << test::contentOf(std::filesystem::path("tests/fixtures/recordings/format2.json")) << false;
        QTest::newRow("empty") << std::string(R"({"ticks": 3})") << false;
        const std::string walkers =
            inputs_.write("walkers.csv", "time,id,x,y\n0,1,0,0\n6,1,9,4\n2,2,5,5\n4,2,6,1\n");
        QTest::newRow("tracks")
            << Json{{"targets", {{{"tracks", walkers}}}}, {"followers", {{{"count", 3}}}}}.dump() << false;
        QTest::newRow("external") << std::string(R"({"ticks": 9, "targets": [{}],
            "followers": [{"count": 3, "comm_radius": 900, "strategy": "external"}]})")
                                  << false;
        for (const BuiltInScenario& scenario : test::catalogue().scenarios()) {
            QTest::newRow(scenario.name.c_str()) << scenario.text << true;
        }
    }

    void holdsAllOfTheRunAndChangesNothing() {
        QFETCH(std::string, text);
        QFETCH(bool, shortened);
        const Catalogue bound = withController(
            test::catalogue(), Controller{test::deciding("  me.broadcast('hello', [me.tick])")});
        Scenario scenario = Scenario::parse(text, bound);
        if (shortened) {
            const std::size_t crowd = Run(scenario).step().bodies.size();
            scenario = scenario.with({.assignments = {{"ticks", crowd > 500 ? "2" : "20"}}});
        }
        const test::Scratch scratch;
        const auto path = scratch.path("run.antenna");
        Run run(scenario);
        MessagesCsv messages(scratch.path("messages.csv"));
        PositionsCsv positions(scratch.path("positions.csv"));
        Recorder recorder(path, scenario);
        play(run, std::array<Observer*, 3>{&messages, &positions, &recorder});

        QVERIFY(csvOfView(path, "messages") == test::contentOf(scratch.path("messages.csv")));
        QVERIFY(csvOfView(path, "positions") == test::contentOf(scratch.path("positions.csv")));
        const auto recording = openRecording(path);
        QCOMPARE(recording->ending()->fingerprint,
                 test::resultOf(scenario)["fingerprint"].get<std::string>());
        QVERIFY(
            Json::parse(recording->provenance().scenario) ==
            ScenarioDocument({scenario.resolved(), &scenario.catalogue()}).movedTo(path.parent_path()).json);
        QCOMPARE(recording->ticks().size(), scenario.settings().ticks);
        for (const Frame& frame : test::framesOf(scenario)) {
            QVERIFY(test::contentOf(*recording->frame(frame.tick)) == test::contentOf(frame));
        }
    }

    void theCastIsNeitherCopiedNorStoredWholeForEachAddition() {
        const test::Scratch scratch;
        Run run(test::scenarioOf(comingsAndGoings(1000)));
        Recorder recorder(scratch.path("run.antenna"), run.scenario());
        const RunInfo* first = nullptr;
        while (!run.done()) {
            const Frame& frame = run.step(recorder.wants());
            recorder.observe(frame);
            first = first == nullptr ? frame.info.get() : first;
            QVERIFY(frame.info.get() == first);
        }
        recorder.finish(run);
        SQLite::Database database(scratch.path("run.antenna").string());
        QVERIFY(database.execAndGet("SELECT count(*) FROM casts").getInt() <= 4);
        QVERIFY(database.execAndGet("SELECT max(length(data)) FROM cast_changes").getInt() < 500);
    }

    void aSavedHistoryIsTheSameHistory() {
        const test::Scratch scratch;
        const auto live = test::historyOf(test::roughRun);
        saveRecording(*live, scratch.path("saved.antenna"), test::catalogue());
        const auto saved = openRecording(scratch.path("saved.antenna"));
        QVERIFY(test::contentOf(logRows(*saved, {})) == test::contentOf(logRows(*live, {})));
        QVERIFY(codec::packTimeline(*saved->timeline()) == codec::packTimeline(*live->timeline()));
        QVERIFY(test::contentOf(*saved->frame(150)) == test::contentOf(*live->frame(150)));
        QCOMPARE(saved->ending()->result, live->ending()->result);
    }

    void aHistoryThatHasLostItsStartSavesTheRest() {
        const test::Scratch scratch;
        const auto live = test::historyOf(test::roughRun, 150'000);
        QVERIFY(live->ticks().first > 0);
        saveRecording(*live, scratch.path("saved.antenna"), test::catalogue());
        const auto saved = openRecording(scratch.path("saved.antenna"));
        QVERIFY(saved->ticks() == live->ticks());
        QVERIFY(test::contentOf(logRows(*saved, {})) == test::contentOf(logRows(*live, {})));
    }

    void aSaveThatIsGivenUpLeavesTheFolderAsItWas() {
        const test::Scratch scratch;
        const auto live = test::historyOf(test::roughRun);
        for (const auto& path : {scratch.write("old.antenna", earlier_), scratch.path("new.antenna")}) {
            saveRecording(*live, path, test::catalogue(), [](double share) { return share < 0.5; });
        }
        QCOMPARE(test::contentOf(scratch.path("old.antenna")), earlier_);
        QCOMPARE(std::ranges::distance(std::filesystem::directory_iterator(scratch.path(""))), 1);
    }

    void aFailedRunKeepsItsTicksBesideTheEarlierFile() {
        const test::Scratch scratch;
        const auto path = scratch.write("run.antenna", earlier_);
        for (const char* draft : {"run.partial.antenna", "run.partial2.antenna"}) {
            {
                Run run(test::scenarioOf(test::roughRun));
                Recorder recorder(path, run.scenario());
                while (run.ticks() < 70) {
                    recorder.observe(run.step(recorder.wants()));
                }
            }
            QCOMPARE(test::contentOf(path), earlier_);
            const auto partial = openRecording(scratch.path(draft));
            QVERIFY(partial->ticks() == (TickRange{0, 69}) && !partial->ending());
            QCOMPARE(partial->provenance().plannedTicks, 200);
        }
    }

    /// The fixture is `antenna run lesson --record`, by the first release. Never make it again.
    void formatOneStillOpens() {
        const auto recording = openRecording("tests/fixtures/recordings/format1.antenna");
        QCOMPARE(recording->provenance().title, "Three followers, two places");
        QVERIFY(recording->ticks() == (TickRange{0, 59}));
        QVERIFY(test::bodyOf(*recording->frame(10), "T0").position == (Vec2{110, 120}));
        QCOMPARE(recording->frame(10)->accountOf(3)->reasons[0].cause, "blacklisted");
        QCOMPARE(findMessage(*recording, 0)->payload,
                 R"([{"agent":"T0","target":true,"x":60.0,"y":120.0,"tick":0}])");
        QCOMPARE(logRows(*recording, {}).size(), 88U);
        QCOMPARE(explain(*recording, 0, 59).covering.size(), 1U);
    }

    /// The fixture is the run of format2.json, beside it, by release 0.2. Never make it again.
    void formatTwoStillOpens() {
        const auto recording = openRecording("tests/fixtures/recordings/format2.antenna");
        QVERIFY(recording->ticks() == (TickRange{0, 19}));
        QCOMPARE(recording->frame(4)->info->world.obstacles().front().rings().size(), 2U);
        QCOMPARE(recording->frame(4)->followers, 3U);
        QCOMPARE(recording->frame(19)->followers, 4U);
        QCOMPARE(recording->frame(19)->info->names.of(4), "F3");
        QCOMPARE(recording->frame(19)->info->world.obstacles().size(), 2U);
        const auto rows = logRows(*recording, {});
        QCOMPARE(rows.size(), 204U);
        const auto collision = std::ranges::find(rows, Outcome::Collided, &LogRow::outcome);
        QVERIFY(collision != rows.end() && collision->collidedWith != noMessage && collision->bytes > 0);
    }

    /// The fixture is of robots that follow a recorded track, by release 0.3. Never make it again.
    void formatThreeStillOpens() {
        const auto recording = openRecording("tests/fixtures/recordings/format3.antenna");
        QVERIFY(recording->ticks() == (TickRange{0, 7}));
        QCOMPARE(recording->info()->groups[1].abilities.radius, 0.2);
        QVERIFY(test::bodyOf(*recording->frame(7), "Ta").position == (Vec2{8, 2}));
        QVERIFY(!logRows(*recording, {}).empty());
        QVERIFY(recording->provenance().pack().files.contains("files/walk.csv"));
    }
};

ANTENNA_TEST(RecordingTest)
#include "recording_test.moc"
