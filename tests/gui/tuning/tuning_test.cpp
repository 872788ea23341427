#include "gui/panels/timeline/timeline_chart.hpp"
#include "gui/widgets/plot/plot_view.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QHelpEvent>
#include <QLineEdit>
#include <QSignalSpy>
#include <QSlider>
#include <QTimer>
#include <QToolButton>
#include <QToolTip>

using namespace antenna;
using namespace antenna::gui;
using namespace antenna::test;

constexpr const char* pond = R"({"ticks": 60, "world": {"obstacles": [{"circle": [100, 900, 50]}]},
    "flocks": [{"count": 12, "motion": "fish"}], "food": [{"count": 0, "amount": 3, "spawn_rate": 0.01}],
    "targets": [{}], "followers": [{"count": 4}, {"name": "<b>&c", "strategy": "greedy"}]})";

class TuningWindow : public TestWindow {
public:
    explicit TuningWindow(const std::string& text = pond) {
        load(text);
        child<QDockWidget>("TuningDock").raise();
        QCoreApplication::processEvents();
    }

    QWidget& field(const QString& block, const QString& key) const {
        return widgetIn(child<QWidget>("tune " + block), key);
    }
    QLineEdit& number(const QString& block, const QString& key) const {
        return widgetIn<QLineEdit>(field(block, key));
    }
    Json events() { return session().scenario()->written().value("events", Json::array()); }
    QString lastEvent() {
        return events().empty() ? QString() : QString::fromStdString(events().back().dump());
    }

    void pokeAt(const QString& button, Vec2 point) {
        if (!child<QToolButton>(button).isChecked()) {
            click(child<QToolButton>(button));
        }
        click(worldView(), worldView().camera().toPixel(point).toPoint());
        session().playhead().finishWork();
    }
};

class TuningTest : public QObject {
    Q_OBJECT

private slots:
    void aPokedRunSavesAsAScenarioThatRepeatsIt() {
        TuningWindow window;
        const Json unpoked = resultOf(*window.session().scenario())["fingerprint"];
        window.goTo(10);
        auto& slider = widgetIn<QSlider>(window.field("flocks", "motion.cohesion.weight"));
        slider.setFocus();
        QTest::keyClick(&slider, Qt::Key_PageDown);
        QTRY_COMPARE(window.lastEvent(), R"({"tick":11,"set":{"flocks.*.motion.cohesion.weight":610}})");
        window.goTo(20);
        window.pokeAt("+ food", {500, 500});
        window.pokeAt("ripple", {400, 400});
        window.goTo(40);
        window.pokeAt("+ flocks", {800, 800});
        window.goTo(30);
        window.pokeAt("+ flocks", {300, 600});
        QCOMPARE(window.events().size(), 4U);
        window.goTo(window.session().finalTick());
        QVERIFY(window.isWindowModified());
        const std::string fingerprint = window.session().active().fingerprint().toStdString();

        const Scratch scratch;
        const Prompts prompts{QString::fromStdString(scratch.path("poked.json"))};
        window.press("Ctrl+S");
        QVERIFY(resultOf(Scenario::open(scratch.path("poked.json"), catalogue()))["fingerprint"] ==
                fingerprint);
        QVERIFY(unpoked != fingerprint);
    }

    void aPokeWhilePlayingRepeatsToo() {
        TuningWindow window(R"({"ticks": 100000, "targets": [{}], "followers": [{"count": 4}]})");
        window.session().playhead().play();
        enterInto(window.number("network", "loss"), "0.5");
        QTRY_COMPARE(window.events().size(), 1U);
        QVERIFY(window.session().playhead().playing());
        const Tick later = window.events()[0]["tick"].get<Tick>() + 20;
        window.goTo(later);
        Run again(*window.session().scenario());
        while (again.ticks() < later) {
            again.step();
        }
        QCOMPARE(again.step().digest, window.session().frame()->digest);
    }

