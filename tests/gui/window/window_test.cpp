#include "gui/app/gallery/card.hpp"
#include "gui/app/main_window.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/layers.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QTextDocument>
#include <QToolBar>
#include <QToolTip>
#include <QTreeWidget>

using namespace antenna;
using namespace antenna::test;

namespace {

void clickButton(TestWindow& window, const QString& action) {
    QTest::mouseClick(window.child<QToolBar>("toolBar").widgetForAction(&window.child<QAction>(action)),
                      Qt::LeftButton);
}

QTreeWidgetItem* factCalled(TestWindow& window, const QString& label) {
    return window.child<QTreeWidget>("facts")
        .findItems(label, Qt::MatchStartsWith | Qt::MatchRecursive)
        .value(0);
}

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void keysAndButtonsDriveTheRun() {
        TestWindow window("handoff");
        window.press("Right");
        window.press("Right");
        clickButton(window, "step");
        window.session().playhead().finishWork();
        QCOMPARE(window.child<QLabel>("statusTick").text(), "Tick 3 of 2999");
        QCOMPARE(window.child<QLabel>("statusAgents").text(), "32 agents");
        window.press("Left");
        QCOMPARE(window.session().tick(), 2);

        window.press(">");
        QCOMPARE(window.session().playhead().speed(), 60.0);
        window.press("Space");
        QTRY_VERIFY_WITH_TIMEOUT(window.session().tick() > 10, 60'000);
        clickButton(window, "play");
        QVERIFY(!window.session().playhead().playing());
        window.press("R");
        QCOMPARE(window.session().tick(), 0);
        window.press("N");
        QVERIFY(window.session().scenario()->settings().seed != 1);
    }

    void hasTheHeadlessFingerprintWithAnInspectorOpen() {
        TestWindow window("lesson");
        QTest::mouseClick(&window.worldView(), Qt::LeftButton, {}, window.pixelOf("F2"));
        QCOMPARE(window.child<QLabel>("inspectedName").text(), "F2");
        window.session().playhead().setSpeed(300);
        window.press("Space");
        window.session().playhead().finishWork();
        const Json result = resultOf(Scenario::open("lesson", catalogue()));
        QCOMPARE(window.child<QLabel>("statusFingerprint").text(),
                 "fingerprint " + gui::qt(result["fingerprint"].get<std::string>()));
        QVERIFY(window.child<QLabel>("statusCoverage")
                    .text()
                    .contains("k_coverage " +
                              QString::number(result["metrics"]["k_coverage"].get<double>(), 'f', 3)));
    }

    void everyScenarioOfTheGalleryOpensAndPlays() {
        TestWindow window;
        window.press("Ctrl+G");
        QTRY_VERIFY_WITH_TIMEOUT(
            static_cast<gui::GalleryCard&>(window.child<QAbstractButton>("gallery.comparison")).complete(),
            60'000);
        window.comeBack();
        for (const BuiltInScenario& entry : catalogue().scenarios()) {
            window.openFromGallery("gallery." + gui::qt(entry.name));
            QCOMPARE(window.session().active().source(), gui::qt(entry.name));
            window.goTo(3);
            window.session().selectAgents({window.session().frame()->bodies[0].id});
            QCOMPARE(window.session().tick(), 3);
            QVERIFY(!window.grab().isNull());
        }
    }

    void aBadFileShowsTheCommandLinesMessageAndKeepsWhatWasOpen_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("content");
        QTest::newRow("two mistakes")
            << "bad.json" << R"({"followers": [{"sense_radus": 5, "speed": "<b>x</b>"}]})";
        QTest::newRow("empty") << "empty.json" << "";
        QTest::newRow("missing") << "missing.json" << "-";
    }

    void aBadFileShowsTheCommandLinesMessageAndKeepsWhatWasOpen() {
        QFETCH(QString, name);
        QFETCH(QString, content);
        const Scratch scratch;
        const auto path = content == "-" ? scratch.path(name.toStdString())
                                         : scratch.write(name.toStdString(), content.toStdString());
        TestWindow window("lesson");
        window.goTo(7);
        QVERIFY(!window.open(gui::textOf(path)));
        QCOMPARE(window.notice(), gui::qt(errorOf([&] { Scenario::open(path, catalogue()); })));
        window.press("Right");
        QCOMPARE(window.session().tick(), 8);
        QTest::mouseClick(&window.child<QWidget>("dismiss"), Qt::LeftButton);
        QVERIFY(!window.child<QWidget>("notice").isVisible());
    }

    void aDamagedRecordingKeepsWhatWasOpen() {
        const Scratch scratch;
        TestWindow window("lesson");
        QVERIFY(!window.open(gui::textOf(scratch.write("torn.antenna", "SQLite format 3"))));
        QVERIFY(window.notice().contains("torn.antenna"));
        QCOMPARE(window.session().active().source(), "lesson");
    }

    void warningsAreShown() {
        TestWindow window;
        window.load(R"({"ticks": 10, "warmup": 20, "targets": [{}]})");
        QVERIFY(window.notice().startsWith("warning: ") && window.notice().contains("warmup"));
    }

    void droppedPedestrianTracksPlay() {
        // As the ETH and UCY sets are published: tabs, no header, every tenth frame.
        std::string rows;
        for (int frame = 0; frame <= 200; frame += 10) {
            for (int person = 1; person <= (frame < 100 ? 2 : 3); ++person) {
                rows += QString("%1.0\t%2.0\t%3\t%4\n")
                            .arg(frame)
                            .arg(person)
                            .arg(13.5 - frame * 0.04)
                            .arg(2.5 * person)
                            .toStdString();
            }
        }
        const Scratch scratch;
        scratch.write("street.txt", rows);
        const auto path = scratch.write("street.json", R"({
            "targets": [{"tracks": {"file": "street.txt", "time_per_tick": 5}, "sense_radius": 3, "comm_radius": 6}],
            "followers": [{"count": 6, "speed": 0.16, "sense_radius": 3, "comm_radius": 6}]})");
        TestWindow window("lesson");
        QMimeData files;
        files.setUrls({QUrl::fromLocalFile(gui::textOf(path))});
        QDragEnterEvent enter({50, 50}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QDropEvent drop({50, 50}, Qt::CopyAction, &files, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QApplication::sendEvent(&window, &drop);
        QApplication::processEvents();
        QVERIFY2(window.notice().contains("3 tracks"), qPrintable(window.notice()));
        QCOMPARE(window.session().frame()->covers.size(), 2U);
        window.session().playhead().setSpeed(1000);
        window.press("Space");
        window.session().playhead().finishWork();
        QCOMPARE(window.session().tick(), 40);
        VERIFY_NEAR(bodyOf(*window.session().frame(), "T3").position.x, 5.5, 1e-9);
        QVERIFY(window.worldView().rect().contains(window.pixelOf("T3")));
    }

    void theInspectorSetsARosterBesideTheTruthAndLinksReasons() {
        TestWindow window("lesson");
        const std::vector<Frame> frames = framesOf(*window.session().scenario());
        const AgentId refused = bodyOf(frames[0], "F2").id;
        const auto isRefusal = [](const Reason& reason) { return reason.cause == "blacklisted"; };
        const auto frame = std::find_if(frames.begin(), frames.end(), [&](const Frame& candidate) {
            return std::ranges::any_of(candidate.accountOf(refused)->reasons, isRefusal);
        });
        QVERIFY(frame != frames.end());
        const Reason reason = *std::ranges::find_if(frame->accountOf(refused)->reasons, isRefusal);
        window.goTo(frame->tick);

        QTest::mouseClick(&window.worldView(), Qt::LeftButton, {}, window.pixelOf("T0"));
        QTreeWidgetItem* truth = factCalled(window, "Really covered by");
        QCOMPARE(truth->text(1), "F0, F1");
        QCOMPARE(truth->treeWidget()->itemBelow(truth)->text(0), "Roster");

        window.press("Ctrl+F");
        QTest::keyClicks(QApplication::focusWidget(), "f2\r");
        QCOMPARE(window.session().selection().agent(), refused);
        QTreeWidgetItem* link = factCalled(window, gui::qt(reason.text));
        QVERIFY(link != nullptr);
        link->treeWidget()->scrollToItem(link);
        QTest::mouseClick(link->treeWidget()->viewport(), Qt::LeftButton, {},
                          link->treeWidget()->visualItemRect(link).center());
        QCOMPARE(window.session().tick(), reason.tick);
        QCOMPARE(window.session().selection().message->message, reason.message);
    }

    void usersTextStaysPlain() {
        TestWindow window;
        window.load(R"({"name": "<h1>a&b</h1>", "description": "<img src=x>", "ticks": 5,
                        "targets": [{"name": "<b>T&U</b>", "position": [500, 500]}]})");
        QVERIFY(window.windowTitle().contains(" – <h1>a&b</h1>"));
        const QPoint pixel = window.pixelOf("<b>T&U</b>");
        QTest::mouseClick(&window.worldView(), Qt::LeftButton, {}, pixel);
        QCOMPARE(window.child<QLabel>("inspectedName").text(), "<b>T&U</b>");
        for (const QLabel* label : window.findChildren<QLabel*>()) {
            QVERIFY2(!label->text().contains("<b>T") || label->textFormat() == Qt::PlainText,
                     qPrintable(label->text()));
        }
        QHelpEvent help(QEvent::ToolTip, pixel, window.worldView().mapToGlobal(pixel));
        QApplication::sendEvent(&window.worldView(), &help);
        QTextDocument tip;
        tip.setHtml(QToolTip::text());
        QVERIFY2(tip.toPlainText().startsWith("<b>T&U</b>: target"), qPrintable(tip.toPlainText()));
        QToolTip::hideText();
    }

    void noTwoActionsShareAKey() {
        const TestWindow window("handoff");
        QMap<QKeySequence, QString> owners;
        for (const QAction* action : window.findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                if (action->shortcutContext() == Qt::WindowShortcut) {
                    QVERIFY2(!owners.contains(keys),
                             qPrintable(action->text() + " and " + owners.value(keys)));
                    owners[keys] = action->text();
                }
            }
        }
        QVERIFY(owners.size() > 20);
    }

