#include "gui/widgets/theme/words.hpp"
#include "tests/agents/external/controlled.hpp"
#include "tests/gui/debugger/debugger_window.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QAction>
#include <QApplication>
#include <QDialog>
#include <QDockWidget>
#include <QHeaderView>
#include <QMenu>
#include <QMenuBar>
#include <QRegularExpression>
#include <QTableView>
#include <QTextBrowser>
#include <QTimer>
#include <QTreeWidget>
#include <QTreeWidgetItem>
#include <nlohmann/json.hpp>

#include <set>

using namespace antenna;
using namespace antenna::test;

namespace {

QMenu& menuCalled(TestWindow& window, const QString& title) {
    const QList<QAction*> menus = window.menuBar()->actions();
    return *(*std::ranges::find(menus, title, &QAction::iconText))->menu();
}

QTreeWidgetItem& factOfTheRun(TestWindow& window, const QString& label) {
    return *window.child<QTreeWidget>("facts")
                .findItems(label, Qt::MatchExactly | Qt::MatchCaseSensitive)
                .at(0);
}

} // namespace

class FirstMinuteTest : public QObject {
    Q_OBJECT

private slots:
    void theWindowFitsTheScreenAndTheWorldGetsMostOfIt() {
        for (const QSize screen : {QSize(1366, 768), QSize(960, 540)}) {
            TestWindow window("handoff");
            window.fitInto(screen);
            QApplication::processEvents();
            QVERIFY(window.width() <= screen.width() && window.height() <= screen.height() - 30);
            QVERIFY(2 * window.worldView().width() * window.worldView().height() >
                    window.width() * window.height());
            for (const char* name : {"statusCoverage", "plots", "strategyPicker"}) {
                QVERIFY2(!window.child<QWidget>(name).visibleRegion().isEmpty(), name);
            }
            QVERIFY(!window.child<QWidget>("qt_toolbar_ext_button").isVisible());
        }
    }

