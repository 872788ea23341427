#include "core/experiment/sweep_folder.hpp"
#include "tests/cli/experiments/sweeps.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/suite.hpp"

using namespace antenna::test;

/// That a sweep's rows are what their labels say, and its own.
class ProvenanceTest : public QObject {
    Q_OBJECT

    static Finished sweep(const Study& study, const std::string& options) {
        return runShell(study, "antenna sweep study.json --seeds 2 " + options);
    }

private slots:
    void aModuleThatAControllerImportsMayNotChange() {
        const Study study;
        study.write("mine.py", "from antenna import *\nimport pace\n"
                               "class Mine(Strategy):\n    def decide(self, me): return Decision((pace.STEP, "
                               "0))\nserve(Mine)\n");
        const std::string command = "antenna sweep study.json --ticks 5 --strategy external --controller "
                                    "'python3 -B mine.py' --out a --seeds ";
        study.write("pace.py", "STEP = 1\n");
        QCOMPARE(runShell(study, command + "1 && " + command + "2").status, 0);
        const std::string before = study.tables("a") + contentOf(study.path("a/sweep.json"));
        study.write("pace.py", "STEP = 0.5\n");
        const Finished refused = runShell(study, command + "3");
        VERIFY_CONTAINS(refused.err, "\"external\" no longer repeats the run");
        QCOMPARE(refused.status, 2);
        QCOMPARE(study.tables("a") + contentOf(study.path("a/sweep.json")), before);
    }

    void tasksOfAPlainSrunDoNotEachDoTheWholeSweep() {
        const Study study;
        const QStringList task{"SLURM_NTASKS=4", "SLURM_STEP_NUM_TASKS=4", "SLURM_PROCID=0"};
        VERIFY_CONTAINS(runAntenna(study.sweep("a"), task).err, "each would do the whole sweep");
        QVERIFY(!std::filesystem::exists(study.path("a")));
        QCOMPARE(runAntenna(study.sweep("a") + Words{"--shard", "1/4"}, task).status, 0);
        // A batch script is one process.
        QCOMPARE(runAntenna(study.sweep("b"), {"SLURM_NTASKS=4", "SLURM_PROCID=0"}).status, 0);
    }

    void anObjectIsSetBeforeItsKeysInAnyOrder() {
        const Study study;
        const std::string key = " --vary followers.0.strategy.memory=0,50";
        const std::string object = " --vary followers.0.strategy=blacklist,auction";
        QCOMPARE(sweep(study, "--out a" + key + object).status, 0);
        QCOMPARE(sweep(study, "--out b" + object + key).status, 0);
        const auto rowsOf = [&](const char* table) {
            auto rows = csvRows(study.path(table));
            std::ranges::sort(rows);
            return rows;
        };
        QVERIFY(rowsOf("a/runs.csv") == rowsOf("b/runs.csv"));
        VERIFY_CONTAINS(contentOf(study.path("a/combinations/3.json")), "\"memory\": 50");
    }

    void aValueThatAnotherUndoesIsRefused() {
        const Study study;
        for (const std::string axes : {"followers.0.speed=1,2 --vary 'followers.*.speed=3,4'",
                                       "'followers.*.speed=3' --vary followers.0.speed=1,2",
                                       "followers.0.speed=1,2 --vary followers.00.speed=3",
                                       "strategy=greedy,auction --vary followers.0.strategy=blacklist,relay",
                                       "network.loss=0,0.5 --vary 'network={\"loss\":0.1},{\"loss\":0.2}'"}) {
            const Finished refused = sweep(study, "--out x --vary " + axes);
            VERIFY_CONTAINS(refused.err, "is undone by varying");
            QCOMPARE(refused.status, 2);
            QVERIFY(!std::filesystem::exists(study.path("x")));
        }
        QCOMPARE(sweep(study, "--out x --set 'followers=[{},{}]' --vary 'followers.*.speed=3,4' "
                              "--vary followers.0.speed=1,2")
                     .status,
                 0);
    }

