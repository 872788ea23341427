#include "gui/panels/plots/run_plots.hpp"
#include "gui/widgets/theme/icons.hpp"
#include "gui/widgets/theme/words.hpp"
#include "tests/agents/external/controlled.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/gui/window/svg_texts.hpp"
#include "tests/support/program.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/shell.hpp"
#include "tests/support/suite.hpp"

#include <QComboBox>
#include <QDir>
#include <QProcess>
#include <QProgressDialog>
#include <QPushButton>
#include <QSpinBox>
#include <QTimer>

using namespace antenna;
using namespace antenna::test;

namespace {

/// With no display at all.
Finished runWindowProgram(const std::vector<std::string>& arguments, const QStringList& environment = {}) {
    return runProgram(antennaProgram() + "-gui", arguments,
                      environment + QStringList{"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM="});
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void noExportReplacesAFloorPlan() {
        const Scratch scratch;
        QImage plan(20, 20, QImage::Format_Grayscale8);
        plan.fill(Qt::white);
        const std::string image = scratch.path("plan-00001.png");
        plan.save(gui::qt(image));
        const std::string before = contentOf(image);
        const std::string yaml = scratch.write(
            "plan.yaml", "image: plan-00001.png\nresolution: 1\norigin: [0, 0, 0]\nfree_thresh: 0.2\n");
        const std::string recording = scratch.path("run.antenna");
        QCOMPARE(runAntenna({"run", yaml, "--ticks", "3", "--record", recording}).status, 0);
        for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
                 {yaml, "--export", image},
                 {recording, "--export", image},
                 {"lesson", "--compare", yaml, "--export", image},
                 {yaml, "--frames", "0:2", "--export", scratch.path("plan.png")}}) {
            const Finished run = runWindowProgram(arguments);
            VERIFY_CONTAINS(run.err, "would overwrite the scenario, or a file that it reads");
            QCOMPARE(run.status, 2);
        }
        QVERIFY(contentOf(image) == before && !std::filesystem::exists(scratch.path("plan-00000.png")));
    }

    void aCloseUpDrawsOnlyWhatIsInView() {
        const Scratch scratch;
        const Finished run =
            runShell(scratch, "timeout 60 antenna-gui office --select F0 --zoom 1e5 --export x.svg");
        QVERIFY2(run.status == 0, run.err.c_str());
        QVERIFY(std::filesystem::file_size(scratch.path("x.svg")) < 1'000'000);
    }

    void aLimitOnFileSizeIsAnErrorAndLeavesNothing() {
        const Scratch scratch;
        const Finished run = runShell(scratch, "ulimit -f 2; antenna-gui lesson --export x.png");
        VERIFY_CONTAINS(run.err, "x.png: cannot be written");
        QCOMPARE(run.status, 1);
        QVERIFY(std::filesystem::is_empty(scratch.path("")));
    }

    void anFfmpegWithoutH264MakesNoOtherFilm() {
        const Scratch scratch;
        scratch.write("ffmpeg", "#!/bin/sh\ncase $* in *libx264*) echo \"Unknown encoder 'libx264'\" >&2; "
                                "exit 1;; esac\ncat >film.mp4\n");
        const Finished run = runShell(
            scratch, "chmod +x ffmpeg; PATH=$PWD:$PATH antenna-gui lesson --frames 0:1 --export x.mp4");
        VERIFY_CONTAINS(run.err, "Unknown encoder 'libx264'");
        QVERIFY(!std::filesystem::exists(scratch.path("x.mp4")));
    }

    void anUnusedControllerIsWarnedOf() {
        const Scratch scratch;
        VERIFY_CONTAINS(
            runWindowProgram({"lesson", "--controller", "true", "--export", scratch.path("x.png")}).err,
            "the controller will not be used");
    }

    void aPictureHasItsSizeAndBytesAtAnyDisplayScale() {
        const Scratch scratch;
        for (const char* scale : {"1", "2"}) {
            const std::string path = scratch.path(std::string(scale) + ".png");
            const Finished run =
                runWindowProgram({"lesson", "--tick", "20", "--export", path, "--size", "800x600"},
                                 {QString("QT_SCALE_FACTOR=") + scale});
            QVERIFY2(run.status == 0 && run.err.empty(), run.err.c_str());
            QCOMPARE(QImage(gui::qt(path)).size(), QSize(800, 600));
        }
        QVERIFY(contentOf(scratch.path("1.png")) == contentOf(scratch.path("2.png")));
    }

    void clicksPickTheSameAgentsAtDisplayScale2() {
        const Finished run = runProgram(QCoreApplication::applicationFilePath(),
                                        {"WorldViewTest", "clicksSelectAddAndGoThroughAHeap",
                                         "targetsShowWhetherTheyAreUnderExactlyOrOverCovered"},
                                        {"QT_SCALE_FACTOR=2"});
        QVERIFY2(run.status == 0, run.out.c_str());
    }

    void iconsAreDrawnAfreshAtDisplayScale2() {
        const QIcon icon = gui::icon(gui::Icon::Gallery);
        const QImage sharp = icon.pixmap(QSize(20, 20), 2.0).toImage();
        QCOMPARE(sharp.size(), QSize(40, 40));
        QVERIFY(sharp != icon.pixmap(QSize(20, 20), 1.0).toImage().scaled(40, 40));
    }

    void aGermanLocaleChangesNothing() {
        const Scratch scratch;
        if (QProcess::execute(
                "localedef", {"-i", "de_DE", "-f", "UTF-8", gui::textOf(scratch.path("de_DE.UTF-8"))}) != 0) {
            QSKIP("a German locale cannot be made here");
        }
        const std::string scenario = scratch.write("half.json", R"({"ticks": 30, "network": {"loss": 0.5},
            "world": {"width": 2.5, "height": 2.5}, "targets": [{"speed": 0.05}], "followers": [{"count": 3, "speed": 0.02}]})");
        for (const char* picture : {"world", "coverage"}) {
            for (const std::string locale : {"C.UTF-8", "de_DE.UTF-8"}) {
                const Finished run = runWindowProgram(
                    {scenario, "--tick", "29", "--zoom", "1.5", "--picture", picture, "--export",
                     scratch.path(locale + ".svg")},
                    {"LOCPATH=" + gui::textOf(scratch.path("")), "LC_ALL=" + gui::qt(locale)});
                QVERIFY2(run.status == 0, run.err.c_str());
            }
            QVERIFY(textsInSvg(scratch.path("de_DE.UTF-8.svg")).join(' ').contains("0."));
            QVERIFY(contentOf(scratch.path("C.UTF-8.svg")) == contentOf(scratch.path("de_DE.UTF-8.svg")));
        }
    }

    void anSvgKeepsNamesAsText() {
        const Scratch scratch;
        const std::string scenario = scratch.write("odd.json", R"({"ticks": 2, "targets": [
            {"name": "</text><script>&", "position": [300, 500]}, {"name": "a\uffffb", "position": [300, 200]}]})");
        const Finished run =
            runWindowProgram({scenario, "--export", scratch.path("odd.svg"), "--size", "640x480"});
        QVERIFY2(run.status == 0, run.err.c_str());
        QVERIFY(textsInSvg(scratch.path("odd.svg")).contains("</text><script>&"));
        VERIFY_CONTAINS(contentOf(scratch.path("odd.svg")), R"(<svg width="640" height="480")");
    }

    void aRunIsSavedAsNumberedFrames() {
        const Scratch scratch;
        const Finished run =
            runWindowProgram({"lesson", "--frames", "10:20:5", "--export", scratch.path("run.png")});
        QVERIFY2(run.status == 0, run.err.c_str());
        QCOMPARE(QDir(gui::textOf(scratch.path(""))).entryList(QDir::Files),
                 QStringList({"run-00000.png", "run-00001.png", "run-00002.png"}));
        QCOMPARE(runWindowProgram({"lesson", "--tick", "15", "--export", scratch.path("15.png")}).status, 0);
        QVERIFY(contentOf(scratch.path("run-00001.png")) == contentOf(scratch.path("15.png")));
        QVERIFY(contentOf(scratch.path("run-00002.png")) != contentOf(scratch.path("15.png")));
    }

    void aComparisonIsExportedWithItsCaptionAndFigures() {
        const Scratch scratch;
        const Finished run = runWindowProgram(
            {"lesson", "--compare", "greedy,relay", "--tick", "59", "--export", scratch.path("both.svg")});
        QVERIFY2(run.status == 0, run.err.c_str());
        const QStringList texts = textsInSvg(scratch.path("both.svg"));
        QVERIFY(texts.contains("Three followers, two places") && texts.contains("59"));
        for (const char* strategy : {"greedy", "relay"}) {
            const Json metrics = resultOf(Scenario::open("lesson", catalogue(), {strategy}))["metrics"];
            QVERIFY(texts.contains(strategy) &&
                    texts.contains(QString::number(metrics["k_coverage"].get<double>(), 'f', 2)));
        }
    }

    void textAndMarksGrowWithThePicture() {
        TestWindow window("lesson");
        window.goTo(20);
        const QImage small = gui::imageOfPicture(window.worldView(), {800, 450});
        const QImage shrunk = gui::imageOfPicture(window.worldView(), {1920, 1080})
                                  .scaled(800, 450, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        const auto inkIn = [](const QImage& image) {
            double ink = 0;
            for (int pixel = 0; pixel < 800 * 450; ++pixel) {
                ink += std::max(0, 230 - qGray(image.pixel(pixel % 800, pixel / 800)));
            }
            return ink;
        };
        VERIFY_NEAR(inkIn(shrunk) / inkIn(small), 1, 0.2);
    }

    void aFilmHasItsFramesWhateverItsName_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("frames");
        QTest::addColumn<QString>("expected");
        QTest::newRow("whole run") << "-i a:b %03d $(x);'.mp4" << "" << "h264,322,242,60";
        QTest::newRow("some ticks") << "concat:one|two.GIF" << "10:20:5" << "gif,321,241,3";
    }

    void aFilmHasItsFramesWhateverItsName() {
        QFETCH(QString, name);
        QFETCH(QString, frames);
        QFETCH(QString, expected);
        const Scratch scratch;
        std::vector<std::string> words{"lesson",  "--set=captions=[]", "--size",
                                       "321x241", "--export",          scratch.path(name.toStdString())};
        if (!frames.isEmpty()) {
            words.insert(words.end(), {"--frames", frames.toStdString()});
        }
        const Finished run = runWindowProgram(words);
        QVERIFY2(run.status == 0 && run.err.empty(), run.err.c_str());
        QCOMPARE(QDir(gui::textOf(scratch.path(""))).entryList(QDir::Files), QStringList{name});
        std::filesystem::rename(scratch.path(name.toStdString()), scratch.path("film"));
        const Finished probe =
            runProgram("ffprobe", {"-v", "error", "-count_frames", "-of", "csv=p=0", "-show_entries",
                                   "stream=codec_name,width,height,nb_read_frames", scratch.path("film")});
        QCOMPARE(gui::qt(probe.out).trimmed(), expected);
    }

    void aFilmThatCannotBeMadeSaysWhyAndLeavesAnEarlierOne() {
        const Scratch scratch;
        const std::string film = scratch.write("old.mp4", "earlier");
        const QStringList bare{"PATH=" + gui::textOf(scratch.path(""))};
        const Finished without = runWindowProgram({"lesson", "--export", film}, bare);
        VERIFY_CONTAINS(without.err, "needs ffmpeg");
        QCOMPARE(without.status, 1);

        std::filesystem::permissions(scratch.write("ffmpeg", "#!/bin/sh\necho no such encoder >&2; exit 1"),
                                     std::filesystem::perms::owner_all);
        const Finished broken = runWindowProgram({"lesson", "--export", film}, bare);
        VERIFY_CONTAINS(broken.err, "ffmpeg failed: no such encoder");
        QCOMPARE(broken.status, 1);
        QCOMPARE(contentOf(film), "earlier");
        VERIFY_CONTAINS(runWindowProgram({"lesson", "--export", scratch.path("none/new.gif")}).err,
                        "cannot be written");
    }

    void anInterruptedFilmLeavesAnEarlierOne() {
        const Scratch scratch;
        const std::string film = scratch.write("old.mp4", "earlier");
        scratch.write("ffmpeg", "#!/bin/sh\nkill -INT $PPID\ncat >film.mp4\n");
        const Finished run = runShell(
            scratch, "chmod +x ffmpeg; PATH=$PWD:$PATH antenna-gui lesson --size 160x120 --export old.mp4");
        VERIFY_CONTAINS(run.err, "interrupted, so no film was saved");
        QCOMPARE(run.status, 130);
        QCOMPARE(contentOf(film), "earlier");
    }

    void theDialogMakesAFilmWhichCanBeCancelled() {
        const Scratch scratch;
        TestWindow window("lesson");
        for (const bool cancelling : {true, false}) {
            const QObject listener;
            connect(&window.session(), &gui::Session::frameChanged, &listener, [&] {
                if (cancelling && window.session().tick() == 5) {
                    click(widgetIn<QPushButton>(window.child<QProgressDialog>()));
                }
            });
            QTimer::singleShot(0, &window, [&] {
                window.child<QComboBox>("exportForm").setCurrentIndex(1);
                enterInto(window.child<QSpinBox>("height"), "90");
            });
            const Prompts prompts{gui::textOf(scratch.path("run"))};
            window.press("Ctrl+Shift+E");
            window.comeBack();
            QCOMPARE(std::filesystem::exists(scratch.path("run.mp4")), !cancelling);
            QVERIFY2(window.notice().contains(cancelling ? "cancelled" : "Saved"),
                     qPrintable(window.notice()));
        }
    }

    void aControllerDecidesForTheWindowsFollowers() {
        const Scratch scratch;
        const std::string scenario =
            scratch.write("mine.json", R"({"followers": [{"strategy": "external"}]})");
        const auto picture = [&](const std::string& body) {
            const Finished run = runWindowProgram({scenario, "--controller", deciding(body), "--tick", "40",
                                                   "--export", scratch.path("p.png")});
            return run.status == 0 ? contentOf(scratch.path("p.png")) : run.err;
        };
        const std::string still = picture("  pass");
        QVERIFY2(still.starts_with("\x89PNG"), still.c_str());
        const std::string moved = picture("  return Decision(move=(2, 0))");
        QVERIFY2(moved.starts_with("\x89PNG") && moved != still, moved.c_str());
        VERIFY_CONTAINS(picture("  raise SystemExit('out of ideas')"), "out of ideas");
    }

    void aControllersShapesAreDrawn() {
        const Scratch scratch;
        const auto picture = [&](const char* name, const std::string& code) {
            runWindowProgram({"lesson", "--strategy", "external", "--select", "F0", "--export",
                              scratch.path(name), "--controller", deciding(code)});
            return contentOf(scratch.path(name));
        };
        VERIFY_CONTAINS(picture("a.svg", "  me.draw('cross', me.position + (5, 5), label='my own mark')"),
                        "my own mark");
    }

    void badUsageIsNamedAndLeavesAnEarlierPicture_data() {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("late tick") << "lesson --tick 60" << "there is no tick 60; the run has ticks 0 to 59";
        QTest::newRow("negative tick") << "lesson --tick -1" << "--tick: must be";
        QTest::newRow("no size") << "lesson --size 0x600" << "--size: must be";
        QTest::newRow("vast size") << "lesson --size 99999x99999" << "16,384";
        QTest::newRow("backward") << "lesson --frames 9:3" << "--frames: must be";
        QTest::newRow("picture") << "lesson --picture covrage" << "did you mean \"coverage\"";
        QTest::newRow("overlay") << "lesson --show follower.radoi" << "did you mean \"follower.radio\"";
        QTest::newRow("agent") << "lesson --select F9" << "no agent is called \"F9\"";
        QTest::newRow("option") << "lesson --tik 3" << "did you mean \"--tick\"";
        QTest::newRow("key") << "lesson --set network.los=0.5" << "did you mean \"loss\"";
        QTest::newRow("no controller") << "lesson --strategy external" << "--controller";
        QTest::newRow("rival") << "lesson --compare blacklist,rely" << "did you mean \"relay\"";
        QTest::newRow("three rivals") << "lesson --compare greedy,relay,blacklist" << "--compare: must be";
        QTest::newRow("no followers") << "fish --compare relay" << "no followers";
        QTest::newRow("trail") << "fish --trail long" << "--trail: must be";
        QTest::newRow("scenario") << "lessno" << "lessno";
    }

    void badUsageIsNamedAndLeavesAnEarlierPicture() {
        QFETCH(QString, arguments);
        QFETCH(QString, complaint);
        const Scratch scratch;
        std::vector<std::string> words{"--export", scratch.write("old.png", "earlier")};
        for (const QString& word : arguments.split(' ')) {
            words.push_back(word.toStdString());
        }
        const Finished run = runWindowProgram(words);
        VERIFY_CONTAINS(run.err, complaint.toStdString());
        QCOMPARE(run.status, 2);
        QCOMPARE(contentOf(scratch.path("old.png")), "earlier");
    }

    void withNoDisplayItSaysWhatToDoInstead() {
        const Finished run = runWindowProgram({"lesson"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "--export");
    }

    void theCoveragePlotEndsOnTheReportsFigures() {
        const Scenario scenario = Scenario::open("handoff", catalogue(), {.assignments = {{"ticks", "300"}}});
        gui::Session session(catalogue());
        session.load(scenario);
        session.playhead().seek(299);
        session.playhead().finishWork();
        const std::vector<gui::Plot> plots = gui::runPlots(session);
        const Json metrics = resultOf(scenario)["metrics"];
        for (const gui::Series& series : std::span(plots[0].series).subspan(1)) {
            QVERIFY(std::isnan(series.points[199].y()));
            QCOMPARE(series.points.back().y(), metrics[series.name.toStdString()].get<double>());
        }
    }
};

ANTENNA_TEST(ExportTest)
#include "export_test.moc"
