#include "core/jobs/outputs.hpp"
#include "core/recording/recording.hpp"
#include "tests/gui/debugger/debugger_window.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"

#include <QImage>
#include <QMenu>
#include <QWheelEvent>

using namespace antenna;

namespace {

/// T0 refuses F1 at tick 1, and loses F0 at tick 20. F1 comes back when its blacklist has expired.
const std::string refusalThenFailure =
    R"({"ticks": 80, "k": 1, "targets": [{"position": [500, 500], "motion": "still"}],
    "followers": [{"position": [505, 500]}, {"position": [540, 500], "strategy": {"idle": "stay"}}],
    "events": [{"tick": 20, "remove": "F0"}, {"tick": 40, "set": {"network.loss": 1}}]})";

void runUntil(test::DebuggerWindow& window, const QString& item) {
    auto& menu = window.child<QMenu>("runUntilMenu");
    menu.popup({});
    const QList<QAction*> items = menu.actions();
    window.click(&menu, menu.actionGeometry(*std::ranges::find(items, item, &QAction::text)).center());
    window.activateWindow();
}

} // namespace

/// The timeline, the explanation and the sequence chart.
class HuntTest : public QObject {
    Q_OBJECT

private slots:
    void aGapLeadsToItsCausesAndTheirMessages_data() {
        QTest::addColumn<bool>("recorded");
        QTest::newRow("live") << false;
        QTest::newRow("recorded") << true;
    }

    void aGapLeadsToItsCausesAndTheirMessages() {
        QFETCH(bool, recorded);
        const test::Scratch scratch;
        test::DebuggerWindow window;
        window.load(refusalThenFailure);
        window.clickTimeline(79);
        QCOMPARE(window.session().tick(), 79);
        if (recorded) {
            saveRecording(*window.session().history(), scratch.path("hunt.antenna"), test::catalogue());
            QVERIFY(window.open(scratch.path("hunt.antenna").c_str()));
        }

        window.clickTimeline(25, 0);
        QVERIFY(window.session().selection().gap == (Gap{0, {20, 32}}));
        QCOMPARE(window.session().tick(), 25);
        QVERIFY(!window.child<gui::WhyPanel>().viewport()->visibleRegion().isEmpty());
        const std::string answer = window.textOf("whyText");
        VERIFY_CONTAINS(answer, "F0 failed at 20, while covering T0.");
        VERIFY_CONTAINS(answer, "F1 is in range but has T0 blacklisted until 32: refused at 2.");

        window.clickWords("whyText", "message #");
        QCOMPARE(window.selectedType(), "doNotFollow");
        QCOMPARE(window.session().tick(), 1);
        QVERIFY(!window.table().viewport()->visibleRegion().isEmpty() &&
                window.table().currentIndex().isValid());
        window.type("Left");
        QCOMPARE(window.session().tick(), 0);
        QCOMPARE(window.textOf("whyText"), answer);

        window.goTo(50);
        window.type("W");
        VERIFY_CONTAINS(window.textOf("whyText"),
                        "T0 has 1 of 1 follower (F1) at tick 50, so it is not short");
    }

