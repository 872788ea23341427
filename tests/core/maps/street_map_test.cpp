#include "core/import/tracks/tracks.hpp"
#include "core/space/ways/navigator.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>

using namespace antenna;

/// GeoJSON's coordinate systems and tags.
class StreetMapTest : public QObject {
    Q_OBJECT

    static Json houseAt(const Box& box, const Json& properties = {{"building", "yes"}}) {
        const auto [low, high] = box;
        const Json ring = {{low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}};
        return {{"type", "Feature"},
                {"properties", properties},
                {"geometry", {{"type", "Polygon"}, {"coordinates", Json::array({ring})}}}};
    }

    std::string townOf(const std::vector<Json>& features, const std::string& crs = "") const {
        Json town = {{"type", "FeatureCollection"}, {"features", features}};
        if (!crs.empty()) {
            town["crs"] = {{"type", "name"}, {"properties", {{"name", crs}}}};
        }
        return scratch_.write("town.geojson", town.dump());
    }

    static Scenario opened(const std::string& path, const std::vector<Assignment>& changes = {}) {
        return Scenario::open(path, test::catalogue(), {.assignments = changes});
    }

    Scenario withTracks(const std::string& table, const std::vector<Assignment>& changes = {},
                        const std::string& map = "town.geojson") const {
        scratch_.write("walk.csv", table);
        const Json document = {{"world", {{"map", map}}}, {"targets", {{{"tracks", "walk.csv"}}}}};
        return opened(scratch_.write("s.json", document.dump()), changes);
    }

    static Vec2 firstPlaceIn(const Scenario& scenario) {
        return scenario.tracks(scenario.resolved()["targets"][0]["tracks"])->tracks[0].samples[0].position;
    }

    test::Scratch scratch_;

private slots:
    void aHouseIsAHundredMetresInAnySystem_data() {
        QTest::addColumn<std::string>("crs");
        QTest::addColumn<QPointF>("corner");
        QTest::addColumn<QPointF>("size");
        const auto row = [](const char* crs, QPointF corner, QPointF size) {
            QTest::newRow(crs) << std::string(crs) << corner << size;
        };
        // At 60 degrees north, Mercator doubles lengths. A survey foot is 1200/3937 m.
        row("urn:ogc:def:crs:EPSG::3857", {1113194.9, 8399737.9}, {200, 200});
        row("EPSG:2263", {987020, 212522}, {328.083, 328.083});
        row("urn:ogc:def:crs:EPSG::6668", {139.7, 35.7}, {0.0011074, 0.0008993});
        row("urn:ogc:def:crs:OGC:1.3:CRS84", {10, 60}, {0.0017986, 0.0008993});
        row("http://www.opengis.net/def/crs/EPSG/0/4647", {32500000, 6642681}, {100, 100});
    }

    void aHouseIsAHundredMetresInAnySystem() {
        QFETCH(std::string, crs);
        QFETCH(QPointF, corner);
        QFETCH(QPointF, size);
        const Vec2 low{corner.x(), corner.y()};
        const Scenario town = opened(townOf({houseAt({low, low + Vec2{size.x(), size.y()}})}, crs));
        VERIFY_NEAR(town.world().size().x, 110, 0.4);
        VERIFY_NEAR(town.world().size().y, 110, 0.4);
    }

    void aGridThatLiesAskewIsTurnedToTrueNorth() {
        // In Oslo this grid is 1.5 degrees off. The corners are those of a house that faces north.
        Json house = houseAt({});
        house["geometry"]["coordinates"][0] = {{32597868.38, 6642681.51},
                                               {32597968.35, 6642684.15},
                                               {32597965.71, 6642784.12},
                                               {32597865.74, 6642781.48}};
        const Scenario town = opened(townOf({house}, "EPSG:4647"));
        VERIFY_NEAR(town.world().size().x, 110, 0.5);
        VERIFY_NEAR(town.world().size().y, 110, 0.5);
    }

    void aScaleThatMakesFeetMetresIsNotAppliedTwice() {
        const std::string town = townOf({houseAt({{987020, 212522}, {987348.083, 212850.083}})}, "EPSG:2263");
        VERIFY_NEAR(opened(town, {{"world.map.scale", "0.3048"}}).world().size().x, 110, 0.01);
    }

    void noSystemIsGuessed() {
        for (const char* unknown : {"EPSG:99999999", "foo"}) {
            VERIFY_CONTAINS(test::errorOf([&] { opened(townOf({houseAt({{0, 0}, {1, 1}})}, unknown)); }),
                            "PROJ knows no");
        }
        const std::string site = townOf({houseAt({{0, 0}, {20, 10}})});
        VERIFY_CONTAINS(test::errorOf([&] { opened(site); }),
                        R"(km across; if they are plain lengths, set "crs": "plain")");
        QCOMPARE(opened(site, {{"world.map.crs", "plain"}}).world().size().x, 22.0);
        QVERIFY(opened(site, {{"world.map.crs", "EPSG:4326"}}).world().size().x > 2e6);
    }

