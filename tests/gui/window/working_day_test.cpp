#include "gui/widgets/plot/plot_view.hpp"
#include "gui/widgets/theme/words.hpp"
#include "tests/gui/debugger/debugger_window.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"

#include <QFontMetrics>
#include <QTreeWidget>
#include <QTreeWidgetItem>

using namespace antenna;
using namespace antenna::test;

namespace {

void answering(TestWindow& window, std::initializer_list<QString> answers,
               const std::function<void()>& action) {
    const Prompts prompts(answers);
    action();
    // A dialog leaves no window active where there is no window manager.
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

void playToTheEnd(DebuggerWindow& window) {
    window.worldView().setFocus();
    window.session().playhead().setSpeed(1000);
    window.type("Space");
}

std::vector<TickRange> gapsOfT0(TestWindow& window) {
    return window.session().history()->timeline()->rows.at(0).gaps;
}

QStringList plotTitles(TestWindow& window) {
    QStringList titles;
    for (const auto* view : window.child<QWidget>("plots").findChildren<gui::PlotView*>()) {
        titles << (view->isHidden() ? QStringList() : QStringList(view->plot().title));
    }
    return titles;
}

} // namespace

/// The panels together, as someone would use them.
class WorkingDayTest : public QObject {
    Q_OBJECT

private slots:
    void aGapIsExplainedMendedSavedAndReopened() {
        // T0 refuses F1 at once and loses F0 at tick 20; F1 keeps away until its blacklist expires.
        const Scratch scratch;
        const QString file = gui::textOf(scratch.write("day.json", R"({"ticks": 60, "k": 1,
            "targets": [{"position": [500, 500], "motion": "still"}],
            "followers": [{"position": [505, 500]}, {"position": [560, 500], "strategy": {"idle": "stay"}}],
            "events": [{"tick": 20, "remove": "F0"}]})"));
        DebuggerWindow window;
        answering(window, {file}, [&] { window.press("Ctrl+O"); });
        QCOMPARE(window.session().active().source(), file);
        playToTheEnd(window);
        QCOMPARE(window.session().tick(), 59);
        QVERIFY(gapsOfT0(window) == (std::vector<TickRange>{{20, 32}}));

        window.clickTimeline(25, 0);
        VERIFY_CONTAINS(window.textOf("whyText"), "F1 is in range but has T0 blacklisted");
        window.clickWords("whyText", "message #");
        QCOMPARE(window.selectedType(), "doNotFollow");
        QCOMPARE(window.session().tick(), 1);
        window.type("Left");
        QCOMPARE(window.session().tick(), 0);

        window.type("Ctrl+E");
        click(window.worldView(), window.pixelOf("F1"));
        const auto patience = [&] {
            return window.session().scenario()->resolved()["followers"][1]["strategy"]["blacklist_ticks"];
        };
        for (const char* ticks : {"28", "999"}) {
            enterInto(widgetIn(window.child<QWidget>("editorForm"), "strategy.blacklist_ticks"), ticks);
            window.settle();
        }
        QVERIFY(patience() == 999);
        window.worldView().setFocus();
        window.type("Ctrl+Z");
        QVERIFY(patience() == 28 && window.isWindowModified());
        window.type("Ctrl+S");
        QVERIFY(!window.isWindowModified());
        playToTheEnd(window);
        const QString fingerprint = window.session().active().fingerprint();

        window.openFromGallery("gallery.lesson");
        answering(window, {file}, [&] { window.press("Ctrl+O"); });
        playToTheEnd(window);
        QVERIFY(gapsOfT0(window) == (std::vector<TickRange>{{20, 30}}));
        QCOMPARE(window.session().active().fingerprint(), fingerprint);
        QCOMPARE(
            gui::qt(
                resultOf(Scenario::open(file.toStdString(), catalogue()))["fingerprint"].get<std::string>()),
            fingerprint);
    }

    void theFileMenuSavesPicturesAndRecordings() {
        const Scratch scratch;
        TestWindow window("lesson");
        window.goTo(30);
        answering(window, {"Export…", gui::textOf(scratch.path("picture"))},
                  [&] { window.press("Ctrl+Shift+E"); });
        QCOMPARE(QImage(gui::textOf(scratch.path("picture.png"))).size(), QSize(1920, 1080));
        answering(window, {gui::textOf(scratch.path("run"))},
                  [&] { window.child<QAction>("saveRecording").trigger(); });
        QVERIFY(window.open(gui::textOf(scratch.path("run.antenna"))));
        window.press("End");
        QCOMPARE(window.session().tick(), 30);
        QVERIFY(!window.child<QAction>("reseed").isEnabled());
    }

    void plotsFollowTheScenarioAndAClickSeeks() {
        TestWindow window("colonies");
        QVERIFY2(plotTitles(window).contains("Population") && !plotTitles(window).contains("Coverage"),
                 qPrintable(plotTitles(window).join(',')));
        QVERIFY(window.open("handoff"));
        window.goTo(100);
        QCOMPARE(plotTitles(window).value(0), "Coverage");
        click(widgetIn<gui::PlotView>(window.child<QWidget>("plots")));
        QVERIFY(window.session().tick() > 35 && window.session().tick() < 55);
    }

    void theInspectorTellsNodesThatFailedFromThoseThatSucceeded() {
        TestWindow window;
        window.load(R"({"ticks": 5, "foragers": [{"position": [500, 500]}]})");
        click(window.worldView(), window.pixelOf("A0"));
        const auto& tree = window.child<QTreeWidget>("facts");
        const auto node = [&](const QString& text) {
            return tree.findItems(text, Qt::MatchExactly | Qt::MatchRecursive).value(0);
        };
        QVERIFY(node("✓ move_forward") && node("✗ is_near_food") && node("turn_toward_food"));
        QVERIFY(node("✓ move_forward")->background(0) != node("✗ is_near_food")->background(0));
        QCOMPARE(node("turn_toward_food")->background(0), QBrush());
        for (QTreeWidgetItem* item :
             tree.findItems("^[✓✗]", Qt::MatchRegularExpression | Qt::MatchRecursive)) {
            QVERIFY(item->isFirstColumnSpanned() &&
                    QFontMetrics(item->font(0)).horizontalAdvance(item->text(0)) <
                        tree.visualItemRect(item).width());
        }
    }
};

ANTENNA_TEST(WorkingDayTest)
#include "working_day_test.moc"