    void draggingSeeksAndTheWheelZooms() {
        test::DebuggerWindow window;
        window.load(test::roughRun);
        window.goTo(199);
        auto& chart = window.child<gui::TimelineChart>();
        QTest::mousePress(chart.viewport(), Qt::LeftButton, {}, chart.pixelOf(150));
        QTest::mouseMove(chart.viewport(), chart.pixelOf(70));
        QCOMPARE(window.session().tick(), 70);
        QTest::mouseRelease(chart.viewport(), Qt::LeftButton, {}, chart.pixelOf(70));

        const QPoint anchor = chart.pixelOf(70);
        const int before = chart.pixelOf(80).x() - anchor.x();
        QWheelEvent wheel(anchor, anchor, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(chart.viewport(), &wheel);
        QVERIFY(chart.pixelOf(80).x() - chart.pixelOf(70).x() > 3 * before);
        window.clickTimeline(73);
        QCOMPARE(window.session().tick(), 73);
    }

    void nextGapVisitsEveryGapInOrderRunningOnAsNeeded() {
        const std::string crowded =
            R"({"ticks": 150, "warmup": 10, "world": {"width": 300, "height": 300}, "targets": [{"count": 4}], "followers": [{"count": 7}]})";
        std::vector<Gap> expected;
        const Timeline timeline = *test::historyOf(crowded)->timeline();
        for (const auto& [target, row] : timeline.rows) {
            for (const TickRange gap : row.gaps) {
                expected.push_back({target, gap});
            }
        }
        std::ranges::stable_sort(expected, {}, [](const Gap& gap) { return gap.ticks.first; });
        QVERIFY(expected.size() > 3);

        test::DebuggerWindow window;
        window.load(crowded);
        const auto isAt = [&](const Gap& gap) {
            return window.session().selection().gap.value().target == gap.target &&
                   window.session().tick() == gap.ticks.first;
        };
        for (const Gap& gap : expected) {
            window.type("G");
            QVERIFY(isAt(gap));
        }
        for (auto gap = std::next(expected.rbegin()); gap != expected.rend(); ++gap) {
            window.type("Shift+G");
            QVERIFY(isAt(*gap));
        }
    }

    void runsUntilAKindOfMessageOrAGap() {
        test::DebuggerWindow window;
        window.load(refusalThenFailure);
        runUntil(window, "A type of message not seen yet");
        QCOMPARE(window.selectedType(), "doNotFollow");
        runUntil(window, "The next following");
        QCOMPARE(window.session().tick(), 5);
        runUntil(window, "A gap opens");
        QCOMPARE(window.session().tick(), 20);
        VERIFY_CONTAINS(window.textOf("whyText"), "F0 failed at 20");
        VERIFY_CONTAINS(window.textOf("whyText"), "The gap began at 20, and is still open");
        runUntil(window, "A message is lost");
        QVERIFY(window.session().tick() == 43 &&
                window.session().selection().message->outcome == Outcome::Lost);
    }

    void theSequenceChartDrawsFromSendingToReading() {
        test::DebuggerWindow window;
        window.load(refusalThenFailure);
        window.goTo(79);
        window.goTo(44);
        window.session().selectAgents({0, 2});
        window.bringForward("Sequence");
        auto& chart = window.child<gui::SequenceChart>();
        std::vector<LogRow> rows = chart.exchange().rows;
        std::erase_if(rows, [&](const LogRow& row) {
            return window.session().frame()->info->messageTypes[row.type] == "tell";
        });
        QCOMPARE(chart.exchange().lifelines.size(), 2U);
        const auto lost = std::ranges::find(rows, Outcome::Lost, &LogRow::outcome);
        QVERIFY(rows.at(0).read == 34 && lost != rows.end());
        const QLineF read = chart.drawing().arrowOf(rows[0]);
        QCOMPARE(read.x2(), chart.drawing().scale().middleOf(34));
        QVERIFY(chart.drawing().arrowOf(*lost).y2() > read.y2());

        window.click(&chart, chart.drawing().arrowOf(*lost).center().toPoint());
        QCOMPARE(window.session().selection().message->message, lost->message);
        QCOMPARE(window.session().tick(), 43);
    }

    void chartsAreExportedWithoutBeingShown() {
        const test::Scratch scratch;
        test::DebuggerWindow window("lesson");
        window.goTo(20);
        gui::savePicture(*window.picture("sequence"), scratch.path("sequence.svg"), {800, 300});
        VERIFY_CONTAINS(test::contentOf(scratch.path("sequence.svg")), ">doNotFollow<");
        gui::savePicture(*window.picture("timeline"), scratch.path("timeline.svg"), {800, 300});
        VERIFY_CONTAINS(test::contentOf(scratch.path("timeline.svg")), ">T0<");
    }

    void withNothingOpenTheKeysDoNothing() {
        test::DebuggerWindow window;
        for (const char* key : {"G", "Shift+G", "W", ".", ","}) {
            window.type(key);
        }
        for (const char* title : {"Messages", "Sequence", "Why", "Timeline"}) {
            window.bringForward(title);
        }
        window.click(window.child<gui::TimelineChart>().viewport());
        QCOMPARE(window.session().tick(), -1);
    }
};

ANTENNA_TEST(HuntTest)
#include "hunt_test.moc"
