#include "core/history/log_export.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;

class MessageLogTest : public QObject {
    Q_OBJECT

private slots:
    void hasEveryOutcomeOfTheRunOnceAndInOrder_data() {
        QTest::addColumn<std::string>("scenario");
        QTest::addColumn<bool>("realRadio");
        QTest::newRow("disc") << test::roughRun << false;
        QTest::newRow("radio") << test::radioRun << true;
    }

    void hasEveryOutcomeOfTheRunOnceAndInOrder() {
        QFETCH(const std::string, scenario);
        QFETCH(const bool, realRadio);
        const auto history = test::historyOf(scenario);
        const std::vector<LogRow> rows = logRows(*history, {});
        const auto key = [](const LogRow& row) { return std::pair(row.message, row.to); };
        QVERIFY(std::ranges::adjacent_find(rows, std::ranges::greater_equal(), key) == rows.end());

        const Json tallies = test::resultOf(test::scenarioOf(scenario))["messages"];
        for (std::size_t outcome = 0; outcome < outcomeNames.size(); ++outcome) {
            std::size_t expected = 0;
            for (const Json& tally : tallies) {
                expected += tally[std::string(outcomeNames[outcome])].get<std::size_t>();
            }
            // Built-in strategies send nothing too large.
            QVERIFY2(expected > 0 || static_cast<Outcome>(outcome) == Outcome::TooLarge ||
                         realRadio != (static_cast<Outcome>(outcome) >= Outcome::OverBudget),
                     std::string(outcomeNames[outcome]).c_str());
            QCOMPARE(logRows(*history, {.outcomes = {static_cast<Outcome>(outcome)}}).size(), expected);
        }
    }

    void pagesAddUpToTheWhole() {
        const auto history = test::historyOf(R"({"ticks": 300, "network": {"jitter": 9, "loss": 0.1},
                                                 "targets": [{"count": 4}], "followers": [{"count": 20}]})");
        std::vector<LogRow> paged;
        int pages = 0;
        forEachLogPage(*history, {.ticks = {5, 1000}},
                       [&](TickRange /*ticks*/, std::span<const LogRow> rows) {
                           paged.insert(paged.end(), rows.begin(), rows.end());
                           return ++pages > 0;
                       });
        std::vector<LogRow> whole = logRows(*history, {});
        std::erase_if(whole, [](const LogRow& row) { return row.sent < 5; });
        QVERIFY(pages > 2);
        QVERIFY(test::contentOf(paged) == test::contentOf(whole));
    }

    void aBroadcastToFiveWithOneCopyLost() {
        for (int seed = 1; seed < 50; ++seed) {
            const auto history = test::historyOf(
                fmt::format(R"({{"seed": {}, "ticks": 2, "network": {{"loss": 0.2}}, "followers": [
                {{"position": [1, 1], "strategy": {{"tell_interval": 9}}}}, {{"count": 5, "position": [2, 2], "strategy": "greedy"}}]}})",
                            seed));
            const auto lost = logRows(*history, {.outcomes = {Outcome::Lost}});
            if (lost.size() != 1) {
                continue;
            }
            const auto rows = logRows(*history, {});
            QCOMPARE(rows.size(), 5U);
            QCOMPARE(std::ranges::count(rows, Outcome::Delivered, &LogRow::outcome), 4);
            QVERIFY(logRows(*history, {.hiddenTypes = {rows[0].type}}).empty());
            QCOMPARE(test::contentOf(logRows(*history, {.agents = {lost[0].to}})), test::contentOf(lost));
            QCOMPARE(logRows(*history, {.senders = {lost[0].to}}).size(), 0U);
            return;
        }
        QFAIL("no seed lost exactly one copy");
    }

    void aMessageJustSentIsInFlight() {
        Run run(Scenario::open("lesson", test::catalogue()));
        LiveHistory history(run.scenario());
        test::runInto(history, run, 1);
        QCOMPARE(findMessage(history, 0)->rows.size(), 1U);
        QVERIFY(findMessage(history, 0)->rows[0].outcome == Outcome::InFlight);
        test::runInto(history, run, 2);
        QCOMPARE(findMessage(history, 0)->rows.size(), 2U);
        QCOMPARE(findMessage(history, 0)->rows[1].read, 1);
    }

    void aMessageKnowsItsPayloadAndItsReplies() {
        const auto history = test::historyOf(test::roughRun);
        int replies = 0;
        for (const Frame& frame : test::framesOf(test::scenarioOf(test::roughRun))) {
            for (const SentMessage& message : frame.traffic.sent) {
                QCOMPARE(findMessage(*history, message.id)->payload,
                         message.payloadJson(frame.info->world, frame.info->names));
                if (message.answers != noMessage) {
                    QCOMPARE(findMessage(*history, message.answers)->replies, std::vector{message.id});
                    ++replies;
                }
            }
        }
        QVERIFY(replies > 0);
        QVERIFY(!findMessage(*history, noMessage) && !findMessage(*history, 1'000'000));
    }

    void rangesOfTicksAreReadStrictly() {
        QVERIFY(parseTickRange("812") == (TickRange{812, 812}));
        QVERIFY(parseTickRange(" 800 - 820 ") == (TickRange{800, 820}));
        QVERIFY(parseTickRange("800-") == (TickRange{800, TickRange::all().last}));
        QVERIFY(parseTickRange("") == TickRange::all());
        QVERIFY(parseTickRange("0-99999999999") == TickRange::all());
        for (const char* text : {"9-3", "1.5", "1-2-3", "x", "1e3"}) {
            QVERIFY2(!parseTickRange(text), text);
        }
    }
};

ANTENNA_TEST(MessageLogTest)
#include "message_log_test.moc"
