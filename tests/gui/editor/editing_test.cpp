#include "tests/gui/editor/editing_window.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>

using namespace antenna;
using namespace antenna::gui;
using namespace antenna::test;

class EditingTest : public QObject {
    Q_OBJECT

    static constexpr const char* small = R"({"targets":[{"position":[200,200]}],"followers":[{"count":3}]})";

    static void verifyNear(const Json& numbers, const std::vector<double>& expected) {
        QCOMPARE(numbers.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            VERIFY_NEAR(numbers[i].get<double>(), expected[i], 8);
        }
    }

private slots:
    void anEditRestartsTheRunAndCanBeUndoneFromItsField() {
        EditingWindow window(small);
        window.goTo(20);
        window.choose({{"followers"}, 0});
        enterInto(window.field("strategy.memory"), "25");
        const QString edited =
            R"({"targets":[{"position":[200,200]}],"followers":[{"count":3,"strategy":{"type":"blacklist","memory":25}}]})";
        QCOMPARE(window.written(), edited);
        QCOMPARE(window.session().tick(), 0);
        QVERIFY(window.session().scenario()->resolved()["followers"][0]["strategy"]["memory"] == 25);
        QVERIFY(window.isWindowModified());

        window.press("Ctrl+Z");
        QCOMPARE(window.written(), small);
        QCOMPARE(window.field("strategy.memory").property("text"), "");
        QVERIFY(window.session().scenario()->resolved()["followers"][0]["strategy"]["memory"] == 10);
        QVERIFY(!window.isWindowModified());
        window.press("Ctrl+Shift+Z");
        QCOMPARE(window.written(), edited);
    }

    void theWorldAndTheNetworkAreWrittenOnlyWhileTheyDiffer() {
        EditingWindow window("{}");
        window.choose({{"network"}});
        enterInto(window.field("loss"), "0.25");
        window.choose({{"world"}});
        typeInto(window.field("width"), "500");
        window.choose({});
        enterInto(window.field("ticks"), "50");
        QCOMPARE(window.written(), R"({"network":{"loss":0.25},"world":{"width":500},"ticks":50})");
        window.choose({{"network"}});
        click(window.field("reset loss"));
        QCOMPARE(window.written(), R"({"world":{"width":500},"ticks":50})");
    }

    void anInvalidEditShowsTheScenariosErrorAndLosesNothing() {
        EditingWindow window(small);
        window.goTo(5);
        window.choose({{"followers"}, 0});
        enterInto(window.field("speed"), "-1");
        const std::string refusal = refusalOf(R"({"followers": [{"speed": -1}]})");
        const auto& problems = window.child<QLabel>("problems");
        QVERIFY(problems.isVisible());
        VERIFY_CONTAINS(problems.text().toStdString(), refusal.substr(refusal.find("followers")));
        QVERIFY(window.field("label speed").property("faulty").toBool());
        QCOMPARE(window.session().tick(), 5);

        enterInto(window.field("count"), "5");
        window.choose({{"world"}});
        window.choose({{"followers"}, 0});
        QCOMPARE(window.field("speed").property("text"), "-1");
        enterInto(window.field("speed"), "1");
        QVERIFY(!problems.isVisible());
        QCOMPARE(window.session().frame()->bodies.size(), 6U);
    }

    void aTypeThatNeedsAKeyCanBeChosenFirst() {
        EditingWindow window(small);
        window.choose({{"targets"}, 0});
        chooseIn(widgetIn<QComboBox>(window.child<QWidget>("editorForm"), "motion"), "waypoints");
        VERIFY_CONTAINS(window.child<QLabel>("problems").text().toStdString(), "points");
        enterInto(window.field("motion.points"), "200, 500; 700, 500");
        dragIn(window.worldView(), window.pixelAt({700, 500}), window.pixelAt({800, 900}));
        verifyNear(window.session().scenario()->written()["targets"][0]["motion"]["points"][1], {800, 900});
    }

