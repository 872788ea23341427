#include "core/space/ways/navigator.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>

using namespace antenna;

namespace {

const std::string rosKeys = "image: plan.pgm\nresolution: 0.5\norigin: [10, 20, 0]\nfree_thresh: 0.196\n";
/// The top row is free, black and grey; the bottom row is free.
const std::string rosImage = "P5\n# by hand\n3 2\n255\n\xFE\x01\xCD\xFE\xFE\xFE";
const std::string maze = "type octile\nheight 3\nwidth 4\nmap\n.@..\n@..T\nG.S.\n";

std::string featureOf(const std::string& properties, const std::string& ring) {
    return fmt::format(
        R"({{"type": "Feature", "properties": {}, "geometry": {{"type": "Polygon", "coordinates": [{}]}}}})",
        properties, ring);
}

std::string collectionOf(const std::string& features, const std::string& more = "") {
    return fmt::format(R"({{"type": "FeatureCollection", {} "features": [{}]}})", more, features);
}

const std::string house =
    featureOf(R"({"building": "yes"})", "[[0, 0], [0.001, 0], [0.001, 0.001], [0, 0.001], [0, 0]]");
const std::string park =
    featureOf(R"({"building": null})", "[[-0.001, -0.001], [0.002, -0.001], [0, 0.003]]");

} // namespace

class MapReadersTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;

    Scenario openMap(const std::string& name, const std::string& text, const std::string& keys = "",
                     const std::string& more = "") {
        scratch_.write(name, text);
        const auto file = scratch_.write(
            "s.json", fmt::format(R"({{"world": {{"map": {{"file": "{}" {}}}}} {}}})", name, keys, more));
        return Scenario::open(file.string(), test::catalogue());
    }

    World rosWorld(const std::string& keys, const std::string& image) {
        scratch_.write("plan.pgm", image);
        return openMap("plan.yaml", keys).world();
    }

