#include "core/explain/explanation.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;

namespace {

/// A follower that stands at (x, 500) until it has a target.
std::string followerAt(int x, const std::string& more = R"("strategy": {"idle": "stay"})") {
    return fmt::format(R"({{"position": [{}, 500], "heading": 0, {}}})", x, more);
}

std::string targetAt(int x, const std::string& more = R"("k": 1)") {
    return fmt::format(R"({{"position": [{}, 500], "motion": "still", {}}})", x, more);
}

std::string worldOf(const std::string& targets, const std::string& followers,
                    const std::string& more = R"("seed": 1)") {
    return fmt::format(R"({{"ticks": 80, "targets": [{}], "followers": [{}], {}}})", targets, followers,
                       more);
}

const std::string runner =
    R"({"k": 1, "speed": 5, "motion": {"type": "waypoints", "points": [[100, 500], [900, 500]]}})";
const std::string greedy = R"("strategy": {"type": "greedy", "idle": "stay"})";
const std::string pair = followerAt(505) + "," + followerAt(540);
const std::string deadAir = R"("events": [{"tick": 1, "set": {"network.loss": 1}}])";

void addCase(const char* name, const std::string& scenario, const char* target, int tick, const char* cause,
             const char* text, int linkedTick, const char* linkedType = "") {
    QTest::newRow(name) << scenario << std::string(target) << tick << std::string(cause) << std::string(text)
                        << linkedTick << std::string(linkedType);
}

} // namespace

class ExplanationTest : public QObject {
    Q_OBJECT

