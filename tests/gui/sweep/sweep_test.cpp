#include "core/experiment/experiment.hpp"
#include "core/experiment/sweep_writer.hpp"
#include "gui/panels/sweep/sweep_chart.hpp"
#include "gui/widgets/plot/plot_view.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/program.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QClipboard>
#include <QLabel>
#include <QTreeView>
#include <QXmlStreamReader>

using namespace antenna;
using namespace antenna::test;

namespace {

/// A real sweep of a small scenario, whose runs the test makes.
struct SmallSweep {
    Scratch scratch;
    Experiment experiment;
    SweepWriter writer;

    explicit SmallSweep(std::vector<antenna::Axis> axes, std::uint64_t seeds = 3)
        : experiment(scenarioOf(R"({"name": "<b>small", "ticks": 40, "world": {"width": 300, "height": 300},
                                    "targets": [{"count": 2}], "followers": [{"count": 4}]})"),
                     {std::move(axes), {1, seeds}}),
          writer(scratch.path("sweep"), experiment.manifest()) {
        writer.keepScenarios(experiment);
    }

    /// Returns the folder.
    QString run(std::size_t most = 1000) {
        const std::vector<RunKey> due = writer.due();
        for (std::size_t i = 0; i < std::min(most, due.size()); ++i) {
            writer.add(*experiment.run(due[i]));
        }
        return QString::fromStdString(writer.folder());
    }
};

std::vector<antenna::Axis> strategiesAndCounts() {
    return {antenna::Axis::parse("strategy=blacklist,greedy"),
            antenna::Axis::parse("followers.0.count=8,2,4")};
}

const gui::Plot& plotIn(const TestWindow& window) {
    return window.child<gui::PlotView>("sweepPlot").plot();
}

void clickRow(const TestWindow& window, int row) {
    const auto& runs = window.child<QTreeView>("sweepRuns");
    const QModelIndex index = runs.model()->index(row, 0);
    window.child<QTreeView>("sweepRuns").scrollTo(index);
    click(*runs.viewport(), runs.visualRect(index).center());
}

} // namespace

class SweepViewerTest : public QObject {
    Q_OBJECT

private slots:
    void numbersGoAlongTheBottomWithALineForEachOtherValue() {
        SmallSweep sweep(strategiesAndCounts());
        const TestWindow window(sweep.run());
        const gui::Plot& plot = plotIn(window);
        QVERIFY(window.child<QWidget>("sweepPlot").isVisible());
        QCOMPARE(plot.x.title, "Followers: count");
        QCOMPARE(plot.y.title, "Coverage (share of time)");
        QCOMPARE(plot.series.size(), 2U);
        const gui::Series& greedy = plot.series[1];
        const Estimate eight = sweep.writer.results().summary(3, "k_coverage");
        QCOMPARE(greedy.name, "greedy");
        QCOMPARE(greedy.points[0].x(), 2);
        QCOMPARE(greedy.points[2], QPointF(8, *eight.mean));
        QVERIFY(*eight.low < *eight.high);
        QCOMPARE(greedy.low[2], *eight.low);
        QCOMPARE(greedy.high[2], *eight.high);
    }

    void anyMetricIsPlottedAgainstAnyPath() {
        SmallSweep sweep(strategiesAndCounts());
        const TestWindow window(sweep.run());
        chooseIn(window.child<QComboBox>("metric"), "messages");
        chooseIn(window.child<QComboBox>("against"), "strategy");
        QCOMPARE(plotIn(window).x.categories, QStringList({"blacklist", "greedy"}));
        QCOMPARE(plotIn(window).series.size(), 3U);
        chooseIn(window.child<QComboBox>("followers.0.count"), "2");
        QCOMPARE(plotIn(window).series.size(), 1U);
        QVERIFY(!plotIn(window).series[0].joined);
        QCOMPARE(plotIn(window).series[0].points[0].y(), *sweep.writer.results().summary(1, "messages").mean);
        QVERIFY(plotIn(window).title.contains("count 2"));
    }

    void coverageIsPlottedAgainstTheBytesThatItTook() {
        SmallSweep sweep(strategiesAndCounts());
        const TestWindow window(sweep.run());
        chooseIn(window.child<QComboBox>("against"), "bytes_per_tick");
        const gui::Plot& plot = plotIn(window);
        const auto& results = sweep.writer.results();
        QCOMPARE(plot.x.title, "Traffic (bytes a follower and tick)");
        QCOMPARE(plot.series[0].name, "blacklist");
        const QPointF eight(*results.summary(0, "bytes_per_tick").mean,
                            *results.summary(0, "k_coverage").mean);
        QVERIFY(eight.x() > 0 && std::ranges::count(plot.series[0].points, eight) == 1);
    }