    void withNothingSelectedTheInspectorGivesTheRunsFigures() {
        const std::string text =
            R"({"ticks": 90, "warmup": 10, "k": 3, "targets": [{"count": 3}], "followers": [{"count": 9}],
            "events": [{"tick": 50, "set": {"network.loss": 0.25}}]})";
        TestWindow window;
        window.load(text);
        QCOMPARE(factOfTheRun(window, "network").text(1), "no loss, delay 1");
        window.press("End");
        const Json result = resultOf(scenarioOf(text));
        std::uint64_t sent = 0;
        for (const Json& type : result["messages"]) {
            sent += type["sent"].get<std::uint64_t>();
        }
        const Json& metrics = result["metrics"];
        QCOMPARE(factOfTheRun(window, "K").text(1) + factOfTheRun(window, "strategy").text(1), "3blacklist");
        QCOMPARE(factOfTheRun(window, "network").text(1), "25% lost, delay 1");
        QCOMPARE(factOfTheRun(window, "gaps").text(1),
                 gui::qt(metrics["gaps"].dump() + ", the longest " + metrics["longest_gap"].dump()));
        QCOMPARE(factOfTheRun(window, "messages").text(1).remove(','), QString::number(sent));
        QCOMPARE(factOfTheRun(window, "bytes_per_tick").text(1),
                 gui::shortNumber(metrics["bytes_per_tick"].get<double>(), 3));
        QVERIFY(factOfTheRun(window, "k_coverage").toolTip(0).contains("at least K followers"));
    }

    void helpHasBlackListsRules() {
        TestWindow window;
        clickInMenu(menuCalled(window, "Help"), "BlackList's rules, and the metrics");
        QVERIFY(widgetIn<QTextBrowser>(window.child<QDialog>("rulesDialog"))
                    .toPlainText()
                    .contains("doNotFollow"));
    }

    void aFlockHasNoPanelsForGapsOrMessages() {
        TestWindow window("handoff");
        window.child<QDockWidget>("SequenceDock").close();
        QVERIFY(window.open("flockers"));
        window.child<QDockWidget>("TuningDock").raise();
        for (const char* name : {"MessagesDock", "WhyDock", "nextGapButton", "tune network"}) {
            QVERIFY2(!window.child<QWidget>(name).isVisible(), name);
        }
        QVERIFY(!window.child<QAction>("nextGap").isVisible() &&
                !window.child<QAction>("showWhy").isVisible());
        QVERIFY(window.open("sprint"));
        QVERIFY(window.child<QWidget>("MessagesDock").isVisible() &&
                !window.child<QWidget>("SequenceDock").isVisible());
        QVERIFY(!window.child<QWidget>("nextGapButton").visibleRegion().isEmpty());
    }

    void f11ShowsTheWorldAloneAndKeysStillWork() {
        TestWindow window("lesson");
        QTest::qWait(50);
        const QSize before = window.worldView().size();
        window.press("F11");
        QTRY_COMPARE(window.worldView().size(), window.size());
        QVERIFY(window.isFullScreen());
        window.comeBack();
        window.press("Right");
        QCOMPARE(window.session().tick(), 1);
        click(window.worldView(), window.pixelOf("F2"));
        QCOMPARE(window.session().selection().agent(), 3U);
        window.press("Esc");
        window.press("Esc");
        QVERIFY(!window.isFullScreen());
        QTRY_COMPARE(window.worldView().size(), before);
    }

    void everyTabStopCanBeSeen() {
        TestWindow window("lesson");
        std::set<QWidget*> stops;
        for (window.press("Tab"); stops.insert(window.focusWidget()).second; window.press("Tab")) {
            const QWidget& stop = *window.focusWidget();
            const QWidget& ring = window.child<QWidget>("focusRing");
            QVERIFY2(ring.isVisible() && window.rect().contains(ring.geometry()) &&
                         ring.geometry().contains(stop.mapTo(&window, QPoint(2, 2))),
                     stop.metaObject()->className());
        }
        QVERIFY(stops.size() > 8 && stops.contains(&window.worldView()));
    }

    void aPanelsEntryRaisesItAndOnlyThenClosesIt() {
        TestWindow window("sprint");
        const QWidget& log = window.child<QWidget>("MessagesDock");
        clickInMenu(menuCalled(window, "Panels"), "Messages");
        QTRY_VERIFY(!log.visibleRegion().isEmpty());
        clickInMenu(menuCalled(window, "Panels"), "Messages");
        QVERIFY(log.isHidden());
        QCOMPARE(std::ranges::count_if(window.findChildren<QAction*>(),
                                       [](const QAction* action) {
                                           return action->iconText().contains(
                                               QRegularExpression("^Open.*sweep"));
                                       }),
                 1);
    }

    void aNoticeNeitherMovesTheWorldNorOutlastsItsCause() {
        TestWindow window("lesson");
        // The log comes forward, and takes its room, a moment after a lesson opens.
        const auto& log = window.child<QTableView>("logTable");
        QTRY_VERIFY(log.viewport()->height() >= 8 * log.verticalHeader()->defaultSectionSize() &&
                    !log.viewport()->visibleRegion().isEmpty());
        window.press("End");
        const QPoint before = window.worldView().mapTo(&window, window.pixelOf("T0"));
        window.session().poke({{"remove", "F0"}});
        window.goTo(59);
        QVERIFY(window.notice().contains("ended") && window.child<QWidget>("notice").isVisible());
        QCOMPARE(window.worldView().mapTo(&window, window.pixelOf("T0")), before);
        window.press("Space");
        QCOMPARE(window.notice(), "");
    }

    void theLessonShowsItsTellsAndTheChartAllThatPassesBetweenItsLanes() {
        DebuggerWindow window("lesson");
        window.goTo(59);
        window.goTo(10);
        window.bringForward("Sequence");
        click(window.worldView(), window.pixelOf("F2"));
        window.settle();
        const gui::Exchange& chart = window.child<gui::SequenceChart>().exchange();
        QCOMPARE(chart.lifelines.size(), 4U);
        const std::vector<LogRow> all = logRows(*window.session().history(), {.ticks = chart.ticks});
        QCOMPARE(std::ranges::count_if(chart.rows,
                                       [&](const LogRow& row) { return row.sent >= chart.ticks.first; }),
                 std::ssize(all));
    }

    void theWindowStaysAliveWhileAControllerIsSlowToStart() {
        const Scratch scratch;
        const Catalogue slow = withController(
            catalogue(), Controller{.command = deciding("  import os, time\n  while not os.path.exists('" +
                                                        scratch.path("go").string() + "'): time.sleep(0.01)"),
                                    .timeout = 120,
                                    .giveUp = gui::WorkerThread::stopping});
        const Scenario scenario = Scenario::parse(R"({"followers": [{"strategy": "external"}]})", slow);
        TestWindow window("lesson");
        // Only a window that is handling events can give up, or let the controller go on.
        QTimer::singleShot(0, &window, [&] {
            QVERIFY(window.notice().contains("Esc gives up"));
            QTest::keyClick(&window.worldView(), Qt::Key_Right);
            QTest::keyClick(&window.worldView(), Qt::Key_Escape);
        });
        QVERIFY(!window.session().load(scenario));
        window.session().playhead().finishWork();
        QVERIFY(window.session().left().source() == "lesson" && window.session().tick() == 0);
        QTimer::singleShot(0, &window, [&] { scratch.write("go", ""); });
        QVERIFY(window.session().load(scenario));
        window.press("Right");
        QCOMPARE(window.session().tick(), 1);
    }
};

ANTENNA_TEST(FirstMinuteTest)
#include "first_minute_test.moc"
