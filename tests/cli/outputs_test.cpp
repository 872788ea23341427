#include "core/jobs/outputs.hpp"
#include "core/recording/recording.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/suite.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <QProcess>

#include <csignal>

using namespace antenna;
using test::contentOf;
using test::runShell;

/// What `antenna run` may replace, and when.
class OutputsTest : public QObject {
    Q_OBJECT

    static void startEndless(QProcess& process, const test::Scratch& scratch, const QStringList& outputs) {
        process.setWorkingDirectory(scratch.path("").c_str());
        process.start(test::antennaProgram(),
                      QStringList{"run", "lesson", "--ticks", "1000000000"} + outputs);
    }

    static bool holdsTicks(const std::filesystem::path& path, Tick least = 1) {
        Tick ticks = 0;
        test::errorOf([&] { ticks = openRecording(path)->ticks().size(); });
        return ticks >= least;
    }

    static int interrupt(QProcess& process) {
        kill(static_cast<pid_t>(process.processId()), SIGTERM);
        return process.waitForFinished(60'000) ? process.exitCode() : -1;
    }

private slots:
    void aSlipReplacesNoFileOfTheUsers_data() {
        QTest::addColumn<QByteArray>("options");
        QTest::addColumn<QByteArray>("refusal");
        const auto row = [](const char* options, const char* refusal) {
            QTest::newRow(options) << QByteArray(options) << QByteArray(refusal);
        };
        row("--record mine.json", "mine.json: is not a recording");
        row("lesson --series new.csv --record walkers.csv", "walkers.csv: is not a recording");
        row("--positions walkers.csv", "is not a table that Antenna wrote");
        row("--messages mine.json", "is not a table that Antenna wrote");
        row("lesson --series run.antenna", "run.antenna: is a recording");
        row("lesson --series mine.json", "give --force");
        row("walkers.csv --force --positions ./walkers.csv",
            "would overwrite the scenario, or a file that it reads");
        row("lesson --strategy external --controller 'python3 mine.py' --series mine.py", "the controller's");
        row("lesson --series new.csv --positions ./new.csv", "another output");
        row("lesson --series - --positions -", "another output");
        row("lesson --series - --json", "standard output");
        row("lesson --record -", "must be an ordinary file");
    }

    void aSlipReplacesNoFileOfTheUsers() {
        QFETCH(QByteArray, options);
        QFETCH(QByteArray, refusal);
        const test::Scratch scratch;
        scratch.write("walkers.csv", "time,id,x,y\n0,1,0,0\n6,1,9,4\n");
        scratch.write("mine.py", "pass\n");
        const std::string before =
            runShell(scratch,
                     "antenna check handoff >mine.json; antenna run lesson --record run.antenna >&2; cksum *")
                .out;
        const test::Finished run = runShell(scratch, "antenna run " + options.toStdString());
        VERIFY_CONTAINS(run.err, refusal.toStdString());
        QCOMPARE(run.status, 2);
        QCOMPARE(runShell(scratch, "cksum *").out, before);
    }

    void ourOwnOutputsAndEmptyFilesAreReplaced() {
        const test::Scratch scratch;
        const std::string run = "antenna run --messages m --positions p --series s --record r --ticks ";
        QCOMPARE(runShell(scratch, "touch m p s r && " + run + "3 && chmod 600 s && " + run + "5").status, 0);
        QCOMPARE(runShell(scratch, "ls; stat -c %a s").out, "m\np\nr\ns\n600\n");
        QCOMPARE(test::csvRows(scratch.path("s")).size(), 5U);
        QCOMPARE(openRecording(scratch.path("r"))->ticks().size(), 5);
        QCOMPARE(runShell(scratch, "echo old >o && antenna run lesson --series o --force").status, 0);
    }

    void aRecordingThatIsOpenInWalModeIsReplacedSoundly() {
        const test::Scratch scratch;
        QCOMPARE(runShell(scratch, "antenna run lesson --record r").status, 0);
        SQLite::Database held(scratch.path("r"), SQLite::OPEN_READWRITE);
        held.exec("PRAGMA journal_mode = WAL; CREATE TABLE mine AS SELECT zeroblob(50000)");
        QCOMPARE(runShell(scratch, "antenna run handoff --ticks 70 --record r").status, 0);
        QCOMPARE(openRecording(scratch.path("r"))->ticks().size(), 70);
        QCOMPARE(SQLite::Database(scratch.path("r")).execAndGet("PRAGMA integrity_check").getString(), "ok");
    }

    void anInterruptedRunReplacesNoFinishedOne() {
        const test::Scratch scratch;
        const std::string earlier =
            runShell(scratch,
                     "antenna run lesson --record r.antenna --series s.csv >&2; cksum r.antenna s.csv")
                .out;
        QProcess process;
        startEndless(process, scratch, {"--record", "r.antenna", "--series", "s.csv"});
        QTRY_VERIFY_WITH_TIMEOUT(holdsTicks(scratch.path("r.partial.antenna")), 60'000);
        QCOMPARE(interrupt(process), 130);
        VERIFY_CONTAINS(process.readAllStandardError().toStdString(), "s.partial.csv");
        QCOMPARE(runShell(scratch, "cksum r.antenna s.csv").out, earlier);
        QCOMPARE(std::ssize(test::csvRows(scratch.path("s.partial.csv"))),
                 openRecording(scratch.path("r.partial.antenna"))->ticks().size());
    }

    void aSecondRunToOneNameIsRefused() {
        const test::Scratch scratch;
        QProcess first;
        startEndless(first, scratch, {"--record", "r.antenna", "--series", "s.csv"});
        QTRY_VERIFY_WITH_TIMEOUT(holdsTicks(scratch.path("r.antenna")), 60'000);
        for (const std::string output : {"--record r.antenna", "--series s.csv"}) {
            VERIFY_CONTAINS(runShell(scratch, "antenna run lesson " + output).err,
                            "another run is writing to it");
        }
        QCOMPARE(interrupt(first), 130);
        QVERIFY(openRecording(scratch.path("r.antenna"))->ending() != nullptr);
    }

    void aRunThatNeverStartsTouchesNothing() {
        const test::Scratch scratch;
        scratch.write("p.csv", "earlier");
        QCOMPARE(runShell(scratch, "antenna run lesson --strategy external --controller ./mistyped "
                                   "--force --positions p.csv --series s.csv --record r.antenna")
                     .status,
                 1);
        QCOMPARE(runShell(scratch, "ls; cat p.csv").out, "p.csv\nearlier");
    }

    void anOpenQueryHoldsUpNeitherTheRunNorASignal() {
        const test::Scratch scratch;
        const auto path = scratch.path("r.antenna");
        QProcess process;
        startEndless(process, scratch, {"--record", "r.antenna", "--series", "s.csv"});
        QTRY_VERIFY_WITH_TIMEOUT(holdsTicks(path), 60'000);
        {
            const SQLite::Database database(path.string(), SQLite::OPEN_READONLY, 60'000);
            SQLite::Statement cursor(database, "SELECT * FROM positions");
            QVERIFY(cursor.executeStep());
            const std::string reading =
                "\"import sqlite3; sqlite3.connect('r.antenna', timeout=0).execute('SELECT * FROM run')\"";
            // A commit that is held up keeps new readers out.
            QTRY_VERIFY_WITH_TIMEOUT(runShell(scratch, "python3 -c " + reading).status != 0, 60'000);
            const auto size = std::filesystem::file_size(scratch.path("s.csv"));
            QTRY_VERIFY_WITH_TIMEOUT(std::filesystem::file_size(scratch.path("s.csv")) > size + 10'000,
                                     60'000);
            QCOMPARE(interrupt(process), 130);
            const std::string said = process.readAllStandardError().toStdString();
            VERIFY_CONTAINS(said, "Waiting for another program to finish reading r.antenna");
            VERIFY_CONTAINS(said, "lacks the last ticks");
        }
        QVERIFY(holdsTicks(path));
    }

    void aDashIsStandardOutput() {
        const test::Scratch scratch;
        const test::Finished run = runShell(scratch, "antenna run lesson --positions -");
        VERIFY_CONTAINS(run.err, "k_coverage");
        QCOMPARE(runShell(scratch, "antenna run lesson --positions p.csv >&2; ls").out, "p.csv\n");
        QCOMPARE(run.out, contentOf(scratch.path("p.csv")));
    }

    void aFileThatCannotBeWrittenIsNamedWithTheCause() {
        const test::Scratch scratch;
        for (const std::string option : {"--positions", "--record"}) {
            const test::Finished limited =
                runShell(scratch, "rm -f o; ulimit -f 9; antenna run " + option + " o");
            VERIFY_CONTAINS(limited.err, "o: cannot be written: File too large");
            QCOMPARE(limited.status, 1);
        }
        runShell(scratch, "mkdir shut; chmod a-w shut");
        for (const std::string words : {"run --series shut/s", "run --record shut/r", "sweep --out shut"}) {
            VERIFY_CONTAINS(runShell(scratch, test::unprivileged("antenna " + words)).err,
                            "cannot be written: Permission denied");
        }
    }

    void aRecordingNamesItsTracksFromItsOwnFolder() {
        const test::Scratch scratch;
        const auto tracks = scratch.write("walkers.csv", "time,id,x,y\n0,1,0,0\n6,1,9,4\n");
        QCOMPARE(runShell(scratch, "mkdir a; antenna run walkers.csv --record a/r").status, 0);
        const auto recording = openRecording(scratch.path("a/r"));
        VERIFY_CONTAINS(recording->provenance().scenario, "\"../walkers.csv\"");
        QVERIFY(contentOf(scratch.path("a/r")).find(tracks.parent_path()) == std::string::npos);
        saveRecording(*recording, scratch.path("again"), test::catalogue());
        VERIFY_CONTAINS(openRecording(scratch.path("again"))->provenance().scenario,
                        "\"file\":\"walkers.csv\"");
    }

    void whatAControllerDoesOutsideServeIsToldOf() {
        const test::Scratch scratch;
        scratch.write("hello.py", "print('starting')\nprint({'a': 1}, end='')\nfrom antenna import *\n"
                                  "class Still(Strategy):\n def decide(self, me): return Decision()\n"
                                  "serve(Still)\nopen('nowhere/results', 'w')\n");
        for (const std::string buffering : {"1", ""}) {
            const test::Finished run = runShell(scratch, "PYTHONUNBUFFERED=" + buffering +
                                                             " antenna run lesson --strategy external "
                                                             "--controller 'python3 -S hello.py'");
            QCOMPARE(run.status, 0);
            VERIFY_CONTAINS(run.err, "starting\n{'a': 1}");
            VERIFY_CONTAINS(run.err, "FileNotFoundError");
            VERIFY_CONTAINS(run.err, "warning: the controller exited with status 1 after its last answer");
        }
    }
};

ANTENNA_TEST(OutputsTest)
#include "outputs_test.moc"