    void aLongDefaultCanBeChangedWithoutTypingItAgain() {
        EditingWindow window(R"({"foragers":[{}]})");
        window.choose({{"foragers"}, 0});
        auto& tree = widgetIn<QPlainTextEdit>(window.child<QWidget>("editorForm"), "tree");
        tree.setFocus();
        window.press("Tab");
        QCOMPARE(window.written(), R"({"foragers":[{}]})");
        QCOMPARE(tree.toPlainText(), "");
        tree.setFocus();
        QVERIFY(tree.find("turn_at_random"));
        QTest::keyClicks(&tree, "turn_toward_food");
        window.press("Return");
        QVERIFY(window.child<Document>().valid());
        QVERIFY(window.written().contains("move_forward") && !window.written().contains("turn_at_random"));
        window.press("Ctrl+E");
        QVERIFY(!tree.isVisible() && !window.worldView().tool());
    }

    void anAgentIsDraggedPlacedAndDeleted() {
        EditingWindow window(small);
        const Vec2 untouched = bodyOf(*window.session().frame(), "F2").position;
        dragIn(window.worldView(), window.pixelOf("F1"), window.pixelAt({900, 100}));
        QVERIFY(length(bodyOf(*window.session().frame(), "F1").position - Vec2{900, 100}) < 5);
        QCOMPARE(bodyOf(*window.session().frame(), "F2").position, untouched);
        QCOMPARE(window.child<Outline>().part().name(), "followers.1");

        window.press("Delete");
        QCOMPARE(window.session().frame()->bodies.size(), 3U);
        QCOMPARE(bodyOf(*window.session().frame(), "F2").position, untouched);

        window.clickTool("Place an agent");
        window.choose({{"targets"}, 0});
        click(window.worldView(), window.pixelAt({500, 950}));
        QVERIFY(length(bodyOf(*window.session().frame(), "T1").position - Vec2{500, 950}) < 5);
        for (int step = 0; step < 3; ++step) {
            window.press("Ctrl+Z");
        }
        QCOMPARE(window.written(), small);
    }

    void aClickSelectsWithoutEditingAndEscapeEndsADrag() {
        EditingWindow window(small);
        WorldView& view = window.worldView();
        click(view, window.pixelOf("F1"));
        QCOMPARE(window.child<Outline>().part().name(), "followers.0");
        QTest::mousePress(&view, Qt::LeftButton, {}, window.pixelOf("F1"));
        QTest::mouseMove(&view, window.pixelAt({500, 500}));
        window.press("Escape");
        QTest::mouseRelease(&view, Qt::LeftButton, {}, window.pixelAt({500, 500}));
        QCOMPARE(window.written(), small);

        window.choose({{"network"}});
        enterInto(window.field("loss"), "0.5");
        QCOMPARE(window.child<Outline>().part().name(), "network");
    }

    void obstaclesAreDrawnMovedResizedAndDeleted() {
        EditingWindow window("{}");
        WorldView& view = window.worldView();
        const auto obstacle = [&](std::size_t i) {
            return window.session().scenario()->written()["world"]["obstacles"][i].front();
        };
        window.clickTool("Draw a circle");
        dragIn(view, window.pixelAt({300, 300}), window.pixelAt({360, 380}));
        verifyNear(obstacle(0), {300, 300, 100});
        window.clickTool("Draw a rectangle");
        dragIn(view, window.pixelAt({900, 600}), window.pixelAt({600, 900}));
        verifyNear(obstacle(1), {600, 600, 900, 900});

        window.clickTool("Move");
        dragIn(view, window.pixelAt({600, 900}), window.pixelAt({500, 800}));
        verifyNear(obstacle(1), {500, 600, 900, 800});
        const Json radius = obstacle(0)[2];
        dragIn(view, window.pixelAt({280, 300}), window.pixelAt({180, 400}));
        verifyNear(obstacle(0), {200, 400, 100});
        QVERIFY(obstacle(0)[2] == radius);

        window.press("Delete");
        QCOMPARE(window.session().frame()->info->world.obstacles().size(), 1U);
        click(view, window.pixelAt({700, 700}));
        window.press("Delete");
        QCOMPARE(window.written(), "{}");
    }