    void tracksInDegreesLieOnAProjectedMap() {
        // By the definition of UTM, zone 32's meridian crosses the equator at (500000, 0).
        townOf({houseAt({{499950, 10}, {499990, 50}}), houseAt({{500010, 10}, {500050, 50}})}, "EPSG:32632");
        const std::string walk = "t,lon,lat\n0,9,0.0002\n9,9,0.0003\n";
        VERIFY_NEAR(length(firstPlaceIn(withTracks(walk)) - Vec2{500000, 0.0002 * 110574.3 * 0.9996}), 0,
                    0.01);
        QVERIFY(withTracks(walk).world().size().y < 60);
        VERIFY_CONTAINS(test::errorOf([&] { withTracks(walk, {{"world.map.scale", "2"}}); }),
                        "need its scale");
    }

    void framesThatDifferAreAskedAbout() {
        townOf(
            {houseAt({{8.9995, 0.0001}, {8.9999, 0.0005}}), houseAt({{9.0001, 0.0001}, {9.0005, 0.0005}})});
        const std::string utm = "t,x,y\n0,500000,33.16\n9,500000,40\n";
        VERIFY_CONTAINS(test::errorOf([&] { withTracks(utm); }), R"(lie far from the map)");
        VERIFY_NEAR(firstPlaceIn(withTracks(utm, {{"targets.0.tracks.crs", "EPSG:32632"}})).x, 0, 0.01);
        QCOMPARE(firstPlaceIn(withTracks(utm, {{"world.crs", "EPSG:32632"}})), (Vec2{500000, 33.16}));

        scratch_.write("grid.map", "height 1\nwidth 2\nmap\n..\n");
        const std::string gps = "t,lon,lat\n0,9,0\n1,9.00001,0\n";
        VERIFY_CONTAINS(test::errorOf([&] { withTracks(gps, {}, "grid.map"); }),
                        "its place on Earth is unknown");
        QCOMPARE(firstPlaceIn(withTracks(gps, {{"world.centre", "[9, 0]"}}, "grid.map")), Vec2{});
    }

    void aWorldThatMissesItsMapIsRefused() {
        const std::string town = townOf({houseAt({{1113194, 8399737}, {1113394, 8399937}})}, "EPSG:3857");
        const std::vector<Assignment> old{
            {"world.origin", "[1113184, 8399727]"}, {"world.width", "220"}, {"world.height", "220"}};
        VERIFY_CONTAINS(test::errorOf([&] { opened(town, old); }), "lies wholly off its map");
    }

    void onlyWhatStandsOnTheGroundIsSolid() {
        const auto obstaclesWith = [&](const char* tags) {
            const std::string town = townOf(
                {houseAt({{0, 0}, {1e-3, 1e-3}}), houseAt({{2e-3, 0}, {3e-3, 1e-3}}, Json::parse(tags))});
            return opened(town).world().obstacles().size();
        };
        for (const char* tags :
             {R"({"building": "roof"})", R"({"building": "bridge", "layer": "1"})", R"({"building": "nan"})",
              R"({"building": "None"})", R"({"tags": {"building": "yes", "location": "underground"}})",
              R"({"building": "train_station", "layer": -2})",
              R"({"building": "yes", "building:min_level": "2"})"}) {
            QVERIFY2(obstaclesWith(tags) == 1, tags);
        }
        for (const char* tags : {R"({"building": "yes", "layer": "1"})",
                                 R"({"building": "yes", "layer": "-1", "height": "9 m"})",
                                 R"({"building": "yes", "building:levels:underground": "2"})"}) {
            QVERIFY2(obstaclesWith(tags) == 2, tags);
        }
    }

    void aBareNanIsAMissingValue() {
        const std::string park =
            QString::fromStdString(
                houseAt({{2e-3, 0}, {3e-3, 1e-3}}, {{"name", "\"NaN"}, {"building", 7}}).dump())
                .replace(":7}", ":NaN}")
                .toStdString();
        const std::string town = fmt::format(R"({{"type": "FeatureCollection", "features": [{}, {}]}})",
                                             houseAt({{0, 0}, {1e-3, 1e-3}}).dump(), park);
        QCOMPARE(opened(scratch_.write("nan.geojson", town)).world().obstacles().size(), 1U);
    }

    void aFaultyPolygonIsMendedOrLeftOutAndCounted() {
        Json bow = houseAt({});
        bow["geometry"]["coordinates"][0] = {{20, 0}, {30, 10}, {30, 0}, {20, 10}};
        const Scenario town = opened(townOf({houseAt({{0, 0}, {10, 10}}), bow, houseAt({{5, 5}, {5, 5}})}),
                                     {{"world.map.crs", "plain"}});
        VERIFY_NEAR(town.world().navigator().openArea(), 33 * 13 - 100 - 50, 1e-3);
        VERIFY_CONTAINS(town.notes().at(0), "2 with a faulty outline");
    }

    void otherFormatsSayToExportGeoJson() {
        for (const auto& [name, text] :
             {std::pair("a.json",
                        R"({"version": 0.6, "generator": "Overpass API", "osm3s": {}, "elements": []})"),
              {"b.json", R"({"geometryType": "esriGeometryPolygon", "features": []})"},
              {"c.osm", "<?xml version='1.0'?><osm/>"}}) {
            const std::string file = scratch_.write(name, text);
            VERIFY_CONTAINS(test::errorOf([&] { opened(file); }), "GeoJSON");
        }
    }
};

ANTENNA_TEST(StreetMapTest)
#include "street_map_test.moc"
