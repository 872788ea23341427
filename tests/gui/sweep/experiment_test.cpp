#include "gui/widgets/plot/plot_view.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/program.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QCheckBox>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QToolBar>
#include <nlohmann/json.hpp>

using namespace antenna;
using namespace antenna::test;

class ExperimentTest : public QObject {
    Q_OBJECT

    static void pick(QComboBox& menu, const QString& text) {
        click(menu);
        const QModelIndex item = menu.model()->index(menu.findText(text), 0);
        menu.view()->scrollTo(item);
        // A release that comes at once is taken for the end of the click that opened the menu.
        QTest::qWait(QApplication::doubleClickInterval() + 50);
        QTest::mouseMove(menu.view()->viewport(), menu.view()->visualRect(item).center());
        click(*menu.view()->viewport(), menu.view()->visualRect(item).center());
    }

    static void openSweepPanel(TestWindow& window) {
        click(*window.child<QToolBar>().widgetForAction(&window.child<QAction>("sweep")));
        QTest::qWait(20);
    }

    /// Where the command that the window shows puts its runs, if it is given another folder.
    static std::string runsByItsCommand(const TestWindow& window) {
        const QString command = window.child<QPlainTextEdit>("sweepCommand").toPlainText();
        runProgram(
            "sh",
            {"-c",
             (antennaProgram() + command.mid(7).section(" --out ", 0, 0) + " --out again").toStdString()});
        return contentOf("again/runs.csv");
    }

    std::filesystem::path home_ = std::filesystem::current_path();
    std::optional<Scratch> scratch_;

private slots:
    void init() { std::filesystem::current_path(scratch_.emplace().path("")); }
    void cleanup() { std::filesystem::current_path(home_); }

    void aStudyGoesFromTheMouseToAPdf() {
        TestWindow window("sprint");
        window.resize(1366, 768);
        openSweepPanel(window);
        click(window.child<QCheckBox>("sweep.greedy"), {6, 9});
        pick(window.child<QComboBox>("variedKey1"), "network.loss");
        VERIFY_CONTAINS(window.child<QPlainTextEdit>("sweepCommand").toPlainText().toStdString(),
                        "antenna sweep sprint --vary 'strategy=blacklist,greedy' --vary "
                        "'network.loss=0,0.2,0.4,0.6' --seeds 10");
        click(window.child<QWidget>("runSweep"));
        const auto& progress = window.child<QProgressBar>("sweepProgress");
        auto& stop = window.child<QPushButton>("stopSweep");
        QVERIFY(QTest::qWaitFor([&] { return progress.value() > 0; }, 60'000));
        click(stop);
        QTRY_COMPARE_WITH_TIMEOUT(stop.text(), "Carry on", 60'000);
        QVERIFY(progress.value() < 80);
        QCOMPARE(std::ssize(csvRows("sprint-sweep/runs.csv")), progress.value());

        click(stop);
        // The window plays on meanwhile.
        window.goTo(5);
        QVERIFY(stop.isVisible());
        QTRY_VERIFY_WITH_TIMEOUT(!stop.isVisible(), 600'000);
        QCOMPARE(contentOf("sprint-sweep/runs.csv"), runsByItsCommand(window));

        auto& plot = window.child<gui::PlotView>("sweepPlot");
        plot.repaint();
        QCOMPARE(plot.plot().series[0].colour, gui::theme().of(colourOfStrategy("blacklist")));
        QVERIFY(plot.plot().series[0].mark != plot.plot().series[1].mark);
        click(plot, plot.pixelOf(plot.plot().series[0], 2).toPoint());
        QCOMPARE(window.session().scenario()->settings().network.loss, 0.4);
        QCOMPARE(window.session().left().strategy(), "blacklist");

        const Prompts prompts{"figure.pdf"};
        click(window.child<QWidget>("exportFigure"));
        VERIFY_CONTAINS(contentOf("figure.pdf"), "/MediaBox [0 0 252");
    }

    void anEditedScenarioIsSweptAsItIs() {
        TestWindow window("lesson");
        window.session().edit(window.session().scenario()->with({.assignments = {{"k", "1"}}}));
        openSweepPanel(window);
        click(window.child<QWidget>("runSweep"));
        QTRY_VERIFY_WITH_TIMEOUT(!window.child<QWidget>("stopSweep").isVisible(), 60'000);
        QVERIFY(Json::parse(contentOf("lesson-sweep/scenario.json"))["k"] == 1);
        QCOMPARE(contentOf("lesson-sweep/runs.csv"), runsByItsCommand(window));
    }

    void theCommandKeepsTheControllerAndItsTimeout() {
        TestWindow window;
        window.setOption("controller", "python3 mine.py");
        window.setOption("controller-timeout", "90");
        QVERIFY(window.open("lesson"));
        openSweepPanel(window);
        VERIFY_CONTAINS(window.child<QPlainTextEdit>("sweepCommand").toPlainText().toStdString(),
                        "--controller 'python3 mine.py' --controller-timeout 90");
    }

    void labelsAndLogarithmsAreTheUsers() {
        runAntenna({"sweep", "lesson", "--vary=followers.*.speed=1 m/s,10 m/s,100 m/s",
                    "--vary=strategy=relay,greedy", "--seeds=2", "--out=sweep"});
        const auto figure = [](std::vector<std::string> options) {
            options.insert(options.end(), {"sweep", "--export=plot.svg"});
            const std::string errors = runProgram(antennaProgram() + "-gui", options).err;
            return errors + contentOf("plot.svg");
        };
        VERIFY_CONTAINS(figure({}), ">Followers: speed (m/s)<");
        const std::string reworded = figure({"--label=x=Pace", "--label=relay=Ours & <b>", "--log=x"});
        for (const char* text : {">Pace<", ">Ours &amp; &lt;b&gt;<", ">3<", ">30<"}) {
            VERIFY_CONTAINS(reworded, text);
        }
        VERIFY_CONTAINS(figure({"--label=rellay=Ours"}), "did you mean \"relay\"");
    }

    void anEditLeavesTheCurveBeforeIt() {
        TestWindow window("lesson");
        window.goTo(59);
        const auto coverage = [&] {
            return widgetIn<gui::PlotView>(window.child<QWidget>("plots")).plot().series;
        };
        QTRY_COMPARE(coverage().at(1).points.size(), 60U);
        const auto before = coverage()[1].points;
        for (const char* k : {"1", "3"}) {
            window.session().edit(window.session().scenario()->with({.assignments = {{"k", k}}}));
            QTRY_COMPARE(coverage().back().points.size(), 1U);
            QCOMPARE(coverage().front().name, "before the edit");
            QCOMPARE(coverage().front().points, before);
        }
    }
};

ANTENNA_TEST(ExperimentTest)
#include "experiment_test.moc"
