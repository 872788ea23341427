#include "gui/widgets/plot/plot_view.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/captions.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/program.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QToolBar>
#include <nlohmann/json.hpp>

using namespace antenna;
using namespace antenna::test;

namespace {

const std::string smallSprint =
    R"({"ticks": 80, "warmup": 10, "seed": 5, "world": {"width": 400, "height": 400},
    "targets": [{"count": 2}], "followers": [{"count": 5}]})";

void compareWith(TestWindow& window, const QString& item) {
    clickInMenu(window.child<QMenu>("compare"), item);
    window.comeBack();
}

QString fingerprintPrintedBy(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "--json"});
    return gui::qt(Json::parse(runAntenna(arguments).out)["fingerprint"].get<std::string>());
}

void clickOnSide(TestWindow& window, const gui::OpenRun& run, std::string_view agent) {
    click(window.worldView(),
          window.worldView().pixelOf(run, bodyOf(*run.frame(), agent).position).toPoint());
}

} // namespace

class ComparingTest : public QObject {
    Q_OBJECT

private slots:
    void aNoteCoversNeitherHeadingAndGoes() {
        TestWindow window;
        window.load(smallSprint);
        compareWith(window, "greedy");
        emit window.session().noted("Saved");
        auto& notice = window.child<QWidget>("notice");
        QTRY_VERIFY(notice.isVisible() && notice.y() >= gui::headingHeight);
        auto& expiry = window.child<QTimer>("noticeExpiry");
        QVERIFY(expiry.isActive());
        expiry.setInterval(1);
        QTRY_VERIFY(!notice.isVisible());
    }

    void whyStaysInSightWhenTheOtherWorldIsClicked() {
        TestWindow window;
        window.load(smallSprint);
        compareWith(window, "greedy");
        window.child<QAction>("showWhy").trigger();
        QTRY_VERIFY(window.child<QAction>("showWhy").isChecked());
        for (const gui::OpenRun* run : window.session().runs()) {
            clickOnSide(window, *run, "T0");
            QCoreApplication::processEvents();
            QVERIFY(window.child<QAction>("showWhy").isChecked());
        }
    }

    void aButtonIsNotLitOnceItsMenuHasClosed() {
        TestWindow window("lesson");
        auto& menu = window.child<QMenu>("overlays");
        QWidget& button = *window.child<QToolBar>("toolBar").widgetForAction(menu.menuAction());
        button.setAttribute(Qt::WA_UnderMouse);
        menu.popup({});
        QCursor::setPos(window.mapToGlobal(window.rect().center()));
        menu.close();
        QVERIFY(!button.underMouse());
    }

    void eachSideHasTheFingerprintOfTheCommandLine() {
        const Scratch scratch;
        const std::string file = scratch.write("small.json", smallSprint);
        TestWindow window(gui::qt(file));
        gui::Session& session = window.session();
        compareWith(window, "relay");
        window.press("End");
        QCOMPARE(session.left().fingerprint(), fingerprintPrintedBy({file}));
        QCOMPARE(session.right().fingerprint(), fingerprintPrintedBy({file, "--strategy", "relay"}));

        chooseIn(window.child<QComboBox>("strategyPicker"), "greedy");
        window.comeBack();
        window.press("N");
        window.press("End");
        const std::string seed = std::to_string(session.scenario()->settings().seed);
        QCOMPARE(session.left().fingerprint(),
                 fingerprintPrintedBy({file, "--seed", seed, "--strategy", "greedy"}));
        QCOMPARE(session.right().fingerprint(),
                 fingerprintPrintedBy({file, "--seed", seed, "--strategy", "relay"}));
        QVERIFY(!window.isWindowModified());
    }

