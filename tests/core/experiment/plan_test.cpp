#include "core/experiment/plan.hpp"
#include "tests/support/suite.hpp"

#include <algorithm>

using namespace antenna;
using namespace std::string_literals;

class PlanTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;

private slots:
    void rangesIncludeTheirEndAndKeepTheirDecimals() {
        QCOMPARE(Axis::parse("n=8:20:4").values, (Texts{"8", "12", "16", "20"}));
        QCOMPARE(Axis::parse("n=1, 5:7, 10:15:4").values, (Texts{"1", "5", "6", "7", "10", "14"}));
        QCOMPARE(Axis::parse("n=0:0.3:0.1").values, (Texts{"0", "0.1", "0.2", "0.3"}));
        QCOMPARE(Axis::parse("n=0.3:-0.3:-0.3").values, (Texts{"0.3", "0", "-0.3"}));
        QCOMPARE(Axis::parse("n=1000000:2000000:1e6").values, (Texts{"1000000", "2000000"}));
    }

    void commasInsideJsonDoNotSplit() {
        const Axis axis = Axis::parse("p=[1,2],{\"a\":\"],\",\"b\":[3]},\"x,\\\"y\",6\" nail,a=b");
        QCOMPARE(axis.values, (Texts{"[1,2]", "{\"a\":\"],\",\"b\":[3]}", "\"x,\\\"y\"", "6\" nail", "a=b"}));
        QCOMPARE(axis.label(2), "x,\"y"s);
    }

    void numbersStayNumbersAndTextStaysText() {
        const Axis axis = Axis::parse(R"(p=-1.50,=1+1,"a,b")");
        QCOMPARE(axis.field(0), "-1.5"s);
        VERIFY_CONTAINS(axis.field(1), "'=1+1");
        QCOMPARE(axis.field(2), "\"a,b\""s);
    }

    void aBadListSaysWhy_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        QTest::newRow("no path") << "1,2" << "is not PATH=VALUES";
        QTest::newRow("no values") << "n=" << "--vary: n: a value is missing";
        QTest::newRow("two commas") << "n=1,,2" << "a value is missing";
        QTest::newRow("twice") << "n=1,0:2" << "\"1\" is given twice";
        QTest::newRow("spelt twice") << "n=0.1,0.10" << "is given twice";
        QTest::newRow("no step") << "n=1:5:0" << "never reaches its end";
        QTest::newRow("backwards") << "n=5:1" << "never reaches its end";
        QTest::newRow("endless") << "n=0:1e300:1" << "more than 100,000 values";
        QTest::newRow("bracket") << "n=[1,2" << "bracket that is never closed";
        QTest::newRow("two lines") << "n=\"a\\nb\"" << "one line";
    }

    void aBadListSaysWhy() {
        QFETCH(QString, text);
        QFETCH(QString, cause);
        VERIFY_CONTAINS(test::errorOf([&] { Axis::parse(text.toStdString()); }), cause.toStdString());
    }

    void seedsAndShardsAreReadStrictly() {
        QCOMPARE(Seeds::parse("20"), (Seeds{1, 20}));
        QCOMPARE(Seeds::parse("18446744073709551615:18446744073709551615").last(), UINT64_MAX);
        for (const char* text : {"0", "-1", "2.5", "9:8", "0:18446744073709551615", ""}) {
            VERIFY_CONTAINS(test::errorOf([&] { Seeds::parse(text); }), "--seeds");
        }
        for (const char* text : {"0/4", "5/4", "1/0", "1", "1/-4"}) {
            VERIFY_CONTAINS(test::errorOf([&] { Shard::parse(text); }), "--shard");
        }
    }

    void anImpossiblePlanIsRefused() {
        const auto refusal = [](const SweepPlan& plan) { return test::errorOf([&] { plan.check(); }); };
        VERIFY_CONTAINS(refusal({{Axis::parse("seed=1,2")}}), "--seeds");
        VERIFY_CONTAINS(refusal({{Axis::parse("k=1"), Axis::parse("k=2")}}), "varied twice");
        VERIFY_CONTAINS(refusal({{Axis::parse("a=1:1000"), Axis::parse("b=1:1000")}}),
                        "100,000 combinations");
    }

    void theLastAxisChangesFastest() {
        const SweepPlan plan{{Axis::parse("a=1,2"), Axis::parse("b=x,y,z")}};
        QCOMPARE(plan.describe(RunKey{4, 7}), "a=2, b=y, seed 7"s);
        for (std::size_t combination = 0; combination < plan.combinations(); ++combination) {
            QCOMPARE(plan.combinationOf(plan.choicesOf(combination)), combination);
        }
    }

    void shardsShareOutEveryRunOnce() {
        const SweepPlan plan{{Axis::parse("a=1,2,3")}, {5, 4}};
        for (const std::uint64_t shards : {1, 5, 12, 13}) {
            std::vector<RunKey> joined;
            for (std::uint64_t number = 1; number <= shards; ++number) {
                for (const RunKey run : plan.runs({number, shards})) {
                    QCOMPARE(plan.shardOf(run, shards), number);
                    joined.push_back(run);
                }
            }
            std::ranges::sort(joined);
            QCOMPARE(joined.size(), 12U);
            QCOMPARE(joined, plan.runs());
        }
        QCOMPARE(plan.runs({2, UINT64_MAX}).size(), 1U);
    }
};

ANTENNA_TEST(PlanTest)
#include "plan_test.moc"