    void aDragWhilePausedIsOneEventWhichCanBeUndone() {
        TuningWindow window;
        auto& slider = widgetIn<QSlider>(window.field("network", "loss"));
        const int middle = slider.height() / 2;
        QTest::mousePress(&slider, Qt::LeftButton, {}, {5, middle});
        QTest::mouseMove(&slider, {slider.width() / 2, middle});
        // The time to send a change comes and goes.
        const auto* sending =
            window.child<QWidget>("tune network").findChild<QTimer*>({}, Qt::FindDirectChildrenOnly);
        QVERIFY(QSignalSpy(sending, &QTimer::timeout).wait());
        QTest::mouseMove(&slider, {slider.width() - 1, middle});
        QTest::mouseRelease(&slider, Qt::LeftButton, {}, {slider.width() - 1, middle});
        QTRY_COMPARE(window.lastEvent(), R"({"tick":1,"set":{"network.loss":1}})");
        QCOMPARE(window.events().size(), 1U);
        window.press("Ctrl+Z");
        QVERIFY(window.events().empty());
        QCOMPARE(slider.value(), 0);
    }

    void slidersShowTheValueInForceAndResetToTheStart() {
        TuningWindow window(
            R"({"followers": [{"speed": 3}], "events": [{"tick": 9, "set": {"followers.0.speed": 5}}]})");
        QCOMPARE(window.number("followers", "speed").placeholderText(), "3");
        window.goTo(12);
        QCOMPARE(window.number("followers", "speed").text(), "5");
        click(window.field("followers", "reset speed"));
        QTRY_COMPARE(window.lastEvent(), R"({"tick":13,"set":{"followers.*.speed":3}})");
        window.goTo(2);
        QCOMPARE(window.number("followers", "speed").text(), "");
    }

    void allGroupsOfferOnlyWhatTheyShareAndNothingFixed() {
        TuningWindow window;
        const QWidget& followers = window.child<QWidget>("tune followers");
        QVERIFY(followers.findChild<QWidget*>("speed"));
        QVERIFY(!followers.findChild<QWidget*>("count"));
        QVERIFY(!followers.findChild<QWidget*>("strategy.blacklist_ticks"));
        chooseIn(widgetIn<QComboBox>(followers, "groups"), "group 0");
        enterInto(window.number("followers", "strategy.blacklist_ticks"), "7");
        QTRY_COMPARE(window.lastEvent(), R"({"tick":1,"set":{"followers.0.strategy.blacklist_ticks":7}})");
    }

    void aRefusedPokeSaysWhyAndChangesNothing() {
        TuningWindow window;
        enterInto(window.number("network", "loss"), "2");
        QTRY_VERIFY(window.notice().contains("must be at most 1"));
        QCOMPARE(window.number("network", "loss").text(), "");
        window.pokeAt("+ food", {100, 900});
        VERIFY_CONTAINS(window.notice().toStdString(), "obstacle");
        QVERIFY(window.events().empty());
    }

    void anAddedAgentIsLikeTheScenariosOwnAsTunedSoFar() {
        TuningWindow window;
        enterInto(window.number("flocks", "motion.cohesion.radius"), "90");
        QTRY_COMPARE(window.events().size(), 1U);
        const auto added = [&](const QString& button) {
            window.pokeAt(button, {500, 500});
            Json group = window.events().back()["add"].front()[0];
            group.erase("position");
            return group.dump();
        };
        QCOMPARE(added("+ flocks"), R"({"motion":{"type":"fish","cohesion":{"radius":90}}})");
        QCOMPARE(added("+ food"), R"({"amount":3})");
        QCOMPARE(added("+ <b>&c"), R"({"strategy":"greedy"})");
        QCOMPARE(added("+ colonies"), "{}");
    }

    void restartOffersTheTunedValuesAndPokesCanBeCleared() {
        TuningWindow window;
        window.goTo(10);
        enterInto(window.number("network", "loss"), "0.5");
        QTRY_COMPARE(window.events().size(), 1U);
        window.pokeAt("+ food", {500, 500});
        window.press("R");
        QCOMPARE(window.events().size(), 2U);
        click(window.child<QToolButton>("restartTunedButton"));
        QCOMPARE(window.session().scenario()->settings().network.loss, 0.5);
        QVERIFY(window.events().size() == 1 && window.events()[0].contains("add"));
        window.child<QAction>("clearPokes").trigger();
        QVERIFY(window.events().empty() && !window.child<QAction>("clearPokes").isEnabled());
        window.press("Ctrl+Z");
        QCOMPARE(window.events().size(), 1U);
    }