private slots:
    void aRaggedScanIsSmoothedButGainsNoHole() {
        constexpr int side = 300;
        // A diagonal wall one pixel thick, and ragged shelves.
        const auto blocked = [](int column, int row) {
            return column == row || (row % 20 < 2 + (column * column + row) % 7 / 5 && column % 50 > 5);
        };
        std::string image = fmt::format("P5 {0} {0} 255\n", side);
        for (int pixel = 0; pixel < side * side; ++pixel) {
            image += blocked(pixel % side, pixel / side) ? '\x01' : '\xFE';
        }
        const World world = rosWorld(rosKeys, image);
        const auto centreOf = [](int column, int row) {
            return Vec2{10.25 + column * 0.5, 169.75 - row * 0.5};
        };
        int filled = 0;
        for (int pixel = 0; pixel < side * side; ++pixel) {
            const auto [row, column] = std::div(pixel, side);
            const bool inside = world.inObstacle(centreOf(column, row));
            QVERIFY(inside || !blocked(column, row));
            QVERIFY(!inside || (row + 1) % 20 < 5 || std::abs(column - row) < 3);
            filled += inside && !blocked(column, row) ? 1 : 0;
        }
        QVERIFY(filled > 100);
        QVERIFY(std::isinf(world.wayLength(centreOf(15, 10), centreOf(5, 10))));
    }

    void aRosMapIsInMetresWithItsTopRowHighest_data() {
        QTest::addColumn<std::string>("keys");
        QTest::addColumn<std::string>("image");
        QTest::newRow("binary") << rosKeys << rosImage;
        QTest::newRow("text, with another white") << rosKeys << std::string("P2 3 2 10\n10 0 8\n10 10 10\n");
        QTest::newRow("sixteen bits")
            << rosKeys << "P5 3 2 65535\n\xFE\x01\x01\xFE\xCD\x01" + std::string(6, '\xFE');
        QTest::newRow("negated") << rosKeys + "negate: true\n" << std::string("P5 3 2 255\n\1\xFE\x32\1\1\1");
        QTest::newRow("a PNG whose grey pixel is transparent")
            << rosKeys
            << QByteArray::fromHex("89504e470d0a1a0a0000000d49484452000000030000000208060000009d74661a000000"
                                   "25494441547801011a00e5ff00fefefeff000000fffefefe0000fefefefffefefefffefe"
                                   "feffec7513dec6ae2a830000000049454e44ae426082")
                   .toStdString();
    }

    void aRosMapIsInMetresWithItsTopRowHighest() {
        QFETCH(std::string, keys);
        QFETCH(std::string, image);
        const World world = rosWorld(keys, image);
        QVERIFY(world.bounds() == Box({{10, 20}, {11.5, 21}}));
        QVERIFY(world.inObstacle({10.75, 20.75}) && world.inObstacle({11.25, 20.75}));
        VERIFY_NEAR(world.navigator().openArea(), 1, 1e-6);
    }

    void aMovingAiMapIsExactAndClosedAtItsCorners() {
        const World world = openMap("a.map", maze).world();
        QVERIFY(world.bounds() == Box({{0, 0}, {4, 3}}));
        VERIFY_NEAR(world.navigator().openArea(), 9, 1e-5);
        QVERIFY(world.firstObstacle({0.5, 2.5}, {1, -1}));
        QVERIFY(!world.way({0.5, 2.5}, {1.5, 1.5}).arrives);
        VERIFY_NEAR(world.wayLength({4, 0}, {4, 3}), 1 + 2 * std::sqrt(2), 1e-5);
    }

    void scaleAndInflateChangeTheObstacles() {
        const World world =
            openMap("a.map", "height 3\nwidth 3\nmap\n...\n.@.\n...", R"(, "scale": 10, "inflate": 2)")
                .world();
        VERIFY_NEAR(world.navigator().openArea(), 900 - 100 - 80 - 4 * std::numbers::pi, 0.4);
        QVERIFY(world.inObstacle({8.1, 15}) && !world.inObstacle({7.9, 15}) && !world.inObstacle({8.3, 8.3}));
    }

    void geoJsonTakesBuildingsUnlessToldOtherwise() {
        const Scenario town = openMap("a.geojson", collectionOf(house + "," + park));
        QCOMPARE(town.world().obstacles().size(), 1U);
        VERIFY_NEAR(town.world().obstacles()[0].bounds.size().x, 111.195, 0.001);
        VERIFY_CONTAINS(town.notes()[0], R"(2 polygons, 1 of them with "building", and 1 left out)");
        QCOMPARE(openMap("a.geojson", collectionOf(house + "," + park), R"(, "only": "*")")
                     .world()
                     .obstacles()
                     .size(),
                 2U);
        const World projected =
            openMap("a.geojson",
                    collectionOf(featureOf("{}", "[[500000, 0], [500010, 0], [500000, 10]]"),
                                 R"("crs": {"properties": {"name": "urn:ogc:def:crs:EPSG::32633"}},)"))
                .world();
        QVERIFY(projected.inObstacle({500001, 1}));
    }

    void tracksShareAMapsCentreAndWarnOfWalkingThroughIt() {
        scratch_.write(
            "walk.csv",
            "time,id,lon,lat\n0,a,-0.001,0.0005\n9,a,0.004,0.0005\n0,b,0,0.002\n9,b,0.001,0.002\n");
        const Scenario town =
            openMap("a.geojson", collectionOf(house), "", R"(, "targets": [{"tracks": "walk.csv"}])");
        VERIFY_NEAR(town.settings().world.centre->x, 0.0015, 1e-12);
        QCOMPARE(town.warnings().size(), 1U);
        VERIFY_CONTAINS(town.warnings()[0].text, "1 of 2 tracks passes through obstacles");
    }

    void aMapFileRunsAloneWithEveryoneInItsLargestPart() {
        const Scenario alone = Scenario::open(scratch_.write("a.map", maze).string(), test::catalogue(),
                                              {.assignments = {{"ticks", "300"}}});
        QVERIFY(alone.resolved()["followers"][0]["navigation"] == "shortest");
        for (const Frame& frame : test::framesOf(alone)) {
            for (const Body& body : frame.bodies) {
                QVERIFY(!alone.world().inObstacle(body.position) &&
                        (body.position.x > 1 || body.position.y < 2));
            }
        }
        QCOMPARE(&alone.with({.assignments = {{"seed", "2"}}}).world().obstacles(),
                 &alone.world().obstacles());
        QCOMPARE(test::resultOf(test::scenarioOf(alone.resolved().dump()))["fingerprint"].dump(),
                 test::resultOf(alone)["fingerprint"].dump());
    }

    void badMapsAreRefusedByName_data() {
        QTest::addColumn<std::string>("name");
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("image");
        QTest::addColumn<std::string>("message");
        const auto row = [](const char* name, const std::string& text, const char* message,
                            const std::string& image = rosImage) {
            QTest::newRow(message) << std::string(name) << text << image << std::string(message);
        };
        row("a.yaml", "image: gone.pgm" + rosKeys.substr(15), "gone.pgm");
        row("a.yaml", "image: plan.pgm\nresolution: 0,05", "resolution: must be a number");
        row("a.yaml", rosKeys + "mode: binary", "mode: must be trinary, scale or raw");
        row("a.yaml", rosKeys + "resolution: 1", "is given twice");
        row("a.yaml", "image: [", "not valid YAML");
        row("a.yaml", rosKeys, "it holds 5 of its 6 pixels", rosImage.substr(0, rosImage.size() - 1));
        row("a.yaml", rosKeys, "past the limit of 100,000,000 cells", "P5 20000 20000 255\n");
        row("a.yaml", rosKeys, "no open ground", "P2 1 1 255 0");
        row("a.pgm", rosImage, "name the .yaml");
        row("a.map", maze + "....", "more rows than its height");
        row("a.map", "height 1\nwidth 2\nmap\n.#", "a.map:4: column 2 is neither");
        row("a.map", "height 2\nwidth 2\nmap\n..\n.", "this row has 1 cell, but the width is 2");
        row("a.geojson", collectionOf(featureOf("{}", "[[500000, 0], [500010, 0], [500000, 10]]")),
            "it has no crs, and its coordinates are not longitudes");
        row("a.geojson", collectionOf(""), "no polygon");

        std::string chessboard = "height 1100\nwidth 1100\nmap\n";
        for (int cell = 0; cell < 1100 * 1101; ++cell) {
            chessboard += cell % 1101 == 1100 ? '\n' : ".@"[cell % 2];
        }
        row("a.map", chessboard, "limit of 500,000 corners");
    }

    void badMapsAreRefusedByName() {
        QFETCH(std::string, name);
        QFETCH(std::string, text);
        QFETCH(std::string, image);
        QFETCH(std::string, message);
        scratch_.write("plan.pgm", image);
        VERIFY_CONTAINS(test::errorOf([&] { openMap(name, text); }), message);
    }

    void badPolygonsAreRefusedByName() {
        const auto refusal = [](const std::string& keys) {
            return test::refusalOf(R"({"world": {"obstacles": [{)" + keys + "}]}}");
        };
        VERIFY_CONTAINS(refusal(R"("polygon": [[0, 0], [9, 9], [9, 0], [0, 9]])"),
                        "obstacles.0.polygon: crosses itself");
        VERIFY_CONTAINS(refusal(R"("polygon": [[0, 0], [9, 9], [0, 0]])"), "needs at least 3");
        VERIFY_CONTAINS(
            refusal(R"("polygon": [[0, 0], [9, 0], [0, 9]], "holes": [[[20, 20], [21, 20], [20, 21]]])"),
            "hole that lies outside");
        VERIFY_CONTAINS(
            refusal(R"("holes": [[[1, 1], [2, 1], [1, 2]]], "polygon": [[0, 0], [0, 9], [9, 0], [0, 0]])"),
            "nothing was thrown");
    }
};

ANTENNA_TEST(MapReadersTest)
#include "readers_test.moc"
