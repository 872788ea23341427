#include "core/jobs/outputs.hpp"
#include "core/recording/recording.hpp"
#include "gui/panels/messages/log_model.hpp"
#include "tests/gui/debugger/debugger_window.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/scratch.hpp"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <fmt/core.h>

using namespace antenna;
using gui::LogModel;

namespace {

std::string rowsShownBy(const LogModel& model) {
    std::vector<LogRow> rows(static_cast<std::size_t>(model.rowCount()));
    for (int number = 0; number < model.rowCount(); ++number) {
        rows[static_cast<std::size_t>(number)] = model.rows().row(number).value();
    }
    return test::contentOf(rows);
}

void toggleType(test::DebuggerWindow& window, const QString& type) {
    QMenu& menu = *window.child<QPushButton>("logTypes").menu();
    // Without a display, a menu that has been shown keeps the keys from the window.
    emit menu.aboutToShow();
    const QList<QAction*> items = menu.actions();
    (*std::ranges::find(items, type, &QAction::text))->trigger();
    window.settle();
}

} // namespace

class MessagePanelTest : public QObject {
    Q_OBJECT

private slots:
    void broadcastsStartHiddenAndFiltersCombine() {
        test::DebuggerWindow window;
        window.load(test::roughRun);
        window.goTo(199);
        window.bringForward("Messages");
        QVERIFY(!window.column(LogModel::Type).contains("tell") &&
                window.column(LogModel::Type).contains("following"));

        toggleType(window, "tell");
        QTest::keyClicks(&window.child<QLineEdit>("logAgents"), "f2");
        QTest::keyClicks(&window.child<QLineEdit>("logTicks"), "50-80");
        test::chooseIn(window.child<QComboBox>("logOutcome"), "lost");
        window.settle();
        const auto expected = logRows(*window.session().history(),
                                      {.ticks = {50, 80}, .agents = {5}, .outcomes = {Outcome::Lost}});
        QVERIFY(window.column(LogModel::Type).contains("tell"));
        QCOMPARE(rowsShownBy(window.child<LogModel>()), test::contentOf(expected));

        QTest::keyClicks(&window.child<QLineEdit>("logAgents"), "7");
        window.settle();
        QCOMPARE(window.child<QLabel>("logStatus").text(), "No agent is called \"f27\"");
        QCOMPARE(window.table().model()->rowCount(), 0);
    }

