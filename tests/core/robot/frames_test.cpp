#include "core/explain/explanation.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/suite.hpp"

#include <nlohmann/json.hpp>

using namespace antenna;

class FramesTest : public QObject {
    Q_OBJECT

private slots:
    void builtInStrategiesFitTheirMessages() {
        for (const char* strategy : {"blacklist", "a_cmommt", "auction", "linpro", "relay"}) {
            const Scenario crowd = test::scenarioOf(R"({"ticks": 40, "world": {"width": 200, "height": 200},
                "network": {"mtu": 116}, "targets": [{"count": 30}], "followers": [{"count": 20}]})",
                                                    {.strategy = strategy});
            std::uint32_t largest = 0;
            for (const Frame& frame : test::framesOf(crowd)) {
                for (const SentMessage& message : frame.traffic.sent) {
                    largest = std::max(largest, message.bytes);
                }
            }
            QVERIFY2(largest > 100 && largest <= 116, strategy);
        }
    }

    void aLargerMessageNeverGoesAndIsWarnedOf() {
        const Json result =
            test::resultOf(test::scenarioOf(R"({"ticks": 5, "network": {"mtu": 18, "budget": 99},
            "followers": [{"count": 2, "position": [5, 5], "strategy": "linpro"}]})"));
        QVERIFY(result["messages"]["report"]["too_large"] == 10 &&
                result["messages"]["report"]["bytes"] == 0);
        VERIFY_CONTAINS(result["warnings"][0].get<std::string>(), "more than network.mtu");
    }

    void aChannelsTypeGivesItsDefaults() {
        const auto networkOf = [](const std::string& keys) {
            return test::scenarioOf(R"({"network": )" + keys + "}").settings().network;
        };
        QCOMPARE(networkOf("{}").largestMessage(), HUGE_VAL);
        QCOMPARE(networkOf(R"({"channel": {}})").largestMessage(), 2304);
        QCOMPARE(networkOf(R"({"channel": "esp-now"})").largestMessage(), 250);
        QCOMPARE(networkOf(R"({"channel": "esp-now", "mtu": 1470})").largestMessage(), 1470);
        const ChannelSettings slow = networkOf(R"({"channel": {"type": "802.15.4", "slot": "1 ms"}})")
                                         .channel.value_or(ChannelSettings());
        QCOMPARE(slow.slot, 1e-3);
        // The longest frame is 133 bytes on the air, at 32 microseconds each.
        VERIFY_NEAR(ChannelTiming{slow}.frameSeconds(116), 133 * 32e-6, 1e-12);
    }

    void aDepthWithoutABudgetIsWarnedOf() {
        VERIFY_CONTAINS(test::scenarioOf(R"({"network": {"budget_depth": 116}})").warnings().at(0).text,
                        R"(set "mtu")");
    }

    void explainNamesAnEmptyBatteryAndSlowWheels() {
        const auto causeWith = [](const std::string& keys) {
            const auto history = test::historyOf(R"({"ticks": 30, "k": 1,
                "targets": [{"position": [500, 500], "speed": 1, "motion": {"type": "waypoints", "points": [[900, 500]]}}],
                "followers": [{"position": [495, 500], "heading": 180, "sense_radius": 10, "strategy": "greedy", )" +
                                                 keys + "}]}");
            const Finding finding = explain(*history, 0, 20).findings.at(0);
            return finding.cause + (finding.text.ends_with("has failed since") ? " twice" : "");
        };
        QCOMPARE(causeWith(R"("battery": {"capacity": 10, "idle": 1})"), "battery");
        QCOMPARE(causeWith(R"("drive": "differential", "max_yaw_rate": 2)"), "turning");
    }
};

ANTENNA_TEST(FramesTest)
#include "frames_test.moc"