    void aValueThatIsOverriddenOrUnreadIsWarnedOf() {
        const Study study;
        VERIFY_CONTAINS(
            runShell(study, "antenna sweep bad-network --vary network.loss=0,1 --set followers.0.count=2 "
                            "--seeds 1 --out a")
                .err,
            "network.loss: events.0 sets it on tick 1000");
        const Finished unread =
            runAntenna(Words{"sweep", study.scenario, "--set", R"(followers=[{}, {"strategy": "external"}])",
                             "--vary", "followers.1.strategy.trun=1,2", "--vary", "k=1,2", "--seeds", "2",
                             "--out", study.path("b")} +
                       idleController("true"));
        QCOMPARE(
            unread.err,
            "warning: followers.1.strategy.trun: its values changed nothing: they all gave the same runs\n");
    }

    void theRunsWarningsArePrintedOnce() {
        const Study study;
        const std::string options =
            " study.json --seeds 3 --set network.budget=16 --set network.budget_depth=16";
        for (const std::string command :
             {"antenna sweep --strategy auction --out x", "antenna compare --strategies greedy,auction"}) {
            const QString said = QString::fromStdString(runShell(study, command + options).err);
            QVERIFY2(said.count("can never go") == 1 && said.contains("seed 1, and in 2 other runs"),
                     qPrintable(said));
        }
    }

    void anEditedTableIsRefusedAndLeftAlone_data() {
        QTest::addColumn<QByteArray>("edit");
        QTest::newRow("deleted") << QByteArray("cut -d, -f1-3,5- x/runs.csv");
        QTest::newRow("renamed") << QByteArray("sed s/k_coverage/coverage/ x/runs.csv");
        QTest::newRow("rounded") << QByteArray("sed -E 's/(\\.[0-9]{2})[0-9]+/\\1/g' x/runs.csv");
        QTest::newRow("relabelled") << QByteArray("sed 's/^1,1,/1,2,/' x/runs.csv");
        QTest::newRow("another's") << QByteArray("antenna sweep study.json --ticks 9 --seeds 2 --vary k=1,2 "
                                                 "--shard 1/2 --out y >&2; cat y/runs.csv");
    }

    void anEditedTableIsRefusedAndLeftAlone() {
        QFETCH(QByteArray, edit);
        const Study study;
        const std::string options = "--vary k=1,2 --shard 1/2 --out x";
        QCOMPARE(sweep(study, options).status, 0);
        const std::string whole = study.tables("x");
        const std::string edited = runShell(study, edit.toStdString()).out;
        study.write("x/runs.csv", edited);
        for (const Finished& refused :
             {sweep(study, options), runShell(study, "antenna merge x --partial --out m")}) {
            VERIFY_CONTAINS(refused.err, "is not what the run with k=");
            QCOMPARE(refused.status, 2);
        }
        QCOMPARE(contentOf(study.path("x/runs.csv")), edited);
        std::filesystem::remove(study.path("x/runs.csv"));
        QCOMPARE(sweep(study, options).status, 0);
        QCOMPARE(study.tables("x"), whole);
    }

    void aTableThatWasOnlySortedOrSavedAgainIsKept() {
        const Study study;
        QCOMPARE(sweep(study, "--vary k=1,2 --out x").status, 0);
        const std::string whole = study.tables("x");
        study.write("x/runs.csv",
                    runShell(study, "printf %s \"$(sort -r x/runs.csv | sed 's/$/\\r/')\" | head -c -1").out);
        VERIFY_CONTAINS(sweep(study, "--vary k=1,2 --out x").err, "holds 4 runs already; 0 to do");
        QCOMPARE(study.tables("x"), whole);
    }