    void eventsAndPokesAreMarkedOnTheTimelineAndPlots() {
        TuningWindow window(
            R"({"ticks": 60, "targets": [{}], "followers": [{}], "events": [{"tick": 40, "remove": "F0"}]})");
        window.goTo(10);
        window.pokeAt("ripple", {400, 400});
        const std::vector<PlotEvent> marks = widgetIn<PlotView>(window.child<QWidget>("plots")).plot().events;
        QVERIFY(marks.size() == 2 && marks[0].x == 11 && marks[1].text == "remove F0");
        auto& chart = window.child<TimelineChart>();
        QHelpEvent help(QEvent::ToolTip, chart.pixelOf(11), {});
        QApplication::sendEvent(chart.viewport(), &help);
        QVERIFY(QToolTip::text().contains("At 11: ripple"));
        QToolTip::hideText();
    }

    void aSwarmPlaysOnWithoutEndAndStillRepeats() {
        TuningWindow window(R"({"ticks": 10, "flocks": [{"count": 5}]})");
        window.session().playhead().setSpeed(300);
        window.press("E");
        window.press("Space");
        QTRY_VERIFY_WITH_TIMEOUT(window.session().tick() > 45, 60'000);
        window.press("Space");
        QVERIFY(!window.isWindowModified());
        window.press("Left");
        window.pokeAt("+ flocks", {500, 500});
        window.press("End");
        QVERIFY(window.session().finalTick() >= 79);
        QVERIFY(resultOf(*window.session().scenario())["fingerprint"] ==
                window.session().active().fingerprint().toStdString());
    }

    void aDragAddsAStreamOfBirdsThatFlyItsWay() {
        TuningWindow window(R"({"ticks": 10, "flocks": [{"count": 1}]})");
        click(window.child<QToolButton>("+ flocks"));
        const auto pixel = [&](Vec2 point) { return window.worldView().camera().toPixel(point).toPoint(); };
        dragIn(window.worldView(), pixel({500, 200}), pixel({500, 600}));
        window.goTo(1);
        QCOMPARE(window.session().frame()->bodies.size(), 4U);
        QVERIFY(window.events().back()["add"]["flocks"][0]["heading"] == 90);
    }

    void anObstacleDroppedOnATrailClearsItAndTheAntsGoRound() {
        TuningWindow window(R"({"ticks": 900, "world": {"width": 400, "height": 400},
            "foragers": [{"count": 60, "home": [140, 200], "pheromone": true}], "food": [{"position": [260, 200], "amount": 1000, "size": 20}]})");
        const auto scentAtTheMiddle = [&] {
            const Field& field = window.session().frame()->scenery.fields.at(0);
            return field.values[field.rows / 2 * field.columns + field.columns / 2];
        };
        window.goTo(500);
        QVERIFY(scentAtTheMiddle() > 0);
        window.pokeAt("obstacle", {200, 200});
        for (Tick tick = 501; tick < 560; ++tick) {
            window.goTo(tick);
            const Frame& frame = *window.session().frame();
            QVERIFY(frame.info->world.inObstacle({200, 200}));
            QVERIFY(std::ranges::none_of(
                frame.bodies, [&](const Body& body) { return frame.info->world.inObstacle(body.position); }));
        }
        QCOMPARE(scentAtTheMiddle(), 0.0F);
        window.goTo(899);
        QVERIFY(!window.session().frame()->scenery.appearances.empty());
        QVERIFY(resultOf(*window.session().scenario())["fingerprint"] ==
                window.session().active().fingerprint().toStdString());
        window.goTo(400);
        QVERIFY(window.session().frame()->info->world.obstacles().empty());
        VERIFY_CONTAINS(refusalOf(R"({"events": [{"tick": 1, "obstacle": {"circle": [1, 2]}}]})"),
                        "events.0.obstacle: must be [x, y, r]");
    }

    void everySliderOfTheGalleryWorks() {
        TuningWindow window;
        for (const BuiltInScenario& builtIn : catalogue().scenarios()) {
            window.load(builtIn.text);
            const std::size_t written = window.events().size();
            std::size_t blocks = 0;
            for (const QWidget* block : window.findChildren<QWidget*>(QRegularExpression("^tune "))) {
                blocks += block->isVisible() ? 1 : 0;
                for (QSlider* slider : block->findChildren<QSlider*>()) {
                    if (slider->isVisible()) {
                        QTest::keyClick(slider,
                                        slider->value() < slider->maximum() ? Qt::Key_Up : Qt::Key_Down);
                    }
                }
            }
            QTRY_VERIFY2(window.events().size() == written + blocks,
                         qPrintable(builtIn.name.c_str() + window.notice()));
            window.goTo(2);
            QCOMPARE(window.session().tick(), 2);
        }
    }
};

ANTENNA_TEST(TuningTest)
#include "tuning_test.moc"
