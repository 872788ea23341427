#include "core/base/error.hpp"
#include "core/jobs/outputs.hpp"
#include "core/recording/recording.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/program.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/suite.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <QProcess>

using namespace antenna;

namespace {

QStringList linesOf(const std::string& text) {
    return QString::fromStdString(text).split('\n', Qt::SkipEmptyParts);
}

Tick ticksIn(const std::filesystem::path& path) {
    try {
        return openRecording(path)->ticks().size();
    } catch (const InputError&) {
        return 0;
    }
}

} // namespace

/// `run --record`, `log` and `explain`, through the real program.
class CommandsTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;
    std::string scenario_ = scratch_.write("rough.json", test::roughRun);
    std::string recording_ = scratch_.path("rough.antenna");

    test::Finished log(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"log", recording_});
        return test::runAntenna(arguments);
    }

private slots:
    void initTestCase() {
        std::filesystem::copy("tests/fixtures/recordings/format1.antenna", recording_);
        QCOMPARE(
            test::runAntenna({"run", scenario_, "--record", recording_, "--messages", scratch_.path("m.csv")})
                .status,
            0);
        QVERIFY(!std::filesystem::exists(scratch_.path("rough.partial.antenna")));
    }

    void theLogAsCsvHasTheRowsOfTheRunsOwn() {
        QStringList expected = linesOf(test::contentOf(scratch_.path("m.csv")));
        QStringList logged = linesOf(log({"--format", "csv"}).out);
        QCOMPARE(logged.front(), expected.front());
        expected.sort();
        logged.sort();
        QVERIFY(logged == expected);
    }

    void filtersCombine() {
        const auto all = test::csvRows(scratch_.path("m.csv"));
        const auto expected = std::ranges::count_if(all, [](auto row) {
            return (row["from"] == "F2" || row["to"] == "F2") && row["type"] == "tell" &&
                   row["outcome"] == "lost" && std::stoi(row["sent"]) >= 50;
        });
        const QStringList lines = linesOf(log({"--agent", "F2", "--type", "tell", "--outcome", "lost",
                                               "--ticks", "50-", "--format", "jsonl"})
                                              .out);
        QVERIFY(expected > 0);
        QCOMPARE(lines.size(), expected);
        for (const QString& line : lines) {
            const Json row = Json::parse(line.toStdString());
            QVERIFY(row["payload"].is_array() && row["read"].is_null());
            QCOMPARE(row["bytes"].get<std::size_t>(), 16 + 24 * row["payload"].size());
        }
        VERIFY_CONTAINS(log({"--hide", "tell", "--from", "T0"}).out, ", answers #");
    }

    void aSlipIsNamed() {
        const std::vector<std::pair<std::vector<std::string>, std::string>> slips{
            {{"log", recording_, "--agent", "F99"},
             R"(no agent is called "F99"; there are T0 to T2, F0 to F6, late)"},
            {{"log", recording_, "--type", "tel"}, R"(did you mean "tell"?)"},
            {{"log", recording_, "--outcome", "lots"}, "unknown outcome"},
            {{"log", recording_, "--ticks", "9-3"}, "is not a range of ticks"},
            {{"log", scenario_}, "is not an Antenna recording"},
            {{"explain", recording_, "--target", "F0"}, "is never an active target"},
            {{"explain", recording_, "--target", "T0", "--tick", "200"}, "199"},
            {{"run", scenario_, "--record", "/dev/null"}, "must be an ordinary file"}};
        for (const auto& [arguments, message] : slips) {
            const test::Finished finished = test::runAntenna(arguments);
            VERIFY_CONTAINS(finished.err, message);
            QCOMPARE(finished.status, 2);
        }
    }

    void explainSaysTheSameAsTextAndAsJson() {
        const std::string text = test::runAntenna({"explain", recording_, "--target", "T0"}).out;
        const Json json =
            Json::parse(test::runAntenna({"explain", recording_, "--target", "T0", "--json"}).out);
        QVERIFY(json["gap"][0] == json["tick"] && !json["findings"].empty());
        for (const Json& finding : json["findings"]) {
            VERIFY_CONTAINS(text, finding["text"].get<std::string>() + ". [tick " + finding["tick"].dump());
        }
    }

    void aRunThatFailsLeavesTheEarlierRecording() {
        const std::string earlier = test::contentOf(std::filesystem::path(recording_));
        const test::Finished failed =
            test::runAntenna({"run", scenario_, "--record", recording_, "--positions", "/dev/full"});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.err, "rough.partial.antenna");
        QVERIFY(ticksIn(scratch_.path("rough.partial.antenna")) > 0);
        QVERIFY(test::contentOf(std::filesystem::path(recording_)) == earlier);
    }

    void aKilledRunLeavesAFileThatOpens() {
        const auto path = scratch_.path("killed.antenna");
        QProcess process;
        process.start(test::antennaProgram(),
                      {"run", scenario_.c_str(), "--ticks", "100000000", "--record", path.c_str()});
        QTRY_VERIFY_WITH_TIMEOUT(ticksIn(path) > 1, 60'000);
        process.kill();
        QVERIFY(process.waitForFinished());

        const auto recording = openRecording(path);
        const Tick last = recording->ticks().last;
        QVERIFY(last >= 1 && recording->frame(last) && !recording->ending());
        QCOMPARE(SQLite::Database(path.string()).execAndGet("SELECT max(tick) FROM positions").getInt(),
                 last);
    }

    void aKillInTheMiddleOfACommitIsUndone() {
        const auto copy = scratch_.write("open.antenna", test::contentOf(std::filesystem::path(recording_)));
        SQLite::Database database(copy.string(), SQLite::OPEN_READWRITE);
        // So small a cache makes the change spill into the file before any commit.
        database.exec("PRAGMA cache_size = 1; BEGIN; DELETE FROM blocks; DELETE FROM position_rows");
        const auto torn = scratch_.write("torn.antenna", test::contentOf(copy));
        scratch_.write("torn.antenna-journal", test::contentOf(scratch_.path("open.antenna-journal")));
        QVERIFY(test::contentOf(torn) != test::contentOf(std::filesystem::path(recording_)));
        const std::string files = test::runShell(scratch_, "chmod a-w torn.*; cksum torn.*").out;
        QCOMPARE(ticksIn(torn), 200);
        QCOMPARE(test::runShell(scratch_, test::unprivileged("antenna log torn.antenna")).out, log({}).out);
        QCOMPARE(test::runShell(scratch_, "cksum torn.*").out, files);
    }

    /// A copy of a live recording and its journal is what another machine sees of them: there are no locks.
    void aReaderThatSeesNoLocksLeavesALiveJournalAlone() {
        Run run(test::scenarioOf(test::roughRun));
        Recorder recorder(scratch_.path("live.antenna"), run.scenario());
        while (run.ticks() < 3 || !std::filesystem::exists(scratch_.path("live.antenna-journal"))) {
            recorder.observe(run.step(recorder.wants()));
        }
        const std::string files =
            test::runShell(scratch_, "cp live.antenna far; cp live.antenna-journal far-journal; cksum far*")
                .out;
        QCOMPARE(test::runShell(scratch_, "TMPDIR=nowhere antenna log far").status, 0);
        QCOMPARE(test::runShell(scratch_, "cksum far*").out, files);
    }
};

ANTENNA_TEST(CommandsTest)
#include "commands_test.moc"
