#include "gui/widgets/theme/theme.hpp"
#include "tests/gui/editor/editing_window.hpp"
#include "tests/gui/support/prompts.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <QComboBox>
#include <QImage>
#include <QRegion>

using namespace antenna;
using namespace antenna::test;

class SeveralAgentsTest : public QObject {
    Q_OBJECT

private slots:
    void newAsksAboutUnsavedWorkAndOpensTheEditor() {
        EditingWindow window("lesson");
        enterInto(window.field("k"), "3");
        window.press("Ctrl+E");
        for (const char* answer : {"Cancel", "Discard"}) {
            QCOMPARE(window.session().left().source(), "lesson");
            const Prompts prompts{answer};
            window.press("Ctrl+N");
            window.comeBack();
        }
        QCOMPARE(window.session().left().source(), "untitled");
        QVERIFY(window.child<QWidget>("EditorDock").isVisible() && !window.isWindowModified() &&
                window.notice().isEmpty());
    }

    void anEditChangesAllTheSelectedAgentsAndNoOthers() {
        EditingWindow window(
            R"({"targets": [{"position": [50, 50], "speed": 1}], "followers": [{"count": 5}]})");
        const std::shared_ptr<const Frame> before = window.session().frame();
        for (const char* name : {"T0", "F1", "F3"}) {
            QTest::mouseClick(&window.worldView(), Qt::LeftButton, Qt::ControlModifier, window.pixelOf(name));
        }
        enterInto(window.field("speed"), "7");
        enterInto(window.field("strategy.memory"), "9");
        const Frame& after = *window.session().frame();
        for (const std::string name : {"T0", "F0", "F1", "F2", "F3", "F4"}) {
            QCOMPARE(after.groupOf(bodyOf(after, name)).abilities.speed == 7,
                     name == "T0" || name == "F1" || name == "F3");
            QCOMPARE(bodyOf(after, name).position, bodyOf(*before, name).position);
        }
        QVERIFY(window.session().scenario()->resolved()["followers"][1]["strategy"]["memory"] == 9);
        window.worldView().setFocus();
        window.press("Ctrl+Z");
        window.press("Ctrl+Z");
        QVERIFY(!window.isWindowModified());
    }

    void aBandSelectsAgentsThatThenMoveTogether() {
        EditingWindow window(
            R"({"followers": [{"position": [200, 200]}, {"position": [300, 300]}, {"position": [800, 800]}]})");
        QWidget& view = window.worldView();
        QTest::mousePress(&view, Qt::LeftButton, Qt::ShiftModifier, window.pixelAt({100, 100}));
        QTest::mouseMove(&view, window.pixelAt({400, 400}));
        QTest::mouseRelease(&view, Qt::LeftButton, Qt::ShiftModifier, window.pixelAt({400, 400}));
        QCOMPARE(window.session().selection().agents, (std::vector<AgentId>{0, 1}));
        dragIn(view, window.pixelOf("F0"), window.pixelAt({200, 600}));
        VERIFY_NEAR(bodyOf(*window.session().frame(), "F0").position.y, 600, 4);
        VERIFY_NEAR(bodyOf(*window.session().frame(), "F1").position.y, 700, 4);
        QCOMPARE(bodyOf(*window.session().frame(), "F2").position, (Vec2{800, 800}));
    }

    void waypointsArePlacedByClicking() {
        EditingWindow window(R"({"targets": [{"position": [100, 100], "speed": 10}]})");
        window.clickTool("Place waypoints");
        for (const Vec2 point : {Vec2{100, 100}, Vec2{500, 100}, Vec2{500, 500}}) {
            click(window.worldView(), window.pixelAt(point));
        }
        window.goTo(60);
        VERIFY_NEAR(length(bodyOf(*window.session().frame(), "T0").position - Vec2{500, 300}), 0, 8);
    }

    void handlesKeepOffTheLegend() {
        EditingWindow window(R"({"followers": [{"count": 3, "region": [0, 0, 1000, 1000]}]})");
        window.worldView().zoom(2);
        const auto legend = [&] {
            const int top = qCeil(window.worldView().camera().size.height());
            return window.worldView().grab({0, top, -1, -1}).toImage();
        };
        const QImage plain = legend();
        window.choose({{"followers"}, 0});
        QCOMPARE(legend(), plain);
    }

    void onALowScreenAnErrorLeavesItsFieldInSight() {
        EditingWindow window(R"({"targets": [{}]})");
        window.resize(1350, 728);
        window.choose({{"targets"}, 0});
        chooseIn(static_cast<QComboBox&>(window.field("motion")), "waypoints");
        QTRY_VERIFY(window.child<QWidget>("problems").isVisible());
        QTRY_COMPARE(window.field("motion.points").visibleRegion().boundingRect(),
                     window.field("motion.points").rect());
    }
};

ANTENNA_TEST(SeveralAgentsTest)
#include "several_agents_test.moc"
