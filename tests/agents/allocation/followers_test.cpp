#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using test::bodyOf;

// BlackList's rules are held to exact message logs by the conformance test.
class FollowersTest : public QObject {
    Q_OBJECT

private slots:
    void greedyTakesTheNearestUnlessItHasACone() {
        const auto choiceWith = [](const char* angle) {
            const Frame frame =
                test::framesOf(test::scenarioOf(R"({"ticks": 1,
                "targets": [{"position": [499, 500], "motion": "still"}, {"position": [500.2, 500.9], "motion": "still"}, {"position": [502, 500], "motion": "still"}],
                "followers": [{"position": [500, 500], "heading": 0, "strategy": {"type": "greedy", "standoff": 2}}]})",
                                                {.assignments = {{"followers.0.sense_angle", angle}}}))
                    .front();
            return test::bodyOf(frame, "F0").following;
        };
        QCOMPARE(choiceWith("360"), 1U);
        QCOMPARE(choiceWith("180"), 2U);
    }

    void sharingEverythingCostsMoreAndDecidesAlike() {
        const Scenario published =
            Scenario::open("handoff", test::catalogue(), {.assignments = {{"ticks", "600"}}});
        Json everything = test::resultOf(published);
        Json targets =
            test::resultOf(published.with({.assignments = {{"followers.0.strategy.share", "targets"}}}));
        QVERIFY(everything["metrics"]["bytes_per_tick"] > targets["metrics"]["bytes_per_tick"]);
        everything["metrics"].erase("bytes_per_tick");
        targets["metrics"].erase("bytes_per_tick");
        QVERIFY(everything["metrics"] == targets["metrics"]);
    }

    void aTellCostsItsHeaderAndItsEntries() {
        const Frame frame =
            test::framesOf(test::scenarioOf(R"({"ticks": 1, "targets": [{"position": [5, 6.5]}],
            "followers": [{"position": [1, 2], "strategy": {"share": "everything"}}]})"))[0];
        QCOMPARE(frame.traffic.sent[0].bytes, 16U + 2 * 24);
        VERIFY_CONTAINS(frame.traffic.sent[0].payloadJson(frame.info->world, frame.info->names),
                        R"({"agent":"T0","target":true,"x":5.0,"y":6.5,"tick":0})");
    }

    void theLessonShowsARefusalAndAHandOff() {
        const Scenario lesson = Scenario::open("lesson", test::catalogue());
        std::vector<SentMessage> log;
        for (const Frame& frame : test::framesOf(lesson)) {
            log.insert(log.end(), frame.traffic.sent.begin(), frame.traffic.sent.end());
        }
        const auto refusal = std::ranges::find_if(
            log, [](const SentMessage& message) { return message.answers != noMessage; });
        QVERIFY(refusal != log.end() && log.size() < 60);
        QCOMPARE(log[static_cast<std::size_t>(refusal->answers)].from, refusal->to);
        QVERIFY(test::resultOf(lesson)["metrics"]["handoffs"] == 1);
    }

    void greedyTakesTheTargetNearestItsViewCentreAndBacksOff() {
        const auto frames = test::framesOf(test::scenarioOf(R"({"ticks": 2,
            "targets": [{"position": [495, 502], "motion": "still"}, {"position": [510, 500], "motion": "still"}],
            "followers": [{"position": [500, 500], "heading": 0, "sense_angle": 359, "strategy": {"type": "greedy", "standoff": 20}}]})"));
        QCOMPARE(bodyOf(frames[0], "F0").following, 1U);
        QCOMPARE(bodyOf(frames[1], "F0").position, (Vec2{498, 500}));
        QCOMPARE(bodyOf(frames[1], "F0").facing, (Vec2{1, 0}));
        QVERIFY(frames[0].traffic.sent.empty());
    }

    void anIdleGreedyFollowerSpinsItsViewCone() {
        const auto frames = test::framesOf(test::scenarioOf(R"({"ticks": 3,
            "followers": [{"position": [500, 500], "heading": 0, "sense_angle": 60, "max_turn": 36, "strategy": {"type": "greedy", "idle": "zigzag"}}]})"));
        VERIFY_NEAR(angleOf(bodyOf(frames[2], "F0").facing), 72, 1e-9);
        QCOMPARE(bodyOf(frames[2], "F0").position, (Vec2{504, 500}));
    }
};

ANTENNA_TEST(FollowersTest)
#include "followers_test.moc"