    void theWorldsShareACameraAndAPlotAndPanelsFollowTheOneClicked() {
        TestWindow window;
        window.load(smallSprint);
        gui::Session& session = window.session();
        gui::WorldView& view = window.worldView();
        compareWith(window, "relay");
        window.goTo(40);
        const gui::Plot plot = widgetIn<gui::PlotView>(window.child<QWidget>("plots")).plot();
        QCOMPARE(plot.series.size(), 2U);
        QCOMPARE(plot.series[0].name + " " + plot.series[1].name, "blacklist relay");

        clickOnSide(window, session.right(), "F4");
        QCOMPARE(&session.active(), &session.right());
        QVERIFY(!session.selection().agents.empty() && session.left().selection().agents.empty());
        QCOMPARE(window.child<QComboBox>("strategyPicker").currentText(), "relay");
        QVERIFY(window.child<QLabel>("statusCoverage").text().startsWith("relay"));
        QCOMPARE(session.tick(), 40);

        const QPointF before = view.pixelOf(session.left(), {200, 200});
        dragIn(view, {view.width() - 100, 200}, {view.width() - 140, 230});
        QVERIFY((view.pixelOf(session.left(), {200, 200}) - before - QPointF(-40, 30)).manhattanLength() <
                0.01);

        compareWith(window, "Stop comparing");
        QVERIFY(!session.comparing() && &session.active() == &session.left());
        window.press("Right");
        QCOMPARE(session.tick(), 41);
    }

    void editsAndPokesGoToBothWorldsAsFarAsTheirStrategiesAllow() {
        TestWindow window;
        window.load(smallSprint);
        gui::Session& session = window.session();
        compareWith(window, "greedy");
        window.press("Ctrl+E");
        enterInto(widgetIn(window.child<QWidget>("editorForm"), "k"), "1");
        session.playhead().setSpeed(1);
        window.goTo(20);
        session.playhead().play();
        session.poke(
            Json::parse(R"({"set": {"followers.*.strategy.blacklist_ticks": 3, "followers.*.speed": 1}})"));
        session.poke(Json::parse(R"({"add": {"followers": [{}]}})"));
        window.goTo(79);
        const Json& events = session.right().scenario()->resolved()["events"];
        QCOMPARE(session.right().scenario()->settings().k, 1);
        QCOMPARE(events[0]["set"].dump(), R"({"followers.0.speed":1})");
        QCOMPARE(events[0]["tick"].dump(), session.left().scenario()->resolved()["events"][0]["tick"].dump());
        QVERIFY(events[1]["add"]["followers"][0]["strategy"]["type"] == "greedy");
        for (const gui::OpenRun* run : session.runs()) {
            QCOMPARE(run->fingerprint(),
                     gui::qt(resultOf(*run->scenario())["fingerprint"].get<std::string>()));
        }
    }

    void twoRecordingsCompareTheSameWayUntilSomethingElseIsOpened() {
        const Scratch scratch;
        const QString first = fingerprintPrintedBy({"lesson", "--record", scratch.path("a.antenna")});
        const QString second =
            fingerprintPrintedBy({"lesson", "--strategy", "relay", "--record", scratch.path("b.antenna")});
        TestWindow window(gui::textOf(scratch.path("a.antenna")));
        gui::Session& session = window.session();
        {
            const Prompts prompts{gui::textOf(scratch.path("b.antenna"))};
            compareWith(window, "A recording or scenario…");
        }
        window.press("End");
        QCOMPARE(session.left().fingerprint() + session.right().fingerprint(), first + second);
        QCOMPARE(session.nameOf(session.right()), "relay");
        clickOnSide(window, session.right(), "T0");
        QVERIFY(!window.open("no such thing") && session.comparing());
        QVERIFY(window.open("fish") && !session.comparing());
        QCOMPARE(session.left().source(), "fish");
    }

    void theGalleryLeadsToRelay() {
        TestWindow window;
        window.openFromGallery("gallery.comparison");
        QCOMPARE(window.session().left().source() + " " + window.session().right().strategy(),
                 "sprint relay");
        QVERIFY(window.session().playhead().playing());
        window.openFromGallery("compare.lessonButton");
        QCOMPARE(window.session().left().source() + " " + window.session().right().strategy(),
                 "lesson relay");
    }
};

ANTENNA_TEST(ComparingTest)
#include "comparing_test.moc"
