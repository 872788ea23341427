#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/scene.hpp"
#include "tests/gui/support/gestures.hpp"
#include "tests/gui/support/test_window.hpp"
#include "tests/gui/window/svg_texts.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QApplication>
#include <QMenu>
#include <QPainter>
#include <QWheelEvent>

using namespace antenna;
using namespace antenna::test;

namespace {

/// The view as it is on the screen, with these layers alone.
QImage shotWith(TestWindow& window, std::initializer_list<std::string> layers) {
    window.worldView().setLayers({.shown = layers});
    return window.worldView().grab().toImage();
}

/// How many pixels within a box of the world a layer changes.
int inkOf(TestWindow& window, const std::string& layer, const Box& box) {
    const QImage without = shotWith(window, {});
    const QImage with = shotWith(window, {layer});
    const QRectF logical = window.worldView().camera().toPixels(box);
    const double ratio = with.devicePixelRatio();
    const QRect pixels = QRectF(logical.topLeft() * ratio, logical.size() * ratio).toRect() & with.rect();
    int changed = 0;
    for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
        for (int x = pixels.left(); x <= pixels.right(); ++x) {
            changed += with.pixel(x, y) != without.pixel(x, y) ? 1 : 0;
        }
    }
    return changed;
}

/// All the text of its exported picture.
QStringList wordsOn(TestWindow& window) {
    const Scratch scratch;
    gui::savePicture(window.worldView(), scratch.path("world.svg"), {800, 600});
    return textsInSvg(scratch.path("world.svg"));
}

QColor colourAt(const QImage& shot, QPoint pixel) {
    return shot.pixelColor(pixel * shot.devicePixelRatio());
}

const std::string threeStill =
    R"({"ticks": 50, "world": {"width": 300, "height": 200, "obstacles": [{"circle": [150, 170, 20]}]},
    "targets": [{"position": [60, 100], "motion": "still"}, {"position": [240, 100], "heading": 180, "motion": {"turn": 0}}],
    "followers": [{"position": [60, 100], "speed": 0}]})";

} // namespace

