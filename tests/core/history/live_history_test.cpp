#include "tests/agents/external/controlled.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/suite.hpp"

#include <atomic>
#include <thread>

using namespace antenna;

class LiveHistoryTest : public QObject {
    Q_OBJECT

private slots:
    void givesBackEveryFrameAsItWas() {
        const auto history = test::historyOf(test::roughRun);
        QVERIFY(history->ticks() == (TickRange{0, 199}));
        for (const Frame& frame : test::framesOf(test::scenarioOf(test::roughRun))) {
            QVERIFY(test::contentOf(*history->frame(frame.tick)) == test::contentOf(frame));
        }
        QVERIFY(!history->frame(-1) && !history->frame(200) && !history->traffic(200));
    }

    void theTimelineAgreesWithTheMetrics() {
        const Json result = test::resultOf(test::scenarioOf(test::roughRun));
        const auto history = test::historyOf(test::roughRun);
        const TimelineView timeline = history->timeline();
        QVERIFY(result["metrics"]["gaps"] > 0 && result["metrics"]["handoffs"] > 0);
        for (const auto& [target, row] : timeline->rows) {
            const Json& expected = result["targets"][target];
            Tick longest = 0;
            for (const TickRange gap : row.gaps) {
                longest = std::max(longest, gap.size());
                QVERIFY(timeline->gapAt(target, gap.last) == (Gap{target, gap}));
                QVERIFY(!timeline->gapAt(target, gap.last + 1));
                QVERIFY(timeline->gapAfter(gap.first - 1, target) == (Gap{target, gap}));
                QVERIFY(timeline->gapBefore(gap.first + 1, target) == (Gap{target, gap}));
            }
            QCOMPARE(row.gaps.size(), expected["gaps"].get<std::size_t>());
            QCOMPARE(longest, expected["longest_gap"].get<Tick>());
            QCOMPARE(row.handoffs.size(), expected["handoffs"].get<std::size_t>());
        }
    }

    void rewindingLeavesNoTrace_data() {
        QTest::addColumn<int>("kept");
        for (const int kept : {0, 10, 64, 100, 199}) {
            QTest::addRow("%d", kept) << kept;
        }
    }

    void rewindingLeavesNoTrace() {
        QFETCH(int, kept);
        const auto straight = test::historyOf(test::roughRun);
        const auto rewound = test::historyOf(test::roughRun);
        for (std::uint64_t time = 1; time <= 3; ++time) {
            rewound->truncate(kept);
            QCOMPARE(rewound->ticks().size(), kept);
            QCOMPARE(rewound->revision(), time);
            QVERIFY(!rewound->ending());

            Run run(test::scenarioOf(test::roughRun));
            while (run.ticks() < kept) {
                run.step();
            }
            test::runInto(*rewound, run, 200);
            rewound->conclude(run);
        }
        QCOMPARE(test::contentOf(logRows(*rewound, {})), test::contentOf(logRows(*straight, {})));
        QVERIFY(codec::packTimeline(*rewound->timeline()) == codec::packTimeline(*straight->timeline()));
        for (const Tick tick : {0, 63, kept, 199}) {
            QVERIFY(test::contentOf(*rewound->frame(tick)) == test::contentOf(*straight->frame(tick)));
        }
    }

    void aNewFutureIsNotServedFromTheCache() {
        const auto history = test::historyOf(test::roughRun);
        QVERIFY(history->frame(70)->bodies.find(3) != nullptr);
        history->truncate(50);
        Run run(test::scenarioOf(test::roughRun));
        while (run.ticks() < 50) {
            run.step();
        }
        run.poke({{"remove", "F0"}});
        test::runInto(*history, run, 200);
        QVERIFY(history->frame(70)->bodies.find(3) == nullptr);
    }

    void keepsToItsBudgetByDroppingTheOldest() {
        constexpr std::uint64_t budget = 560'000;
        const auto history = test::historyOf(
            R"({"ticks": 1025, "targets": [{"count": 3}], "followers": [{"count": 7}]})", budget);
        const TickRange held = history->ticks();
        QVERIFY(held.first > 0 && held.size() > 100 && held.last == 1024);
        QVERIFY(history->bytes() <= budget);
        QVERIFY(!history->frame(held.first - 1) && history->frame(held.first));
        QCOMPARE(history->timeline()->first, 0);
        QCOMPARE(logRows(*history, {}).front().sent, held.first);
        QVERIFY(!findMessage(*history, 0));
    }

    void evenTheTimelineIsBounded() {
        const auto history = test::historyOf(R"({"ticks": 5000, "targets": [{}]})", 100'000);
        QVERIFY(history->timeline()->first > 4000);
        QVERIFY(history->timeline()->first <= history->ticks().first);
    }

    void canBeReadWhileItIsWritten() {
        const auto expected = test::framesOf(test::scenarioOf(test::roughRun));
        Run run(test::scenarioOf(test::roughRun));
        LiveHistory history(run.scenario());
        const std::jthread writer([&] { test::runInto(history, run, 200); });
        for (Tick newest = -1; newest < 199;) {
            newest = history.ticks().last;
            if (newest >= 0) {
                QCOMPARE(history.frame(newest / 2)->digest,
                         expected[static_cast<std::size_t>(newest / 2)].digest);
                QVERIFY(!logRows(history, {.ticks = {newest, newest}}).empty());
            }
        }
    }

    void twoTypesOfOneNameKeepTheirOwnDecoders() {
        const Catalogue bound =
            withController(test::catalogue(), Controller{test::deciding("  me.broadcast('news', [7])")});
        Run run(Scenario::parse(R"({"ticks": 70, "world": {"width": 90, "height": 90}, "targets": [{}],
            "followers": [{"count": 2, "strategy": "relay"}, {"strategy": "external"}]})",
                                bound));
        LiveHistory history(run.scenario());
        test::runInto(history, run, 70);
        QCOMPARE(history.info()->messageTypes, (std::vector<std::string>{"news", "news (2)"}));
        const auto frame = history.frame(0);
        QCOMPARE(frame->traffic.sent.size(), 3U);
        for (const SentMessage& message : frame->traffic.sent) {
            const std::string payload = message.payloadJson(frame->info->world, frame->info->names);
            QVERIFY(Json::accept(payload) && (payload == "[7]") == (message.from == 3));
        }
    }

    void ticksWithoutPayloadsCostTheirBlockNoDecoder() {
        Run run(test::scenarioOf(test::roughRun));
        LiveHistory history(run.scenario());
        std::vector<std::string> shown;
        while (run.ticks() < 70) {
            const Frame& frame = run.step(run.ticks() < 30 ? Detail::everything() : Detail{.traffic = true});
            shown.push_back(test::contentOf(frame));
            history.append(frame);
        }
        for (Tick tick = 0; tick < 70; ++tick) {
            QVERIFY(test::contentOf(*history.frame(tick)) == shown[static_cast<std::size_t>(tick)]);
        }
    }
};

ANTENNA_TEST(LiveHistoryTest)
#include "live_history_test.moc"
