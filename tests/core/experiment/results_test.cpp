#include "core/experiment/tables.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace std::string_literals;

class ResultsTest : public QObject {
    Q_OBJECT

    static Results resultsOf(const char* axis, const std::vector<RunResult>& runs) {
        Results results({{Axis::parse(axis)}, {1, 4}});
        for (const RunResult& run : runs) {
            results.add(run);
        }
        return results;
    }

    static RunResult covering(std::size_t combination, std::uint64_t seed, std::optional<double> share) {
        return {{combination, seed}, "f", {{"k_coverage", share}}};
    }

private slots:
    void failuresAndEmptyValuesAreNeverAveragedIn() {
        const Results results = resultsOf("n=1,2,3", {covering(0, 1, 0.25),
                                                      covering(0, 2, 0.25),
                                                      covering(0, 3, {}),
                                                      {.key = {0, 4}, .failure = "broke"},
                                                      covering(1, 1, 0.5)});
        QCOMPARE(derivedTables(results, {})["summary.csv"],
                 "n,runs,k_coverage_mean,k_coverage_low,k_coverage_high\n"
                 "1,3,0.25,0.25,0.25\n"
                 "2,1,0.5,,\n"
                 "3,0,,,\n"s);
        QCOMPARE(failuresTable(results), "n,seed,error\n1,4,broke\n"s);
    }

    void differencesArePairedBySeed() {
        const Results results = resultsOf(
            "n=1,2", {covering(0, 1, 10), covering(0, 2, 50), covering(0, 3, 90), covering(0, 4, 999),
                      covering(1, 3, 93), covering(1, 1, 11), covering(1, 2, 52)});
        const Estimate difference = results.pairedDifference(1, 0, "k_coverage");
        QCOMPARE(difference.count, 3U);
        QCOMPARE(*difference.mean, 2.0);
        VERIFY_NEAR(*difference.high, 2 + 4.302653 / std::sqrt(3.0), 1e-6);
    }

    void columnsDoNotDependOnWhichRunCameFirst() {
        const RunResult first{{0, 1}, "a", {{"zeal", 1}, {"exact_k", 2}}};
        const RunResult second{{1, 1}, "b", {{"awe", 3}, {"k_coverage", 4}}};
        const std::string table =
            "n,seed,fingerprint,k_coverage,exact_k,awe,zeal\n1,1,a,,2,,1\n2,1,b,4,,3,\n";
        QCOMPARE(runsTable(resultsOf("n=1,2", {first, second})), table);
        QCOMPARE(runsTable(resultsOf("n=1,2", {second, first})), table);
    }

    void awkwardTextAndEveryDigitSurviveTheTable() {
        const char* axis = "name=\"a,b\",\"say \\\"hi\\\"\",=1+1,<b>,'quoted,-3";
        std::vector<RunResult> runs;
        runs.reserve(6);
        for (std::size_t combination = 0; combination < 6; ++combination) {
            runs.push_back({{combination, 2}, "0e12", {{"=m,\"", -1.0 / 3}, {"tiny", 5e-324}}});
        }
        const std::string table = runsTable(resultsOf(axis, runs));
        QVERIFY(table.find("\n=") == std::string::npos && table.find(",=") == std::string::npos);
        Results read = resultsOf(axis, {});
        readRunsTable(table, "runs.csv", read);
        QCOMPARE(runsTable(read), table);
        QVERIFY(read.value({5, 2}, "=m,\"") == -1.0 / 3);
    }

    void aTableCutAnywhereGivesItsWholeRows() {
        const std::string table = runsTable(resultsOf("n=1", {covering(0, 1, 0.125), covering(0, 2, 0.375)}));
        for (std::size_t size = 0; size <= table.size(); ++size) {
            const std::string cut = table.substr(0, size);
            Results read = resultsOf("n=1", {});
            readRunsTable(cut, "runs.csv", read);
            QCOMPARE(std::ssize(read.runs()), std::max<std::ptrdiff_t>(std::ranges::count(cut, '\n') - 1, 0));
        }
    }

    void aDamagedTableIsRefusedWithItsLine() {
        const auto refusal = [](const std::string& text) {
            Results read = resultsOf("n=1", {});
            return test::errorOf([&] { readRunsTable(text, "runs.csv", read); });
        };
        const std::string header = "n,seed,fingerprint,m\n";
        VERIFY_CONTAINS(refusal("n;seed;fingerprint\n"), "runs.csv:1: column 1 must be \"n\"");
        VERIFY_CONTAINS(refusal("n,seed,fingerprint,m,\n"), "column 5 has no name of its own");
        VERIFY_CONTAINS(refusal(header + "1,1,f\n"), "runs.csv:2: has 3 fields");
        VERIFY_CONTAINS(refusal(header + "7,1,f,0\n"), "\"7\" is not one of this sweep's values of n");
        VERIFY_CONTAINS(refusal(header + "1,9,f,0\n"), "\"9\" is not among this sweep's seeds 1 to 4");
        VERIFY_CONTAINS(refusal(header + "1,1,f,x\n"), "m is \"x\", not a number");
        VERIFY_CONTAINS(refusal(header + "1,1,f,0\n1,1,f,0\n"), "runs.csv:3: repeats the run");
    }
};

ANTENNA_TEST(ResultsTest)
#include "results_test.moc"
