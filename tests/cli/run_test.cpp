#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <nlohmann/json.hpp>

#include <QProcess>

#include <csignal>

using namespace antenna;
using test::runAntenna;

class RunTest : public QObject {
    Q_OBJECT

private slots:
    void theReportLeadsWithCoverage() {
        const auto run = runAntenna({"run", "--ticks", "400"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.err, std::string());
        std::size_t place = 0;
        for (const char* part : {"Hand-off", "k_coverage", "exact_k", "Worst of 8 targets", "Gaps",
                                 "Hand-offs", "doNotFollow"}) {
            place = run.out.find(part, place);
            QVERIFY2(place != std::string::npos, part);
        }
    }

    void badUsageExitsWithTwoAndSaysWhy_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* line, const char* message) {
            QTest::newRow(line) << line << message;
        };
        row("", "a command is needed");
        row("rnu", R"(did you mean "run"?)");
        row("run --sead 2", R"(did you mean "--seed"?)");
        row("run --seed -1", "--seed: must be a whole number");
        row("run --seed 1 --seed 2", "--seed");
        row("run --ticks nan", "--ticks: must be a whole number");
        row("run --threads 0", "--threads: must be a whole number from 1");
        row("run --max-memory lots", "--max-memory: must be a size");
        row("run --strategy gredy", R"(did you mean "greedy"?)");
        row("run lesson lesson", "unexpected argument");
        row("run handof", R"(did you mean "handoff"?)");
        row("run none.json", "none.json: cannot be read");
        row("check /dev/null", "is empty");
        row("run --series none/s.csv", "its folder does not exist");
        row("list gredy", R"(did you mean "greedy"?)");
    }

    void badUsageExitsWithTwoAndSaysWhy() {
        QFETCH(QString, line);
        QFETCH(QString, message);
        std::vector<std::string> arguments;
        for (const QString& word : line.split(' ', Qt::SkipEmptyParts)) {
            arguments.push_back(word.toStdString());
        }
        const auto run = runAntenna(arguments);
        VERIFY_CONTAINS(run.err, message.toStdString());
        QCOMPARE(run.status, 2);
        QCOMPARE(run.out, std::string());
    }

    void aFullDiskIsAFailure() {
        for (const char* flag : {"--messages", "--positions", "--series"}) {
            const auto run = runAntenna({"run", "lesson", flag, "/dev/full"});
            QCOMPARE(run.err, std::string("/dev/full: cannot be written: No space left on device\n"));
            QCOMPARE(run.status, 1);
        }
    }

    void aMistakeCostsNoExistingFile() {
        const test::Scratch scratch;
        const std::string scenario = scratch.write("s.json", "{}");
        const std::string earlier = scratch.write("earlier.csv", "kept");
        QCOMPARE(runAntenna({"run", scenario, "--messages", earlier, "--positions", scenario}).status, 2);
        QCOMPARE(runAntenna({"run", scenario, "--messages", earlier, "--series", earlier}).status, 2);
        QCOMPARE(runAntenna({"run", scenario, "--messages", earlier, "--set", "k=0"}).status, 2);
        QCOMPARE(test::contentOf(scenario) + test::contentOf(earlier), std::string("{}kept"));
    }

    void outputsChangeNoFingerprintAndAgreeWithTheResult() {
        const test::Scratch scratch;
        const auto plain = nlohmann::json::parse(runAntenna({"run", "lesson", "--json"}).out);
        const auto loud = nlohmann::json::parse(
            runAntenna({"run", "lesson", "--json", "--threads", "3", "--messages", scratch.path("m.csv"),
                        "--positions", scratch.path("p.csv"), "--series", scratch.path("s.csv")})
                .out);
        QVERIFY(plain["fingerprint"] == loud["fingerprint"]);
        const auto series = test::csvRows(scratch.path("s.csv"));
        const auto covered =
            std::ranges::count_if(series, [](const auto& row) { return row.at("k_coverage") == "1"; });
        QCOMPARE(static_cast<double>(covered) / static_cast<double>(series.size()),
                 plain["metrics"]["k_coverage"].get<double>());
    }

    void aRecordingIsToldFromAScenario() {
        const test::Scratch scratch;
        QCOMPARE(runAntenna({"run", "lesson", "--record", scratch.path("run.antenna")}).status, 0);
        const auto run = runAntenna({"run", scratch.path("run.antenna")});
        VERIFY_CONTAINS(run.err, "a recording opens with antenna-gui");
        QCOMPARE(run.status, 2);
    }

    void namesStayTextInCsv() {
        const test::Scratch scratch;
        runAntenna({"run", "lesson", "--ticks", "1", "--set", R"(targets.0.name==1+"x",é)", "--positions",
                    scratch.path("p.csv")});
        VERIFY_CONTAINS(test::contentOf(scratch.path("p.csv")), "0,\"'=1+\"\"x\"\",é\",target,60,120,");
    }

    void checkPrintsAScenarioThatRunsAlike() {
        const test::Scratch scratch;
        const std::string saved =
            scratch.write("s.json", runAntenna({"check", "failure", "--seed", "010"}).out);
        const auto again = nlohmann::json::parse(runAntenna({"run", saved, "--json"}).out);
        QVERIFY(again["seed"] == 10);
        QVERIFY(
            again["fingerprint"] ==
            nlohmann::json::parse(runAntenna({"run", "failure", "--seed=10", "--json"}).out)["fingerprint"]);
    }

    void theReferencePageIsCurrent() {
        QVERIFY2(runAntenna({"list", "--markdown"}).out == test::contentOf("docs/reference.md"),
                 "renew it: build/bin/antenna list --markdown > docs/reference.md");
    }

    void ctrlCLeavesWholeFilesAndAReport() {
        const test::Scratch scratch;
        const auto series = scratch.path("s.csv");
        QProcess process;
        process.start(test::antennaProgram(),
                      {"run", "--json", "--ticks", "1000000000", "--series", series.c_str()});
        QTRY_VERIFY_WITH_TIMEOUT(test::contentOf(series).size() > 1000, 60'000);
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        QVERIFY(process.waitForFinished(60'000));
        QCOMPARE(process.exitCode(), 130);
        const auto result = nlohmann::json::parse(process.readAllStandardOutput().toStdString());
        QCOMPARE(test::csvRows(series).size(), result["ticks"].get<std::size_t>());
        QVERIFY(test::contentOf(series).ends_with('\n') && test::csvRows(series).back()["targets"] == "8");
    }
};

ANTENNA_TEST(RunTest)
#include "run_test.moc"