    void aRunOpensWithItsFingerprintAndShowsItsCommand() {
        SmallSweep sweep(strategiesAndCounts());
        TestWindow window(sweep.run());
        const RunKey run{4, 2};
        clickRow(window, 13);
        click(window.child<QWidget>("copyCommand"));
        QCOMPARE(QApplication::clipboard()->text().toStdString(),
                 SweepFolder::read(sweep.writer.folder()).commandFor(run));
        click(window.child<QWidget>("openRun"));
        window.goTo(window.session().finalTick());
        QCOMPARE(window.session().active().fingerprint().toStdString(),
                 sweep.writer.results().runs().at(run).fingerprint);

        window.goTo(5);
        window.session().poke(Json::parse(R"({"remove": "F0"})"));
        window.session().playhead().finishWork();
        const Prompts prompts{"Cancel"};
        clickRow(window, 0);
        QTest::keyClick(&window.child<QWidget>("sweepRuns"), Qt::Key_Return);
        QCOMPARE(prompts.asked().size(), 1);
        QCOMPARE(window.session().scenario()->settings().seed, 2U);
    }

    void namesStayTextInTheWindowAndInSvg() {
        const QStringList names{"a,b", "say \"x\"", "<b>c&d", "=1+1"};
        antenna::Axis axis{"name"};
        for (const QString& name : names) {
            axis.values.push_back(Json(name.toStdString()).dump());
        }
        SmallSweep sweep({axis}, 2);
        const TestWindow window(sweep.run());
        QCOMPARE(plotIn(window).x.categories, names);
        const QModelIndex markup = window.child<QTreeView>("sweepRuns").model()->index(4, 0);
        QCOMPARE(markup.data(), names[2]);
        QVERIFY(markup.data(Qt::ToolTipRole).toString().contains("&lt;b&gt;c&amp;d"));
        QCOMPARE(window.child<QLabel>("sweepSummary").textFormat(), Qt::PlainText);

        gui::savePicture(window.child<gui::SweepChart>(), sweep.scratch.path("plot.svg"), {800, 600});
        QFile file(sweep.scratch.path("plot.svg"));
        QVERIFY(file.open(QIODevice::ReadOnly));
        QXmlStreamReader svg(&file);
        QStringList texts;
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text") {
                texts << svg.readElementText();
            }
        }
        QVERIFY(!svg.hasError());
        for (const QString& name : names) {
            QVERIFY2(texts.contains(name), qPrintable(texts.join('|')));
        }
    }

    void thePlotIsExportedWithNoDisplay() {
        const Scratch scratch;
        const auto exportAs = [&](const std::string& metric) {
            return runProgram(
                antennaProgram() + "-gui",
                {"tests/fixtures/sweep-format-1", "--metric", metric, "--export", scratch.path("plot.svg")},
                {"DISPLAY=", "WAYLAND_DISPLAY=", "QT_QPA_PLATFORM="});
        };
        QCOMPARE(exportAs("messages").status, 0);
        VERIFY_CONTAINS(contentOf(scratch.path("plot.svg")), ">Messages<");
        const Finished misspelt = exportAs("mesages");
        QCOMPARE(misspelt.status, 2);
        VERIFY_CONTAINS(misspelt.err, "did you mean \"messages\"?");
    }

    void anUnfinishedSweepShowsWhatItHasAndCanBeReadAgain() {
        SmallSweep sweep({antenna::Axis::parse("network.loss=0,0.5")}, 2);
        const TestWindow window(sweep.run(0));
        QCOMPARE(window.child<QLabel>("sweepSummary").text(), "<b>small: 0 of 4 runs");
        sweep.run(1);
        sweep.writer.add({.key = {1, 1}, .failure = "out of memory"});
        click(window.child<QWidget>("refreshSweep"));
        QCOMPARE(window.child<QLabel>("sweepSummary").text(), "<b>small: 1 of 4 runs, 1 failed");
        const gui::Series& series = plotIn(window).series[0];
        QCOMPARE(series.low[0], series.high[0]);
        QVERIFY(std::isnan(series.points[1].y()));
        QCOMPARE(window.child<QTreeView>("sweepRuns").model()->index(1, 3).data(), "out of memory");
    }

    void intervalsDoNotTakeTheAxisBelowZero() {
        SmallSweep sweep({antenna::Axis::parse("followers.0.count=2,3,4")}, 2);
        TestWindow window(sweep.run());
        const gui::Plot& plot = window.child<gui::PlotView>("sweepPlot").plot();
        QVERIFY(std::ranges::min(plot.series.at(0).low) < 0);
        QVERIFY(plot.y.least == 0);
    }

    void aSweepOfSeedsAloneIsOnePoint() {
        SmallSweep sweep({});
        const TestWindow window(sweep.run());
        QCOMPARE(plotIn(window).series[0].points,
                 std::vector{QPointF(0, *sweep.writer.results().summary(0, "k_coverage").mean)});
    }

    void aDamagedFolderSaysWhyAndKeepsWhatWasOpen() {
        SmallSweep sweep(strategiesAndCounts(), 1);
        TestWindow window(sweep.run());
        const Scratch other;
        other.write("sweep.json", "{");
        QVERIFY(!window.open(QString::fromStdString(other.path(""))));
        VERIFY_CONTAINS(window.notice().toStdString(), "sweep.json");
        QCOMPARE(plotIn(window).series.size(), 2U);

        std::filesystem::remove(SweepFolder::fileOf(sweep.writer.folder(), 0));
        clickRow(window, 0);
        click(window.child<QWidget>("openRun"));
        VERIFY_CONTAINS(window.notice().toStdString(), "1.json: cannot be read");
    }
};

ANTENNA_TEST(SweepViewerTest)
#include "sweep_test.moc"
