#include "tests/core/radio/talkers.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>

#include <set>

using namespace antenna;
using namespace antenna::test;

class LinksTest : public QObject {
    Q_OBJECT

    /// For each tick, whether each of two agents' messages to the other failed.
    static std::vector<std::array<bool, 2>> failuresIn(const Json& scene) {
        std::vector<std::array<bool, 2>> failures(scene["ticks"].get<std::size_t>());
        for (Run run(withTalkers(scene)); !run.done();) {
            for (const Settlement& row : run.step({.traffic = true}).traffic.settled) {
                failures[row.sent][row.from] = row.outcome != Outcome::Delivered;
            }
        }
        return failures;
    }

private slots:
    void deliveryFollowsTheNormalDistribution() {
        for (const double distance : {50, 80, 100, 130, 170}) {
            const Json talk =
                talkIn(radioScene(R"({"fading": {"exponent": 2.5, "shadowing": 5, "coherence": 1}})", 8001,
                                  {talkerAt(100), listenerAt(100 + distance)}));
            const double z = 10 * 2.5 * std::log10(100 / distance) / 5;
            VERIFY_NEAR(talk["delivered"].get<double>() / 8000, std::erfc(-z / std::sqrt(2)) / 2, 0.02);
            QVERIFY(talk[distance <= 100 ? "faded" : "unheard"] > 0);
            QVERIFY(talk[distance <= 100 ? "unheard" : "faded"] == 0);
        }
    }

    void luckHasABoundAndADirectedMessageBeyondTheRadiusIsOutOfRange() {
        // Three deviations of 4 dB are worth a factor of 2.51.
        const char* network = R"({"fading": {"coherence": 1}})";
        QVERIFY(talkIn(radioScene(network, 9000,
                                  {talkerAt(0, {{"to", 1}}), listenerAt(252)}))["out_of_range"] == 9000);
        QVERIFY(talkIn(radioScene(network, 9000, {talkerAt(0, {{"to", 1}}), listenerAt(250)}))["delivered"] >
                0);
    }

    void aPairKeepsItsLuckBothWaysForItsCoherence() {
        const auto failures =
            failuresIn(radioScene(R"({"fading": {"coherence": 7}})", 700, {talkerAt(0), talkerAt(100)}));
        std::set<std::size_t> phases;
        for (std::size_t tick = 1; tick < failures.size(); ++tick) {
            QCOMPARE(failures[tick][0], failures[tick][1]);
            if (failures[tick] != failures[tick - 1]) {
                phases.insert(tick % 7);
            }
        }
        QCOMPARE(phases.size(), 1U);
    }

    void eachWallCostsItsLossAndWallsThatTouchCountOnce() {
        // At half the radius there are 9.03 dB to spare.
        const auto delivered = [](const char* obstacles) {
            Json scene = radioScene(R"({"fading": {"shadowing": 0, "wall_loss": 5}})", 3,
                                    {talkerAt(100), listenerAt(150)});
            scene["world"]["obstacles"] = Json::parse(obstacles);
            return talkIn(scene)["delivered"] == 2;
        };
        QVERIFY(delivered(R"([{"rect": [110, 0, 120, 900]}])"));
        QVERIFY(delivered(R"([{"rect": [110, 0, 120, 900]}, {"rect": [120, 0, 130, 900]}])"));
        QVERIFY(!delivered(R"([{"rect": [110, 0, 120, 900]}, {"circle": [135, 500, 5]}])"));
    }

    void outagesHaveTheStatedShareAndLength() {
        for (const auto& [loss, burst] :
             {std::pair(0.3, 30.0), {0.1, 4}, {0.8, 6}, {0.2, 1}, {0.5, 1}, {0.6, 2}}) {
            const int ticks = 2000 * static_cast<int>(burst + 2);
            const auto failures =
                failuresIn(radioScene(fmt::format(R"({{"loss": {}, "burst": {}}})", loss, burst).c_str(),
                                      ticks, {talkerAt(0), talkerAt(1)}));
            double out = 0;
            double outages = 0;
            for (std::size_t tick = 1; tick < failures.size(); ++tick) {
                QCOMPARE(failures[tick][0], failures[tick][1]);
                out += failures[tick][0] ? 1 : 0;
                outages += failures[tick][0] && !failures[tick - 1][0] ? 1 : 0;
            }
            VERIFY_NEAR(out / ticks, loss, loss / 10);
            VERIFY_NEAR(out / outages, burst, burst / 10);
        }
    }

    void pairsAreOutIndependentlyEvenInEndlessOutages() {
        Json crowd = talkerAt(0);
        crowd["count"] = 60;
        VERIFY_NEAR(talkIn(radioScene(R"({"loss": 0.25, "burst": 1e9})", 2, {crowd}))["lost"].get<double>() /
                        (2 * 60 * 59),
                    0.25, 0.04);
        QVERIFY(talkIn(radioScene(R"({"loss": 1, "burst": 1})", 2, {crowd}))["lost"] == 2 * 60 * 59);
    }
};

ANTENNA_TEST(LinksTest)
#include "links_test.moc"
