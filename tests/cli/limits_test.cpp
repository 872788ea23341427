#include "core/base/job_limits.hpp"
#include "core/experiment/run_queue.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/suite.hpp"

#include <sys/mman.h>

#include <cstring>

using namespace antenna;
using test::runShell;

namespace {

constexpr std::size_t megabyte = 1U << 20U;

/// Memory that is resident for as long as this lives, whatever the allocator does.
std::shared_ptr<void> resident(std::size_t bytes) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    std::memset(start, 1, bytes);
    return {start, [bytes](void* each) { munmap(each, bytes); }};
}

/// Takes so many megabytes on each tick, and tells the engine nothing.
struct Hoarder {
    struct Settings {
        int megabytes = 1;
        void declare(Declaration& keys) { keys.add("megabytes", megabytes, ""); }
    };
    std::vector<std::shared_ptr<void>> hoard;

    Decision decide(const Settings& settings, Situation& /*me*/) {
        hoard.push_back(resident(static_cast<std::size_t>(settings.megabytes) * megabyte));
        return {};
    }
};

Scenario hoarding(int ticks) {
    static const Catalogue catalogue = [] {
        Catalogue all = test::catalogue();
        all.add(followerStrategy<Hoarder>("hoarder", ""));
        return all;
    }();
    return Scenario::parse(Json{{"ticks", ticks}, {"followers", {{{"strategy", "hoarder"}}}}}.dump(),
                           catalogue);
}

Json manyGroupsAndEvents(int events) {
    Json scenario{{"ticks", 3}, {"followers", Json(300, Json::object())}, {"events", Json::array()}};
    for (int event = 0; event < events; ++event) {
        scenario["events"].push_back({{"tick", event}, {"set", {{"followers.*.speed", 1 + event % 3}}}});
    }
    return scenario;
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void init() {
        if (constexpr std::uint64_t terabyte = 1ULL << 40U; ProcessMemory::now().mapped > terabyte) {
            QSKIP("a sanitizer's own memory swamps these limits");
        }
    }

    void theLimitsAreThoseOfTheJobsOwnControlGroups_data() {
        QTest::addColumn<QByteArray>("setup");
        QTest::addColumn<int>("cores");
        const auto row = [](const char* name, const char* setup, int cores) {
            QTest::newRow(name) << QByteArray(setup) << cores;
        };
        row("systemd or Slurm, version 2",
            "echo 0::/job/step >$own; mkdir -p job/step; echo 5000 >job/memory.max; echo max "
            ">job/step/memory.max;"
            "echo 250000 100000 >job/step/cpu.max; echo max 100000 >job/cpu.max",
            3);
        row("Docker, version 2", "echo 0::/ >$own; echo 5000 >memory.max; echo 50000 100000 >cpu.max", 1);
        row("Slurm, version 1",
            "printf '4:memory:/slurm/7\\n2:cpu,cpuacct:/slurm/7\\n' >$own; mkdir -p memory/slurm/7 "
            "cpu,cpuacct/slurm/7;"
            "echo 9223372036854771712 >memory/memory.limit_in_bytes; echo 5000 "
            ">memory/slurm/7/memory.limit_in_bytes;"
            "cd cpu,cpuacct; echo -1 >cpu.cfs_quota_us; echo 100000 | tee cpu.cfs_period_us "
            "slurm/7/cpu.cfs_period_us;"
            "echo 400000 >slurm/7/cpu.cfs_quota_us",
            4);
        row("Docker, version 1",
            "printf '4:memory:/docker/a\\n2:cpu:/docker/a\\n' >$own; mkdir memory cpu; echo 5000 "
            ">memory/memory.limit_in_bytes; echo 200000 >cpu/cpu.cfs_quota_us; echo 100000 "
            ">cpu/cpu.cfs_period_us",
            2);
    }

    void theLimitsAreThoseOfTheJobsOwnControlGroups() {
        QFETCH(QByteArray, setup);
        QFETCH(int, cores);
        const test::Scratch root;
        runShell(root,
                 "mkdir -p proc/self sys/fs/cgroup && own=$PWD/proc/self/cgroup && cd sys/fs/cgroup && { " +
                     setup.toStdString() + "; }");
        QCOMPARE(JobLimits::read(root.path("")).memory, 5000U);
        QCOMPARE(JobLimits::read(root.path("")).cores, static_cast<unsigned>(cores));
    }

    void aSweepMakesDoWithTheThreadsThatItCanHave() {
        // With the large stacks, even the few threads that seem to fit cannot all be started.
        for (const std::string limits : {"ulimit -v 1024000", "ulimit -v 1024000; ulimit -s 300000"}) {
            const test::Scratch scratch;
            const test::Finished sweep = runShell(
                scratch,
                limits + "; timeout -s KILL 300 antenna sweep lesson --threads 128 --seeds 150 --out x");
            QVERIFY2(sweep.status == 0, sweep.err.c_str());
            QCOMPARE(test::csvRows(scratch.path("x/runs.csv")).size(), 150U);
        }
    }

    void centralAndManyEventsKeepWithinTheLimit() {
        const test::Scratch scratch;
        scratch.write("central.json", Json{{"ticks", 1},
                                           {"targets", {{{"count", 1000}}}},
                                           {"followers", {{{"count", 3000}, {"strategy", "central"}}}}}
                                          .dump());
        scratch.write("events.json", manyGroupsAndEvents(1000).dump());
        for (const std::string name : {"central.json", "events.json"}) {
            const test::Finished run =
                runShell(scratch, "ulimit -d 150000; antenna run --threads 1 --max-memory 100M " + name);
            QVERIFY2(run.status == 0, run.err.c_str());
        }
        VERIFY_CONTAINS(runShell(scratch, "antenna run --max-memory 3M events.json").err,
                        "the scenario's events would take the run past 3 MB");
    }

    void growthThatNobodyDeclaredStopsARunNearItsLimit() {
        Run run(hoarding(500), {1, 40 * megabyte});
        VERIFY_CONTAINS(test::errorOf([&] { play(run); }),
                        "the agents and what they keep in mind would take");
        QVERIFY(run.ticks() >= 35 && run.ticks() <= 41);
    }

    void aRunIsNotBlamedForItsHostsMemory() {
        std::vector hosts{resident(100 * megabyte)};
        Run run(hoarding(20), {1, 40 * megabyte});
        while (!run.done()) {
            hosts.push_back(resident(5 * megabyte));
            run.step();
        }
        QCOMPARE(run.ticks(), 20);
    }

    void aRunOfASweepIsNotBlamedForTheOthers() {
        const Experiment experiment(hoarding(30),
                                    {{Axis::parse("followers.0.strategy.megabytes=1,2")}, {1, 6}});
        Results results(experiment.plan());
        LocalQueue queue(experiment.plan().runs(), [&](const RunResult& result) { results.add(result); });
        workThrough(queue, 12, experiment, {4, 40 * megabyte});
        QCOMPARE(results.seedsOf(0).size(), 6U);
        QCOMPARE(results.runs().size() + results.failures().size(), 12U);
    }
};

ANTENNA_TEST(LimitsTest)
#include "limits_test.moc"
