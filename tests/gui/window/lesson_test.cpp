#include "core/base/stop.hpp"
#include "gui/session/export.hpp"
#include "gui/world/captions.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/program.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QAction>
#include <QTableView>
#include <QTextBrowser>

using namespace antenna;
using namespace antenna::test;

class LessonTest : public QObject {
    Q_OBJECT

private slots:
    void itOpensPausedOnEightRowsOfMessagesAtAReadingSpeed() {
        TestWindow window("handoff");
        window.fitInto({1366, 768});
        window.openFromGallery("gallery.lesson");
        const auto& log = window.child<QTableView>("logTable");
        QTRY_VERIFY(!log.viewport()->visibleRegion().isEmpty());
        QVERIFY(!window.session().playhead().playing());
        QTRY_VERIFY(log.model()->rowCount() > 0);
        QTRY_VERIFY(log.viewport()->height() >= 8 * log.rowHeight(0));
        QCOMPARE(window.session().playhead().speed(), Caption::readingSpeed);
        QVERIFY(window.windowTitle().startsWith("lesson – Three followers"));
        window.open("sprint");
        QCOMPARE(window.session().playhead().speed(), 30);
    }

    void aNoteDoesNotCoverTheCaption() {
        TestWindow window("lesson");
        emit window.session().noted("Reloaded");
        const auto& notice = window.child<QWidget>("notice");
        const auto& view = window.child<QWidget>("worldView");
        const double caption = gui::storyHeight(window.session().left(), view.font(), view.width());
        QVERIFY(caption > 0);
        QTRY_VERIFY(notice.isVisible() && notice.y() >= caption);
        window.open("sprint");
        emit window.session().noted("Reloaded");
        QTRY_COMPARE(notice.y(), 0);
    }

    void itsPicturesCarryTheCaptionAndTheArrowsNames() {
        const Scratch scratch;
        runProgram(antennaProgram() + "-gui", {"lesson", "--tick=2", "--hide=legend", "--size=1000x450",
                                               "--export", scratch.path("a.svg")});
        VERIFY_CONTAINS(contentOf(scratch.path("a.svg")), "T0 already has two followers");
        VERIFY_CONTAINS(contentOf(scratch.path("a.svg")), ">doNotFollow<");
    }

    void aFilmLastsAsLongAsItsSpeedAndCaptionsAsk() {
        const Scratch scratch;
        const auto secondsOf = [&](std::vector<std::string> options) {
            options.insert(options.end(), {"--size=160x120", "--export", scratch.path("a.mp4")});
            runProgram(antennaProgram() + "-gui", options);
            return std::stod(runProgram("ffprobe", {"-v", "0", "-show_entries", "format=duration", "-of",
                                                    "csv=p=0", scratch.path("a.mp4")})
                                 .out);
        };
        QCOMPARE(secondsOf({"sprint", "--frames=0:9", "--speed=2"}), 5);
        QCOMPARE(secondsOf({"lesson", "--speed=25"}), 2.4);
        // At most 18 letters a second, for the first caption's 116.
        QVERIFY(secondsOf({"lesson", "--frames=0:0"}) > 116.0 / 18);
    }

    void captionsAreChecked() {
        const auto complaint = [](const std::string& captions) {
            return runAntenna({"check", "lesson", "--set=captions=" + captions}).err;
        };
        VERIFY_CONTAINS(complaint(R"([{"ticks": [3, 1], "text": ""}])"),
                        "captions.0.ticks: must be [first, last]");
        VERIFY_CONTAINS(complaint(R"([{"ticks": [0, 2], "text": ""}, {"ticks": [2, 3], "text": ""}])"),
                        "captions.1.ticks: must begin after");
        VERIFY_CONTAINS(complaint(R"(["words"])"), "a caption is");
        VERIFY_CONTAINS(complaint(R"([{"ticks": [0.5, 2], "text": ""}])"), "two whole numbers");
        QCOMPARE(complaint(R"([{"ticks": [0.0, 2.0], "text": ""}])"), "");
    }

    void helpCoversEveryStrategy() {
        TestWindow window;
        window.child<QAction>("strategies").trigger();
        const std::string page =
            window.child<QWidget>("strategiesDialog").findChild<QTextBrowser*>()->toPlainText().toStdString();
        for (const std::string& name : catalogue().namesIn(families::followerStrategy)) {
            VERIFY_CONTAINS(page, name + "\n");
        }
    }

    void theWindowPacksAndMakesAPage() {
        const Scratch scratch;
        TestWindow window("lesson");
        const Prompts prompts{QString::fromStdString(scratch.path("pack"))};
        window.child<QAction>("pack").trigger();
        QCOMPARE(runAntenna({"run", scratch.path("pack/scenario.json")}).status, 0);
        gui::savePage(window.session(), scratch.path("window.html"), {0, 59});
        runAntenna({"page", "lesson", "--out", scratch.path("command.html")});
        QVERIFY(!contentOf(scratch.path("window.html")).empty());
        QVERIFY(contentOf(scratch.path("window.html")) == contentOf(scratch.path("command.html")));
        QCOMPARE(window.session().tick(), 0);
    }

    void aCancelledPageLeavesTheWindowAtItsTick() {
        const Scratch scratch;
        TestWindow window("sprint");
        window.goTo(7);
        QVERIFY_THROWS_EXCEPTION(Stopped,
                                 gui::savePage(window.session(), scratch.path("run.html"), {0, 999},
                                               [&](double) { return window.session().tick() < 200; }));
        window.session().playhead().finishWork();
        QCOMPARE(window.session().tick(), 7);
        QVERIFY(!std::filesystem::exists(scratch.path("run.html")));
    }

    void theLastQueenIsSaidToHaveWon() {
        VERIFY_CONTAINS(runAntenna({"run", "colonies", "--ticks=2000"}).out, "winner\n  colony  Q2");
        const Scratch scratch;
        runProgram(antennaProgram() + "-gui", {"colonies", "--tick=2000", "--export", scratch.path("a.svg")});
        VERIFY_CONTAINS(contentOf(scratch.path("a.svg")), "Q2's colony has won");
    }
};

ANTENNA_TEST(LessonTest)
#include "lesson_test.moc"
