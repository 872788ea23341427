#include "tests/cli/experiments/sweeps.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/suite.hpp"

#include <nlohmann/json.hpp>

#include <csignal>

using namespace antenna::test;

class SweepTest : public QObject {
    Q_OBJECT

private slots:
    void threadsAndShardsGiveTheSameTables() {
        const Study study;
        QCOMPARE(runAntenna(study.sweep("one") + Words{"--threads", "1"}).status, 0);
        QCOMPARE(csvRows(study.path("one/runs.csv")).size(), 20U);
        QCOMPARE(runAntenna(study.sweep("two") + Words{"--threads", "2"}).status, 0);
        QCOMPARE(study.tables("two"), study.tables("one"));

        for (const std::string shard : {"1", "2", "3"}) {
            QCOMPARE(runAntenna(study.sweep(shard) + Words{"--shard", shard + "/3"}).status, 0);
        }
        QCOMPARE(runAntenna(
                     {"merge", study.path("3"), study.path("1"), study.path("2"), "--out", study.path("all")})
                     .status,
                 0);
        QCOMPARE(study.tables("all"), study.tables("one"));
        QCOMPARE(contentOf(study.path("all/combinations/4.json")),
                 contentOf(study.path("one/combinations/4.json")));

        const Words partly{"merge", study.path("1"), study.path("3"), "--out", study.path("part")};
        VERIFY_CONTAINS(runAntenna(partly).err, "7 of 20 runs are missing, from shard 2/3");
        QVERIFY(!std::filesystem::exists(study.path("part")));
        QCOMPARE(runAntenna(partly + Words{"--partial"}).status, 0);
        VERIFY_CONTAINS(runAntenna(study.sweep("part")).err, "7 to do");
        QCOMPARE(study.tables("part"), study.tables("one"));
    }

    void twoRanksGiveTheSameTables() {
#ifndef ANTENNA_MPIEXEC
        QSKIP("built without MPI");
#else
        const Study study;
        // No run ends until both ranks have begun one, so both must take part.
        const std::string rank = study.path("rank");
        const Words controller = Words{"--set", R"(followers=[{}, {"strategy": "external"}])"} +
                                 idleController(R"([ -z "$OMPI_COMM_WORLD_RANK" ] || { touch )" + rank +
                                                "$OMPI_COMM_WORLD_RANK; until [ -e " + rank + "0 -a -e " +
                                                rank + "1 ]; do sleep 0.02; done; }");
        QCOMPARE(runAntenna(study.sweep("alone") + controller).status, 0);
        // Open MPI's plug-ins leak, and are unloaded before the address sanitizer can tell whose leak it is.
        const QStringList launch =
            QString("--allow-run-as-root --oversubscribe --mca btl self,vader --mca oob_tcp_if_include lo "
                    "--mca mpi_yield_when_idle 1 -x ASAN_OPTIONS=detect_leaks=0 -n 2")
                .split(' ');
        QCOMPARE(QProcess::execute(ANTENNA_MPIEXEC, launch + QStringList{antennaProgram()} +
                                                        listOf(study.sweep("ranks") + controller)),
                 0);
        QCOMPARE(study.tables("ranks"), study.tables("alone"));
#endif
    }