    void formatOneMergesUnlessAColumnHasGone() {
        const Study study;
        for (const char* copy : {"a", "b"}) {
            std::filesystem::copy("tests/fixtures/sweep-format-1", study.path(copy),
                                  std::filesystem::copy_options::recursive);
        }
        QCOMPARE(runShell(study, "antenna merge a b --out m").status, 0);
        QCOMPARE(study.tables("m"), study.tables("a"));
        VERIFY_CONTAINS(runShell(study, "sed -i 1s/,fill/,filled/ b/runs.csv; antenna merge a b --out n").err,
                        "b/runs.csv: has no column \"fill\"");
    }

    /// Never make the fixture again.
    void formatTwoStillOpens() {
        const auto folder = antenna::SweepFolder::read("tests/fixtures/sweep-format-2");
        QCOMPARE(folder.manifest().format, 2);
        QCOMPARE(folder.results().summary(1, "k_coverage").count, 2U);
    }

    /// Never make the fixture again.
    void formatThreeStillOpens() {
        const auto folder = antenna::SweepFolder::read("tests/fixtures/sweep-format-3");
        QCOMPARE(folder.manifest().format, 3);
        QCOMPARE(folder.results().runs().size(), 6U);
        QCOMPARE(folder.results().summary(1, "k_coverage").count, 2U);
        VERIFY_CONTAINS(folder.scenarioOf({2, 1}, antenna::test::catalogue()).notes().at(0), "walk.csv");
    }

    void aSweepTakesMoreSeedsLater() {
        const Study study;
        QCOMPARE(runShell(study, "antenna sweep study.json --vary k=1,2 --seeds 2:3 --out x").status, 0);
        VERIFY_CONTAINS(runShell(study, "antenna sweep study.json --vary k=1,2 --seeds 5 --out x").err,
                        "holds 4 runs already; 6 to do");
        QCOMPARE(runShell(study, "antenna sweep study.json --vary k=1,2 --seeds 5 --out y").status, 0);
        QCOMPARE(runShell(study, "diff -r x y").status, 0);
        VERIFY_CONTAINS(sweep(study, "--vary k=1,2 --out x").err, "it has seeds 1 to 5, not seeds 1 to 2");
    }

    void aFinishedSweepSurvivesAFullDisk() {
        const Study study;
        QCOMPARE(sweep(study, "--out x").status, 0);
        const std::string before = runShell(study, "cksum x/*.*").out;
        QCOMPARE(runShell(study, "ulimit -f 0; antenna sweep study.json --seeds 2 --out x").status, 0);
        VERIFY_CONTAINS(runShell(study, "ulimit -f 0; antenna sweep study.json --seeds 3 --out x").err,
                        "x/sweep.json: cannot be written: File too large");
        QCOMPARE(runShell(study, "cksum x/*.*").out, before);
    }

    void aProjectCanBeMovedWithItsSweeps() {
        const Study study;
        std::filesystem::create_directory(study.path("here"));
        study.write("here/walkers.csv", "time,id,x,y\n0,1,0,0\n6,1,9,4\n");
        const Finished moved = runShell(
            study, "cd here && antenna sweep walkers.csv --seeds 1 --out shards/1 && "
                   "antenna merge shards/1 --out all && ! grep -r \"$PWD\" . && cd .. && mv here there && "
                   "antenna run there/shards/1/scenario.json && rm -r there/shards && "
                   "antenna run there/all/combinations/1.json");
        QVERIFY2(moved.status == 0, moved.err.c_str());
    }

    void ranksThatCannotJoinAreRefused() {
        const Study study;
        const Finished rank =
            runShell(study, "PMI_SIZE=4 PMI_RANK=3 OMPI_MCA_ess_singleton_isolated=1 OMPI_MCA_btl=self "
                            "ASAN_OPTIONS=detect_leaks=0 antenna sweep study.json --out x");
        VERIFY_CONTAINS(rank.err, "--shard I/N");
        QCOMPARE(rank.status, 2);
        QVERIFY(!std::filesystem::exists(study.path("x")));
    }
};

ANTENNA_TEST(ProvenanceTest)
#include "provenance_test.moc"
