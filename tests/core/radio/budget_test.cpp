#include "tests/core/radio/talkers.hpp"
#include "tests/support/suite.hpp"

#include <set>

using namespace antenna;
using namespace antenna::test;

class BudgetTest : public QObject {
    Q_OBJECT

private slots:
    void aMessageGoesOnlyWhenItIsPaidFor() {
        const Scenario scenario =
            withTalkers(radioScene(R"({"budget": 10})", 20, {talkerAt(0, {{"bytes", 25}}), listenerAt(1)}));
        std::vector<Tick> sent;
        for (const Frame& frame : framesOf(scenario)) {
            if (frame.bytesSent > 0) {
                sent.push_back(frame.tick);
            } else {
                QCOMPARE(frame.traffic.settled.back().outcome, Outcome::OverBudget);
                QCOMPARE(frame.traffic.settled.back().to, nobody);
            }
        }
        QCOMPARE(sent, (std::vector{2, 4, 7, 9, 12, 14, 17, 19}));
        const Json result = resultOf(scenario);
        QVERIFY(result["messages"]["talk"]["over_budget"] == 12 &&
                result["messages"]["talk"]["bytes"] == 200);
        QVERIFY(result["metrics"]["bytes_per_tick"] == 5 && !result.contains("warnings"));
    }

    void anAllowanceStopsAtItsDepth() {
        Json scene = radioScene(R"({"budget": 10, "budget_depth": 100})", 51,
                                {talkerAt(0, {{"bytes", 20}, {"messages", 0}})});
        scene["events"] = Json::parse(R"([{"tick": 50, "set": {"followers.0.strategy.messages": 9}}])");
        QVERIFY(talkIn(scene)["bytes"] == 100);
    }

    void aMessageThatCanNeverGoIsWarnedOfOnce() {
        const Json result =
            resultOf(withTalkers(radioScene(R"({"budget": 100})", 30, {talkerAt(0, {{"bytes", 1501}})})));
        QCOMPARE(result["warnings"].size(), 1U);
        VERIFY_CONTAINS(result["warnings"][0].get<std::string>(), "F0's \"talk\" takes 1501 bytes");
    }

    void builtInStrategiesCutTheirMessagesToTheDepth() {
        for (const std::string strategy : {"blacklist", "a_cmommt", "auction", "linpro", "relay"}) {
            const Json result = resultOf(scenarioOf(R"({"ticks": 30, "world": {"width": 150, "height": 150},
                "network": {"budget": 90, "budget_depth": 100}, "targets": [{"count": 30}], "followers": [{"count": 9}]})",
                                                    {strategy}));
            QVERIFY2(!result.contains("warnings") && result["metrics"]["bytes_per_tick"] > 20,
                     strategy.c_str());
        }
    }

    void eventsSwitchEffectsOnAndOff() {
        Json scene = radioScene("{}", 40, {talkerAt(0), listenerAt(90)});
        scene["events"] = Json::parse(R"([{"tick": 10, "set": {"network.budget": 0}},
            {"tick": 20, "set": {"network.budget": null, "network.fading.shadowing": 30, "network.fading.coherence": 1}},
            {"tick": 30, "set": {"network.fading": false, "network.channel": true}}])");
        const auto frames = framesOf(withTalkers(scene));
        std::map<Outcome, std::set<Tick>> ticksOf;
        for (const Frame& frame : frames) {
            for (const Settlement& row : frame.traffic.settled) {
                ticksOf[row.outcome].insert(row.sent / 10);
            }
        }
        QCOMPARE(ticksOf[Outcome::OverBudget], std::set{1});
        QCOMPARE(ticksOf[Outcome::Faded], std::set{2});
        QCOMPARE(ticksOf[Outcome::Delivered], (std::set{0, 2, 3}));
    }

    void settingsThatCannotWorkSayWhy() {
        for (const auto& [network, words] :
             {std::pair(R"({"budget": -1})", "network.budget: must be at least 0"),
              {R"({"channel": {"slot": 0.2}})", "network.channel.slot: is longer than a tick"},
              {R"({"channel": {"slot": 1e-15}})", "would pass the limit of 1,000,000,000 slots"},
              {R"({"channel": {"bitrate": 100}})", "takes 2.88 s, which is more than the lifetime of 0.5 s"},
              {R"({"channel": {"lifetime": 1e6}})", "lifetime: must be at most the limit of 10,000 ticks"},
              {R"({"loss": 0.9, "burst": 2})",
               "network.burst: is too short for a loss of 0.9: outages must last at least 9"}}) {
            VERIFY_CONTAINS(errorOf([&, keys = network] { withTalkers(radioScene(keys, 1, {})); }), words);
        }
        VERIFY_CONTAINS(refusalOf(R"({"events": [{"tick": 1, "set": {"network.channel.slot": 5}}]})"),
                        "is longer than a tick");
    }
};

ANTENNA_TEST(BudgetTest)
#include "budget_test.moc"