    void aSweepStoppedAfterSevenRunsDoesTheOtherThirteen_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("killed") << SIGKILL;
        QTest::newRow("interrupted") << SIGINT;
    }

    void aSweepStoppedAfterSevenRunsDoesTheOtherThirteen() {
        QFETCH(int, signal);
        const Study study;
        // Each run's controller signs a list, and the eighth waits for a file.
        const std::string list = study.path("started");
        const Words options =
            Words{"--threads", "1", "--set", R"(followers=[{}, {"strategy": "external"}])"} +
            idleController("echo $$ >>" + list + "; while [ $(wc -l <" + list + ") = 8 -a ! -e " + list +
                           ".go ]; do sleep 0.02; done");
        QProcess sweep;
        sweep.start(antennaProgram(),
                    listOf(study.sweep("stopped") + options + Words{"--controller-timeout", "600"}));
        QTRY_COMPARE_WITH_TIMEOUT(processesIn(list).size(), 8U, 60000);
        ::kill(static_cast<pid_t>(sweep.processId()), signal);
        QVERIFY(sweep.waitForFinished());
        QVERIFY(signal == SIGKILL || sweep.exitCode() == 130);
        QTRY_VERIFY(!isAlive(processesIn(list).back()));
        QCOMPARE(csvRows(study.path("stopped/runs.csv")).size(), 7U);

        std::ofstream(study.path("stopped/runs.csv"), std::ios::app) << "4,0.3,3,12ab,0.";
        QCOMPARE(runAntenna(study.sweep("stopped") + options).status, 0);
        // It first repeats one, to see that the controller is the same.
        QCOMPARE(processesIn(list).size(), 8U + 1U + 13U);
        QCOMPARE(runAntenna(study.sweep("whole") + options).status, 0);
        QCOMPARE(study.tables("stopped"), study.tables("whole"));
    }

    void anotherExperimentsFolderIsRefusedAndLeftAlone() {
        const Study study;
        QCOMPARE(runAntenna(study.sweep("out")).status, 0);
        const std::string before = study.tables("out");
        VERIFY_CONTAINS(runAntenna(study.sweep("out") + Words{"--vary", "k=1,2"}).err,
                        "another experiment: it varies");
        VERIFY_CONTAINS(runAntenna(study.sweep("out") + Words{"--shard", "1/2"}).err, "holds shard 1/1");
        study.write("study.json", R"({"ticks": 41, "followers": [{}]})");
        const Finished edited = runAntenna(study.sweep("out"));
        QCOMPARE(edited.status, 2);
        VERIFY_CONTAINS(edited.err, "another experiment: its scenario");
        QCOMPARE(study.tables("out"), before);
    }

    void aBadCombinationStopsItBeforeAnyRun() {
        const Study study;
        for (const char* axis : {"k=1,2,0", "strategy=greedy,external", "followers.0.sped=1"}) {
            QCOMPARE(runAntenna(study.sweep("out") + Words{"--vary", axis}).status, 2);
            QVERIFY(!std::filesystem::exists(study.path("out")));
        }
    }

    void aFailedRunIsReportedAndTriedAgain() {
        const Study study;
        const std::string once = study.path("failed");
        const Words command =
            study.sweep("out") + Words{"--threads", "1", "--strategy", "external"} +
            idleController("mkdir " + once + " 2>/dev/null && echo 'bad, \"luck\"' >&2 && exit 1");
        const Finished first = runAntenna(command);
        QCOMPARE(first.status, 1);
        VERIFY_CONTAINS(first.err, "followers.0.count=4, network.loss=0, seed 1 failed: tick 0");
        VERIFY_CONTAINS(contentOf(study.path("out/failures.csv")), "bad, \"\"luck\"\"\"\n");
        QCOMPARE(csvRows(study.path("out/runs.csv")).size(), 19U);
        QCOMPARE(csvRows(study.path("out/summary.csv")).at(0).at("runs"), "4");

        QCOMPARE(runAntenna(command).status, 0);
        QCOMPARE(csvRows(study.path("out/summary.csv")).at(0).at("runs"), "5");
        QVERIFY(!std::filesystem::exists(study.path("out/failures.csv")));
    }

    void theSummaryFollowsFromTheRuns() {
        const Study study;
        QCOMPARE(runAntenna(study.sweep("out")).status, 0);
        double sum = 0;
        double squares = 0;
        const auto runs = csvRows(study.path("out/runs.csv"));
        for (const auto& run : std::span(runs).last(5)) {
            const double fill = QString::fromStdString(run.at("fill")).toDouble();
            sum += fill;
            squares += fill * fill;
        }
        const double margin = 2.776445105 * std::sqrt((squares - sum * sum / 5) / 4 / 5);
        const auto summary = csvRows(study.path("out/summary.csv")).at(3);
        QVERIFY(margin > 0);
        VERIFY_NEAR(QString::fromStdString(summary.at("fill_low")).toDouble(), sum / 5 - margin, 1e-8);
        VERIFY_NEAR(QString::fromStdString(summary.at("fill_high")).toDouble(), sum / 5 + margin, 1e-8);
    }

    void oneSeedGivesNoIntervalAndThePrintedCommandRepeatsItsRun() {
        const Study study;
        const std::string folder = study.path("it's $here");
        const Finished sweep = runAntenna({"sweep", study.scenario, "--seeds", "7:7", "--out", folder});
        const auto summary = csvRows(folder + "/summary.csv").at(0);
        QVERIFY(!summary.at("k_coverage_mean").empty() && summary.at("k_coverage_low").empty());

        const QString arguments = QString::fromStdString(sweep.out).section("antenna run", 1).trimmed();
        QProcess shell;
        shell.start("sh", {"-c", "\"$0\" run --json " + arguments, antennaProgram()});
        QVERIFY(shell.waitForFinished());
        QCOMPARE(nlohmann::json::parse(shell.readAllStandardOutput().toStdString())
                     .at("fingerprint")
                     .get<std::string>(),
                 csvRows(folder + "/runs.csv").at(0).at("fingerprint"));
    }

    void awkwardNamesStayText() {
        const Study study;
        const Words command{
            "sweep", study.scenario,   "--vary", "targets.0.name=\"a,b\",\"q\\\"r\",<b>,=1+1", "--seeds", "1",
            "--out", study.path("out")};
        QCOMPARE(runAntenna(command).status, 0);
        VERIFY_CONTAINS(runAntenna(command).err, "holds 4 runs already; 0 to do");
        for (const char* start : {"\n\"a,b\",1,", "\n\"q\"\"r\",1,", "\n<b>,1,", "\n'=1+1,1,"}) {
            VERIFY_CONTAINS(contentOf(study.path("out/runs.csv")), start);
            VERIFY_CONTAINS(contentOf(study.path("out/summary.csv")), start);
        }
    }
};

ANTENNA_TEST(SweepTest)
#include "sweep_test.moc"
