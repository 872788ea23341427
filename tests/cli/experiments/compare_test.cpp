#include "tests/cli/experiments/sweeps.hpp"
#include "tests/support/suite.hpp"

#include <nlohmann/json.hpp>

using namespace antenna::test;

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void theDifferenceIsThatOfSingleRunsOnTheSameSeeds() {
        const Study study;
        const auto fill = [&](const char* strategy, const char* seed) {
            const Finished run =
                runAntenna({"run", study.scenario, "--strategy", strategy, "--seed", seed, "--json"});
            return nlohmann::json::parse(run.out).at("metrics").at("fill").get<double>();
        };
        const double first = fill("blacklist", "1") - fill("greedy", "1");
        const double second = fill("blacklist", "2") - fill("greedy", "2");
        QVERIFY(first != second);

        const Finished compared = runAntenna(
            {"compare", study.scenario, "--strategies", "greedy,blacklist", "--seeds", "2", "--json"});
        const nlohmann::json strategies = nlohmann::json::parse(compared.out).at("strategies");
        QVERIFY(strategies[0].at("difference").is_null());
        QCOMPARE(strategies[0].at("metrics").at("messages").at("mean").get<double>(), 0.0);
        QVERIFY(strategies[1].at("metrics").at("bytes").at("mean") > 0);
        VERIFY_NEAR(strategies[1].at("difference").at("fill").at("high").get<double>(),
                    (first + second) / 2 + 12.7062047 * std::abs(first - second) / 2, 1e-6);
    }

    void theTableShowsCostsBesideCoverage() {
        const Study study;
        const Finished compared =
            runAntenna({"compare", study.scenario, "--strategies", "greedy,blacklist", "--seeds", "1"});
        QCOMPARE(compared.status, 0);
        for (const char* part :
             {"k_coverage", "messages", "bytes", "\nblacklist", "One seed gives no interval"}) {
            VERIFY_CONTAINS(compared.out, part);
        }
    }

    void aControllerTakesPartAndItsFailuresAreReported() {
        const Study study;
        const Words command{"compare", study.scenario, "--strategies", "blacklist,external", "--seeds",
                            "2",       "--json"};
        const Finished same = runAntenna(command + Words{"--controller", "python3 -S -m antenna.blacklist"});
        QCOMPARE(nlohmann::json::parse(same.out)["strategies"][1]["difference"]["bytes"].dump(),
                 R"({"count":2,"high":0.0,"low":0.0,"mean":0.0})");

        const Finished failed = runAntenna(command + Words{"--controller", "exit 9"});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.err, "2 runs failed");
        const nlohmann::json strategies = nlohmann::json::parse(failed.out).at("strategies");
        QCOMPARE(strategies[0].at("runs").get<int>(), 2);
        QVERIFY(strategies[1].at("metrics").at("k_coverage").at("mean").is_null());
    }

    void slipsAreNamed() {
        const Study study;
        const auto complaint = [&](const Words& words) {
            return runAntenna(words + Words{study.scenario}).err;
        };
        VERIFY_CONTAINS(complaint({"compare", "--strategies", "greedy,blaklist"}),
                        "did you mean \"blacklist\"?");
        VERIFY_CONTAINS(complaint({"compare", "--strategies", "greedy", "--metric", "fil"}),
                        "did you mean \"fill\"?");
        VERIFY_CONTAINS(complaint({"run", "--strategy", "external"}), "--controller");
        VERIFY_CONTAINS(complaint({"run", "--controller", "true"}), "the controller will not be used");
        VERIFY_CONTAINS(complaint({"run", "--controller", "true", "--controller-timeout", "nan"}),
                        "seconds above 0");
    }
};

ANTENNA_TEST(CompareTest)
#include "compare_test.moc"