    void aPolygonIsDrawnCornerByCorner() {
        EditingWindow window("{}");
        WorldView& view = window.worldView();
        const auto corner = [&](std::size_t i) {
            return window.session().scenario()->written()["world"]["obstacles"][0]["polygon"][i];
        };
        window.clickTool("Draw a polygon");
        for (const Vec2 place : {Vec2{100, 100}, {500, 100}, {500, 500}, {900, 300}, {100, 100}}) {
            click(view, window.pixelAt(place));
        }
        VERIFY_CONTAINS(window.notice().toStdString(), "crosses");
        window.press("Backspace");
        click(view, window.pixelAt({100, 100}));
        QCOMPARE(window.session().frame()->info->world.obstacles().front().rings().front().size(), 3U);

        window.clickTool("Move");
        dragIn(view, window.pixelAt({500, 500}), window.pixelAt({500, 700}));
        verifyNear(corner(2), {500, 700});
        verifyNear(corner(0), {100, 100});
    }

    void aPolygonTakesItsHolesAlong() {
        EditingWindow window(R"({"world": {"obstacles": [{"polygon": [[0, 0], [400, 0], [400, 400], [0, 400]],
            "holes": [[[100, 100], [200, 100], [200, 200]]]}]}})");
        dragIn(window.worldView(), window.pixelAt({300, 300}), window.pixelAt({700, 600}));
        const Json obstacle = window.session().scenario()->written()["world"]["obstacles"][0];
        verifyNear(obstacle["polygon"][0], {400, 300});
        verifyNear(obstacle["holes"][0][2], {600, 500});
    }

    void aDropInAnObstacleIsRefusedWithTheReason() {
        EditingWindow window(
            R"({"world":{"obstacles":[{"circle":[700,700,90]}]},"targets":[{"position":[9,9]}]})");
        const QString before = window.written();
        dragIn(window.worldView(), window.pixelOf("T0"), window.pixelAt({700, 700}));
        VERIFY_CONTAINS(window.notice().toStdString(), "obstacle");
        QCOMPARE(window.written(), before);
        QVERIFY(!window.isWindowModified());
    }

    void allThatTheAddMenuOffersIsValidAndCanBeDeleted() {
        EditingWindow window(small);
        const QList<QAction*> offers = window.child<QMenu>("addMenu").actions();
        QVERIFY(offers.size() >= 6);
        for (QAction* offer : offers) {
            if (!offer->isSeparator()) {
                offer->trigger();
                QVERIFY(window.written() != small);
                QVERIFY2(window.child<Document>().valid(), qPrintable(offer->text()));
                window.child<Outline>().setFocus();
                window.press("Delete");
                QCOMPARE(window.written(), small);
            }
        }
    }

    void namesStayText() {
        EditingWindow window(R"({"followers": [{"name": "<b>=a,&b"}]})");
        QCOMPARE(window.child<Outline>().itemOf({{"followers"}, 0})->text(0), "<b>=a,&b, 1 × blacklist");
        QVERIFY(!window.child<Outline>().itemOf({{"followers"}, 0})->toolTip(0).contains("<b>"));
        window.choose({{"followers"}, 0});
        enterInto(window.field("speed"), "<i>x</i>");
        QCOMPARE(window.child<QLabel>("problems").textFormat(), Qt::PlainText);
        VERIFY_CONTAINS(window.child<QLabel>("problems").text().toStdString(), "<i>x</i>");
    }

    void tenThousandGroupsNeedNoMoreWidgetsThanOne() {
        Json many = Json::parse(R"({"world": {"width": 20000, "height": 20000}})");
        for (int i = 0; i < 10'000; ++i) {
            many["followers"].push_back({{"position", {i % 100 * 200, i / 100 * 200}}});
        }
        EditingWindow window(many.dump());
        window.choose({{"followers"}, 9'999});
        QVERIFY(window.child<QWidget>("EditorDock").findChildren<QWidget*>().size() < 200);
        enterInto(window.field("speed"), "4");
        QVERIFY(window.session().scenario()->written()["followers"][9'999]["speed"] == 4);
        window.press("Ctrl+Z");
        QVERIFY(window.session().scenario()->written() == many);
    }
};

ANTENNA_TEST(EditingTest)
#include "editing_test.moc"