    static void addCasesOfIgnorance() {
        addCase("never heard of it", worldOf(targetAt(500), followerAt(900)), "T0", 50, "never_heard",
                "F0 never heard of T0", 50);
        addCase(
            "too sluggish to keep up",
            worldOf(runner, followerAt(95, R"("speed": 9, "sense_radius": 20, "max_acceleration": 0.005)")),
            "T0", 40, "inertia", "F0 could not change its velocity fast enough to keep T0 in sight at 4", 4);
        addCase("follower failed",
                worldOf(targetAt(500), followerAt(505), R"("events": [{"tick": 30, "remove": "F0"}])"), "T0",
                50, "failed", "F0 failed at 30, while covering T0", 30);
        addCase("news lost",
                worldOf(targetAt(500, R"("k": 2)"), followerAt(500) + "," + followerAt(620),
                        R"("network": {"loss": 1})"),
                "T0", 20, "message_lost", "F1 never heard of T0: F0 sees it, but its tell at 19 was lost", 19,
                "tell");
        addCase("on its way", worldOf(targetAt(500, R"("k": 2)"), followerAt(500) + "," + followerAt(640)),
                "T0", 5, "approaching", "F1 follows T0 from 132 away, and senses only 100", 5);
        addCase("forgot",
                worldOf(targetAt(500, R"("k": 2)"), followerAt(500) + "," + followerAt(640, R"("speed": 0)"),
                        R"("events": [{"tick": 5, "remove": "F0"}])"),
                "T0", 50, "forgot", "F1 forgot T0 at 15", 15);
        addCase("hidden",
                worldOf(targetAt(500), followerAt(560, greedy),
                        R"("world": {"obstacles": [{"circle": [530, 500, 9]}]})"),
                "T0", 5, "hidden", "F0 is 60 away and has T0 behind an obstacle", 5);
        addCase("out of view",
                worldOf(targetAt(500), followerAt(560, R"("sense_angle": 60, "max_turn": 1, )" + greedy)),
                "T0", 5, "out_of_view", "outside its view cone", 5);
    }

private slots:
    void aReasonOfThePastIsNotToldAsOfThePresent() {
        const auto history = test::historyOf(
            (worldOf(targetAt(500), followerAt(560, R"("speed": 0, "strategy": {"blacklist_ticks": 500})"),
                     R"("events": [{"tick": 10, "add": {"followers": [{"position": [501, 500], "speed": 0}]}},
                                  {"tick": 12, "set": {"followers.1.sense_radius": 0}}])")));
        VERIFY_CONTAINS(explain(*history, 0, 70).findings.at(0).text +
                            explain(*history, 0, 70).findings.at(1).text,
                        "; its reason then: T0 blacklisted until");
    }

    void namesTheCause_data() {
        QTest::addColumn<std::string>("scenario");
        QTest::addColumn<std::string>("target");
        QTest::addColumn<int>("tick");
        QTest::addColumn<std::string>("cause");
        QTest::addColumn<std::string>("text");
        QTest::addColumn<int>("linkedTick");
        QTest::addColumn<std::string>("linkedType");

        addCase("outrun", worldOf(runner, followerAt(100)), "T0", 36, "outrun",
                "F0 was outrun at 33: T0 moved 5 a tick to its 2", 33);
        addCase("no way",
                worldOf(targetAt(500), followerAt(540),
                        R"("world": {"obstacles": [{"rect": [520, 0, 525, 1000]}]})"),
                "T0", 5, "no_way", "F0 has no way to T0", 5);
        addCase("held up",
                worldOf(targetAt(500, R"("k": 2)"),
                        followerAt(490) + "," + followerAt(540, R"("navigation": "straight")"),
                        R"("world": {"obstacles": [{"rect": [520, 100, 525, 900]}]})"),
                "T0", 20, "held_up",
                R"(F1 follows T0 but is held up by an obstacle, as its navigation is "straight")", 20);
        addCase("outrun, greedy", worldOf(runner, followerAt(100, greedy)), "T0", 70, "outrun",
                "F0 was outrun at 33", 33);
        // T0 refuses F1 for F0, which then turns to the nearer T1 and stays on T0's roster.
        addCase("blacklisted",
                worldOf(targetAt(500), followerAt(505, R"("speed": 0)") + "," + followerAt(540),
                        R"("events": [{"tick": 10, "add": {"targets": [)" + targetAt(507) + "]}}]"),
                "T0", 20, "blacklisted", "has T0 blacklisted until 32: refused at 2", 2, "doNotFollow");
        addCase("out of radio range",
                worldOf(targetAt(500, R"("k": 2)"), followerAt(500) + "," + followerAt(800)), "T0", 20,
                "out_of_radio_range",
                "F1 never heard of T0: F0 sees it but is out of radio range (300 away, and reaches 150)", 20);
        addCase("refusal lost", worldOf(targetAt(500) + "," + targetAt(590), pair, deadAir), "T1", 10,
                "refusal_lost", "F1 still follows T0: T0 refused F1 at 1, but that doNotFollow was lost", 1,
                "doNotFollow");
        addCase("refusal out of range",
                worldOf(targetAt(500, R"("k": 1, "comm_radius": 10)") + "," + targetAt(590), pair), "T1", 10,
                "out_of_radio_range", "T0 refused F1 at 6, but that doNotFollow was out of radio range", 6,
                "doNotFollow");
        const std::string watcher = followerAt(500, R"("speed": 0)") + "," + followerAt(640, R"("speed": 0)");
        const auto radio = [&](const std::string& keys) {
            return worldOf(targetAt(500, R"("k": 2, "strategy": "silent")"), watcher,
                           R"("network": )" + keys);
        };
        addCase("over budget", radio(R"({"budget": 0})"), "T0", 20, "over_budget",
                "F1 never heard of T0: F0 sees it, but its tell at 19 was over its budget", 19, "tell");
        addCase(
            "faded",
            radio(
                R"({"fading": {"shadowing": 0, "wall_loss": 9}}, "world": {"obstacles": [{"circle": [600, 500, 5]}]})"),
            "T0", 20, "faded", "F0 sees it, but its tell at 19 faded", 19, "tell");
        // With one slot a tick, the two always start together.
        addCase("collided", radio(R"({"channel": {"slot": 0.1}})"), "T0", 1, "collided",
                "F0 sees it, but its tell at 0 collided with F1's tell", 0, "tell");
        addCase("missed", worldOf(targetAt(500), followerAt(505, R"("speed": 0, "sensor": {"miss": 1})")),
                "T0", 9, "sensor_missed", "F0 is in range but missed T0 with its sensor", 9);
        addCase("following another", worldOf(targetAt(500) + "," + targetAt(590), followerAt(505)), "T1", 10,
                "follows_another", "F0 is in range but follows T0", 10);
        addCase("following another, greedy",
                worldOf(targetAt(500) + "," + targetAt(590), followerAt(505, greedy)), "T1", 10,
                "follows_another", "F0 is in range but follows T0", 10);
        addCasesOfIgnorance();
    }

    void namesTheCause() {
        QFETCH(std::string, scenario);
        QFETCH(std::string, target);
        QFETCH(int, tick);
        QFETCH(std::string, cause);
        QFETCH(std::string, text);
        QFETCH(int, linkedTick);
        QFETCH(std::string, linkedType);
        const auto history = test::historyOf(scenario);
        const Explanation explanation = explain(*history, history->info()->names.find(target), tick);
        std::string all;
        for (const Finding& finding : explanation.findings) {
            all += finding.cause + ": " + finding.text + "\n";
        }

        QVERIFY2(std::ranges::count(explanation.findings, cause, &Finding::cause) == 1, all.c_str());
        const Finding& finding = *std::ranges::find(explanation.findings, cause, &Finding::cause);
        VERIFY_CONTAINS(finding.text, text);
        QCOMPARE(finding.tick, linkedTick);
        const auto record = findMessage(*history, finding.message);
        QCOMPARE(record ? history->info()->messageTypes[record->message.type] : "", linkedType);
        QVERIFY2(std::ranges::count(explanation.findings, finding.agent, &Finding::agent) == 1, all.c_str());
    }

    void aRefusalIsFollowedByThePlacesThatCausedIt() {
        const auto history = test::historyOf(worldOf(targetAt(500), pair + "," + followerAt(900),
                                                     R"("events": [{"tick": 20, "remove": "F0"}])"));
        std::vector<std::string> causes;
        for (const Finding& finding : explain(*history, 0, 25).findings) {
            causes.push_back(finding.cause);
        }
        QCOMPARE(causes, (std::vector<std::string>{"failed", "blacklisted", "roster", "out_of_radio_range"}));
    }

    void aTargetThatIsServedOrAbsentHasNoFindings() {
        const auto history =
            test::historyOf(worldOf(targetAt(500), pair, R"("events": [{"tick": 30, "remove": "T0"}])"));
        QCOMPARE(explain(*history, 0, 10).headline,
                 "T0 has 1 of 1 follower (F0) at tick 10, so it is not short");
        VERIFY_CONTAINS(explain(*history, 0, 30).headline, "T0 is not in the world");
        QVERIFY(explain(*history, 0, 10).findings.empty() && explain(*history, 0, 30).findings.empty());
        VERIFY_CONTAINS(test::errorOf([&] { explain(*history, 0, 80); }), "the ticks are 0 to 79");
    }

    void theStartOfAVeryLongGapIsStillTold() {
        const auto history = test::historyOf(
            R"({"ticks": 400, "targets": [)" + targetAt(500) +
            R"(, {"count": 600, "region": [0, 0, 9, 9], "motion": "still", "strategy": "silent"}],
                "followers": [)" +
            followerAt(505) + "," + followerAt(900) + R"(], "events": [{"tick": 3, "remove": "F0"}]})");
        const Explanation explanation = explain(*history, 0, 399);
        QCOMPARE(explanation.findings[0].text, "F0 failed at 3, while covering T0");
        // It has not looked back far enough to say "never".
        QCOMPARE(explanation.findings[1].cause, "unknown");
        QCOMPARE(explanation.findings[2].text, "The world has 1 follower for 1,201 places");
    }

    void everyGapOfARoughRunHasLinksThatHold() {
        const auto history = test::historyOf(test::roughRun);
        const Timeline timeline = *history->timeline();
        for (const auto& [target, row] : timeline.rows) {
            for (const TickRange gap : row.gaps) {
                const Explanation explanation = explain(*history, target, gap.last);
                QVERIFY(explanation.gap == (Gap{target, gap}) && !explanation.findings.empty());
                for (const Finding& finding : explanation.findings) {
                    QVERIFY(finding.tick >= 0 && finding.tick <= gap.last);
                    QVERIFY(finding.message == noMessage ||
                            findMessage(*history, finding.message)->message.sent <= gap.last);
                    QCOMPARE(std::ranges::count(explanation.covering, finding.agent), 0);
                }
            }
        }
    }

    void aPlaceIsDatedByTheSendingOfItsRequest() {
        const auto history = test::historyOf(test::catalogue().scenario("lesson")->text);
        std::size_t places = 0;
        for (const Reason& reason : history->frame(35)->accountOf(0)->reasons) {
            const auto asking =
                logRows(*history, {.ticks = {reason.tick, reason.tick}, .senders = {reason.target}});
            QVERIFY(std::ranges::count(asking, AgentId{0}, &LogRow::to) > 0);
            places += reason.text.ends_with("last asked at 30") ? 1 : 0;
        }
        QVERIFY(places > 0);
    }

    void aGapThatTheWarmUpHidesTheStartOfIsSaidToBeOlder() {
        const auto gapAfterFailureAt = [](int tick) {
            const auto history = test::historyOf(fmt::format(
                R"({{"ticks": 40, "warmup": 20, "k": 1, "targets": [{{"position": [5, 5], "motion": "still"}}],
                "followers": [{{"position": [6, 6]}}], "events": [{{"tick": {}, "remove": "F0"}}]}})",
                tick));
            return describeGap(explain(*history, 0, 30));
        };
        VERIFY_CONTAINS(gapAfterFailureAt(10), "The gap was open already at 20, the first tick counted");
        VERIFY_CONTAINS(gapAfterFailureAt(20), "The gap began at 20");
    }
};

ANTENNA_TEST(ExplanationTest)
#include "explanation_test.moc"