class WorldViewTest : public QObject {
    Q_OBJECT

private slots:
    void aMapIsDrawnAndSightEndsAtItsWalls() {
        const Scratch scratch;
        TestWindow window;
        QVERIFY(window.open(gui::qt(
            scratch.write("room.map", "type octile\nheight 3\nwidth 3\nmap\n...\n@@.\n@..\n").string())));
        const QImage shot = shotWith(window, {});
        const auto colourOf = [&](Vec2 place) {
            return colourAt(shot, window.worldView().camera().toPixel(place).toPoint());
        };
        QCOMPARE(colourOf({1.6, 1.4}), gui::theme().ofWalls());
        QVERIFY(colourOf({1.6, 0.4}) != gui::theme().ofWalls());

        window.load(R"({"world": {"width": 300, "height": 200, "obstacles": [{"rect": [170, 0, 175, 200]}]},
            "followers": [{"position": [150, 100], "sense_radius": 80}]})");
        QVERIFY(inkOf(window, "follower.sense", {{60, 80}, {165, 120}}) > 0);
        QCOMPARE(inkOf(window, "follower.sense", {{180, 0}, {300, 200}}), 0);
        QVERIFY(inkOf(window, "follower.radio", {{180, 0}, {300, 200}}) > 0);
    }

    void clicksSelectAddAndGoThroughAHeap() {
        TestWindow window;
        window.load(threeStill);
        gui::WorldView& view = window.worldView();
        const auto selected = [&] { return window.session().selection().agents; };
        QTest::mouseClick(&view, Qt::LeftButton, {}, window.pixelOf("T0"));
        QCOMPARE(selected(), std::vector<AgentId>{0});
        QTest::mouseClick(&view, Qt::LeftButton, {}, window.pixelOf("T0"));
        QCOMPARE(selected(), std::vector<AgentId>{2});
        QTest::mouseClick(&view, Qt::LeftButton, Qt::ControlModifier, window.pixelOf("T1") + QPoint(3, -3));
        QCOMPARE(selected(), (std::vector<AgentId>{2, 1}));
        window.press("Esc");
        QVERIFY(selected().empty());
        QVERIFY(view.pointerAt(view.camera().toPixel({155, 165})).obstacle == 0U);
    }

    void aClickAnywhereOnARobotSelectsIt() {
        TestWindow window;
        window.load(R"({"targets": [], "followers": [{"count": 1, "position": [500, 500], "radius": 100}]})");
        gui::WorldView& view = window.worldView();
        const auto selectedAt = [&](Vec2 point) {
            QTest::mouseClick(&view, Qt::LeftButton, {}, view.camera().toPixel(point).toPoint());
            return window.session().selection().agents;
        };
        QVERIFY(selectedAt({620, 500}).empty());
        QCOMPARE(selectedAt({595, 500}), std::vector<AgentId>{0});
    }

    void zoomsAboutThePointerPansFollowsAndFits() {
        TestWindow window;
        window.load(threeStill);
        gui::WorldView& view = window.worldView();
        const QPoint fitted = window.pixelOf("T1");
        const double scale = view.camera().scale;
        QWheelEvent wheel(fitted, view.mapToGlobal(fitted), {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
        QApplication::sendEvent(&view, &wheel);
        QVERIFY(view.camera().scale > 1.9 * scale);
        QVERIFY((window.pixelOf("T1") - fitted).manhattanLength() <= 2);

        const QPoint before = window.pixelOf("T1");
        QTest::mousePress(&view, Qt::LeftButton, {}, {100, 100});
        QTest::mouseMove(&view, {60, 130});
        QTest::mouseRelease(&view, Qt::LeftButton, {}, {60, 130});
        QCOMPARE(window.pixelOf("T1"), before + QPoint(-40, 30));

        QTest::mouseClick(&view, Qt::LeftButton, {}, window.pixelOf("T1"));
        window.press("F");
        window.goTo(20);
        QCOMPARE(view.camera().centre, bodyOf(*window.session().frame(), "T1").position);
        window.press("0");
        QVERIFY(!view.following());
        QCOMPARE(view.camera().scale, scale);
    }

    void targetsShowWhetherTheyAreUnderExactlyOrOverCovered() {
        TestWindow window;
        window.load(R"({"k": 1, "ticks": 2, "targets": [
            {"position": [200, 500], "motion": "still"}, {"position": [500, 500], "motion": "still"},
            {"position": [800, 500], "motion": "still"}],
            "followers": [{"position": [500, 560], "strategy": "greedy"},
                          {"count": 2, "position": [800, 560], "strategy": "greedy"}]})");
        const QImage shot = shotWith(window, {"cover"});
        QCOMPARE(colourAt(shot, window.pixelOf("T0")), gui::theme().under);
        QCOMPARE(colourAt(shot, window.pixelOf("T1")), gui::theme().exact);
        QCOMPARE(colourAt(shot, window.pixelOf("T2")), gui::theme().over);
    }

    void keysSwitchRadiiAndAViewConePointsAhead() {
        TestWindow window;
        window.load(R"({"ticks": 2, "followers": [{"position": [500, 500], "heading": 90, "sense_angle": 60,
            "sense_radius": 300, "comm_radius": 400, "strategy": {"idle": "stay"}}]})");
        window.press("S");
        window.press("C");
        QVERIFY(!window.worldView().layers().has("follower.sense"));
        QVERIFY(window.worldView().layers().has("follower.radio"));
        QVERIFY(inkOf(window, "follower.sense", {{450, 700}, {550, 820}}) > 0);
        QCOMPARE(inkOf(window, "follower.sense", {{0, 0}, {1000, 480}}), 0);
        QVERIFY(inkOf(window, "follower.radio", {{450, 80}, {550, 120}}) > 0);
    }

    void whatCrossesATorusCornerIsDrawnInPieces_data() {
        QTest::addColumn<QString>("layer");
        QTest::addColumn<int>("crowd");
        for (const char* layer : {"trails", "links", "messages", "follower.sense"}) {
            QTest::addRow("%s, finely", layer) << layer << 1;
            QTest::addRow("%s, in haste", layer) << layer << 310;
        }
    }

    void whatCrossesATorusCornerIsDrawnInPieces() {
        QFETCH(QString, layer);
        QFETCH(int, crowd);
        TestWindow window;
        window.load(QString(R"({"ticks": 20, "world": {"width": 100, "height": 100, "edges": "wrap"},
            "targets": [{"position": [90, 90], "heading": 45, "speed": 2, "motion": {"turn": 0}, "strategy": "silent"}],
            "followers": [{"count": %1, "position": [90, 90], "speed": 0, "sense_radius": 30,
                           "strategy": {"following_interval": 1, "tell_interval": 100}}]})")
                        .arg(crowd)
                        .toStdString());
        window.goTo(14);
        QVERIFY(bodyOf(*window.session().frame(), "T0").position.x < 15);
        const std::string key = layer.toStdString();
        QVERIFY(inkOf(window, key, {{80, 80}, {100, 100}}) + inkOf(window, key, {{55, 55}, {80, 80}}) > 0);
        QVERIFY(inkOf(window, key, {{0, 0}, {20, 20}}) > 0);
        QCOMPARE(inkOf(window, key, {{30, 30}, {55, 55}}), 0);
    }

    void theChosenMessageIsHighlightedWhileItExists() {
        TestWindow window("lesson");
        window.goTo(30);
        const std::vector<LogRow> rows = logRows(*window.session().history(), {});
        const RunInfo& info = *window.session().history()->info();
        const auto refusal = std::ranges::find_if(
            rows, [&](const LogRow& row) { return info.messageTypes[row.type] == "doNotFollow"; });
        QVERIFY(refusal != rows.end());
        window.goTo(refusal->sent);
        const auto refusalPixels = [&] {
            const QImage shot = shotWith(window, {}).convertToFormat(QImage::Format_RGB32);
            const auto* pixels = reinterpret_cast<const QRgb*>(shot.constBits());
            return std::count(pixels, pixels + shot.sizeInBytes() / 4,
                              gui::theme().ofMessage(info, refusal->type).rgb());
        };
        QCOMPARE(refusalPixels(), 0);
        window.session().selectMessage(*refusal);
        QVERIFY(refusalPixels() > 20);
        for (const Tick other : {refusal->sent - 1, refusal->read + 1}) {
            window.goTo(other);
            QCOMPARE(refusalPixels(), 0);
        }
    }

    void aTypeOfMessageHasOneColourInEveryRun() {
        const RunInfo one{.messageTypes = {"tell", "following", "bid", "doNotFollow"}};
        const RunInfo other{.messageTypes = {"doNotFollow", "bid", "following", "tell"}};
        for (MessageTypeId type = 0; type < 4; ++type) {
            QCOMPARE(gui::theme().ofMessage(one, type), gui::theme().ofMessage(other, 3 - type));
        }
        const RunInfo many{.messageTypes = {"tell", "a", "b", "c", "d", "e", "f", "g"},
                           .messageLooks = {{"tell", {"", antenna::colours::sky}}}};
        std::set<QRgb> colours;
        for (MessageTypeId type = 0; type < 8; ++type) {
            colours.insert(gui::theme().ofMessage(many, type).rgb());
        }
        QCOMPARE(colours.size(), 8U);
    }

    void followersOnOneSpotOrUnderATargetAreCounted() {
        TestWindow window;
        window.load(R"({"ticks": 2, "targets": [{"position": [200, 500], "motion": "still"}], "followers": [
            {"count": 3, "position": [200, 500]}, {"count": 7, "position": [500, 500]}, {"position": [800, 500]}]})");
        window.worldView().setLayers({.shown = {"heaps"}});
        QCOMPARE(wordsOn(window), (QStringList{"3", "7"}));
    }

    void theLegendNamesFishAndRadiiAndQueensHaveNames() {
        TestWindow window("menagerie");
        const QStringList words = wordsOn(window);
        for (const char* word : {"fish", "sense radius", "queen", "worker", "drone", "Q0", "Q1"}) {
            QVERIFY2(words.contains(word), word);
        }
        QVERIFY(!words.contains("bird"));
    }

    void aTrailIsAsLongAsChosen() {
        TestWindow window;
        window.load(
            R"({"ticks": 900, "targets": [{"position": [50, 500], "heading": 0, "speed": 1, "motion": {"turn": 0}}]})");
        window.goTo(800);
        const auto reachesBackTo = [&](double x) {
            const QImage shot = window.worldView().grab().toImage();
            const QPoint pixel = window.worldView().camera().toPixel({x, 500}).toPoint();
            return std::ranges::any_of(std::array{-1, 0}, [&](int up) {
                return colourAt(shot, pixel + QPoint(0, up)).saturation() > 12;
            });
        };
        QVERIFY(!reachesBackTo(780));
        clickInMenu(window.child<QMenu>("trailLength"), "150 ticks");
        QVERIFY(reachesBackTo(780) && !reachesBackTo(60));
        clickInMenu(window.child<QMenu>("trailLength"), "Permanent");
        QVERIFY(reachesBackTo(60));
    }

    void aCrowdIsDrawnWhereItIsAtAnyZoom() {
        TestWindow window;
        window.load(R"({"ticks": 2, "world": {"width": 9000, "height": 9000},
            "followers": [{"count": 3000, "region": [0, 0, 4000, 9000]}, {"name": "loner", "position": [8000, 3000]}]})");
        for (const double zoom : {0.1, 4.0, 10.0, 1000.0, 1e9}) {
            window.session().selectAgents({3000});
            window.worldView().setFollowing(true);
            window.worldView().zoom(zoom);
            QVERIFY(!shotWith(window, {"follower.sense", "follower.radio", "broadcasts", "legend"}).isNull());
            window.session().selectAgents({});
            const QImage shot = shotWith(window, {});
            const QPoint pixel = window.pixelOf("loner");
            const std::array near{pixel, pixel - QPoint(1, 0), pixel - QPoint(0, 1), pixel - QPoint(1, 1)};
            QVERIFY(std::ranges::any_of(near, [&](QPoint at) { return colourAt(shot, at).red() < 160; }));
            QCOMPARE(window.worldView().pointerAt(pixel).agent, 3000U);
        }
    }
};

ANTENNA_TEST(WorldViewTest)
#include "world_view_test.moc"