    void remembersPanelsOverlaysThemeAndRecentFiles() {
        const Scratch scratch;
        const QString path = gui::textOf(scratch.write("a&b.json", R"({"followers": [{}]})"));
        {
            TestWindow window;
            window.usePreferences();
            QVERIFY(window.open(path));
            window.press("C");
            window.press("T");
            window.press("Ctrl+Shift+D");
            QVERIFY(gui::theme().dark && QApplication::palette().base().color().lightness() < 64);
            window.child<QDockWidget>("InspectorDock").close();
            QVERIFY(window.close());
        }
        gui::applyTheme(false);
        TestWindow window;
        window.usePreferences();
        QVERIFY(gui::Preferences().value("dark").toBool());
        QVERIFY(window.child<QDockWidget>("InspectorDock").isHidden());
        QVERIFY(window.worldView().layers().has("follower.radio") &&
                !window.worldView().layers().has("trails"));
        auto& recent = window.child<QMenu>("recent");
        recent.popup({});
        QTest::mouseClick(&recent, Qt::LeftButton, {}, recent.actionGeometry(recent.actions()[0]).center());
        QCOMPARE(window.session().active().source(), path);
        window.child<QAction>("resetLayout").trigger();
        QVERIFY(window.child<QDockWidget>("InspectorDock").isVisible());
        gui::Preferences().clear();
    }
};

ANTENNA_TEST(WindowTest)
#include "window_test.moc"