    void aBroadcastToFiveWithOneCopyLost() {
        test::DebuggerWindow window;
        window.bringForward("Messages");
        for (int seed = 1; seed < 30 && window.column(LogModel::Result).count("lost") != 1; ++seed) {
            window.load(fmt::format(R"({{"seed": {}, "ticks": 2, "network": {{"loss": 0.2}}, "followers": [
                {{"position": [1, 1], "strategy": {{"tell_interval": 9}}}}, {{"count": 5, "position": [2, 2], "strategy": "greedy"}}]}})",
                                    seed));
            window.goTo(1);
            window.settle();
        }
        QCOMPARE(window.column(LogModel::Result).count("delivered at 1"), 4);
        const QString loser = window.column(LogModel::To)[window.column(LogModel::Result).indexOf("lost")];
        QTest::keyClicks(&window.child<QLineEdit>("logAgents"), loser);
        window.settle();
        QCOMPARE(window.column(LogModel::Result), QStringList{"lost"});
    }

    void steppingByMessageRunsTheSimulationAndComesBack() {
        test::DebuggerWindow window("lesson");
        window.bringForward("Messages");
        toggleType(window, "tell");
        std::vector<MessageId> visited;
        for (int step = 0; step < 8; ++step) {
            window.type(".");
            const LogRow row = window.session().selection().message.value();
            QCOMPARE(window.session().tick(), row.sent);
            QCOMPARE(window.table().currentIndex().row(), step);
            visited.push_back(row.message);
        }
        QVERIFY(window.session().tick() > 5);
        for (int step = 6; step >= 0; --step) {
            window.type(",");
            QCOMPARE(window.session().selection().message->message, visited[static_cast<std::size_t>(step)]);
        }
        window.type(",");
        QVERIFY(window.notice().contains("No earlier message"));
    }

    void aRowShowsItsPayloadAndLinksToWhatItAnswers() {
        test::DebuggerWindow window("lesson");
        window.goTo(59);
        window.bringForward("Messages");
        const auto clickFirst = [&](const QString& type) {
            const QModelIndex cell = window.table().model()->index(
                static_cast<int>(window.column(LogModel::Type).indexOf(type)), 0);
            window.table().scrollTo(cell);
            window.click(window.table().viewport(), window.table().visualRect(cell).center());
        };
        clickFirst("doNotFollow");
        const LogRow refusal = window.session().selection().message.value();
        QCOMPARE(window.session().tick(), refusal.sent);

        window.clickWords("messageDetails", "'s following");
        QCOMPARE(window.session().selection().message->message,
                 findMessage(*window.session().history(), refusal.message)->message.answers);
        QCOMPARE(window.table().currentIndex().siblingAtColumn(LogModel::Type).data().toString(),
                 "following");
        VERIFY_CONTAINS(window.textOf("messageDetails"), "Answered by T0's doNotFollow");

        clickFirst("tell");
        VERIFY_CONTAINS(window.textOf("messageDetails"), "agent\ntarget\nx\ny\ntick\nT0\ntrue\n");
    }

    void rewindingDoublesNoRow() {
        test::DebuggerWindow window("lesson");
        window.bringForward("Messages");
        toggleType(window, "tell");
        QStringList first;
        for (int time = 0; time < 3; ++time) {
            window.goTo(10);
            window.settle();
            first = time == 0 ? window.column(LogModel::Number) : first;
            QCOMPARE(window.column(LogModel::Number), first);
            window.goTo(0);
        }
        QCOMPARE(first.removeDuplicates(), 0);

        window.session().poke({{"remove", "T0"}});
        window.goTo(10);
        window.settle();
        QVERIFY(!first.empty() && !window.column(LogModel::Type).contains("doNotFollow"));
    }

    void theTableKeepsUpWithAHistoryThatSettlesLateAndForgets() {
        Run run(test::scenarioOf(test::roughRun));
        const auto history = std::make_shared<LiveHistory>(run.scenario(), 150'000);
        LogModel model;
        model.setSource(history, {});
        for (const Tick ticks : {1, 2, 4, 30, 64, 131, 195, 200}) {
            test::runInto(*history, run, ticks);
            if (run.done()) {
                history->conclude(run);
            }
            model.catchUp();
            QTRY_VERIFY(!model.searching());
            QVERIFY(rowsShownBy(model) == test::contentOf(logRows(*history, {})));
        }
        QVERIFY(history->ticks().first > 0);
    }

    void aRecordingShowsTheSameLogAndNamesStayText() {
        const test::Scratch scratch;
        test::DebuggerWindow window;
        window.load(
            R"({"ticks": 9, "targets": [{"name": "<b>a&b</b>", "position": [5, 5]}], "followers": [{"name": "%1", "position": [9, 9]}]})");
        window.goTo(8);
        window.bringForward("Messages");
        const std::string live = rowsShownBy(window.child<LogModel>());
        saveRecording(*window.session().history(), scratch.path("odd.antenna"), test::catalogue());
        QVERIFY(window.open(scratch.path("odd.antenna").c_str()));
        window.type(".");
        window.type(".");
        QCOMPARE(rowsShownBy(window.child<LogModel>()), live);
        VERIFY_CONTAINS(window.textOf("messageDetails"), "following %1 → <b>a&b</b>");
    }
};

ANTENNA_TEST(MessagePanelTest)
#include "message_log_test.moc"
