#include "core/base/text_file.hpp"
#include "tests/core/tracks/reading.hpp"

using namespace antenna;
using namespace antenna::test;

class XmlAndGzipTest : public QObject {
    Q_OBJECT

    static std::string point(const char* lat, const char* minute) {
        return fmt::format("<trkpt lat='{}' lon='5'><ele>3</ele><time>2020-02-03T10:{}:00Z</time></trkpt>\n",
                           lat, minute);
    }

    /// Holds `time,id,x,y`, `0,a,0,0` and `5,a,5,5`.
    static std::string packed() { return readFile("tests/fuzz/corpus/tracks/gzip", 1000, "a sample"); }

private slots:
    void eachGpxTrackIsATarget() {
        const std::string text =
            "<?xml version='1.0'?>\n<gpx><wpt lat='1' lon='1'/><trk><name>A &amp; B</name><trkseg>\n" +
            point("55.000", "00") + "<trkpt lat='9' lon='9'/></trkseg><trkseg>" + point("55.001", "01") +
            "</trkseg></trk><trk><name><![CDATA[A & B]]></name><trkseg>" + point("55", "02") +
            "</trkseg></trk><trk><trkseg>" + point("55", "03") + "</trkseg></trk></gpx>";
        const TrackSet set = tracksIn(text);
        VERIFY_TEXT(set.tracks.at(0).id + "|" + set.tracks.at(1).id + "|" + set.tracks.at(2).id,
                    "A & B|A & B #2|3");
        VERIFY_TEXT(placeAt(set.tracks[0], 60), "0 55.5975");
        VERIFY_CONTAINS(set.summary(),
                        "5 rows, 1 missed fix skipped; ticks 0 to 180 from 2020-02-03 10:00:00");
        VERIFY_TEXT(placeAt(set.tracks[0], 30), "absent");
    }

    void sumoHasVehiclesAndPersons() {
        VERIFY_TEXT(
            samplesIn(
                R"(<fcd-export><timestep time="0.00"><vehicle id="0" x="5.0" y="2.0"/><person id="0" x="1" y="1"/></timestep>
                                 <timestep time="00:00:01"><vehicle id="0" x="9.0" y="2.0"/></timestep></fcd-export>)"),
            "0: 0 (5 2) 1 (9 2); person_0: 0 (1 1)");
    }

    void sumoMayBeInDegrees() {
        const std::string body = R"(<fcd-export><timestep time="0"><vehicle id="v" x="13" y="52"/></timestep>
                                    <timestep time="9"><vehicle id="v" x="13" y="52.001"/></timestep></fcd-export>)";
        for (const char* yes : {"true", "1", "True"}) {
            VERIFY_NEAR(tracksIn(fmt::format(R"(<!-- <fcd-output.geo value="{}"/> -->{})", yes, body))
                            .extent.size()
                            .y,
                        111.2, 0.1);
        }
        VERIFY_NEAR(tracksIn(body, {.crs = "plain"}).extent.size().y, 0.001, 1e-9);
        VERIFY_CONTAINS(samplesIn(body), R"(set "columns": {"lon": "x", "lat": "y"})");
        VERIFY_NEAR(tracksIn(body, {.columns = {.lon = "x", .lat = "y"}}).extent.size().y, 111.2, 0.1);
    }

    void aRiderIsAbsentWhileTheBusIsTheTarget() {
        const TrackSet set = tracksIn(R"(<fcd-export>
            <timestep time="0"><vehicle id="bus" x="0" y="0"/><person id="p" x="10" y="2"/></timestep>
            <timestep time="1"><vehicle id="bus" x="10" y="0"/><person id="p" x="10" y="0"/><person id="q" x="10" y="0"/></timestep>
            <timestep time="2"><vehicle id="bus" x="20" y="0"/><person id="p" x="20" y="2"/></timestep></fcd-export>)");
        QCOMPARE(set.tracks.size(), 2U);
        VERIFY_TEXT(placeAt(set.tracks[1], 1) + ", " + placeAt(set.tracks[1], 2), "absent, 20 2");
        VERIFY_CONTAINS(set.summary(), "2 of passengers left out");
    }

    void xmlFaultsAreNamed() {
        const std::string start = "<gpx>\n<trk><trkseg>\n";
        VERIFY_CONTAINS(samplesIn(start + point("55", "00")), "may be cut short");
        VERIFY_CONTAINS(samplesIn(start + point("55,1", "00") + "</trkseg></trk></gpx>"),
                        "walk.txt:3: lat is \"55,1\"");
        VERIFY_CONTAINS(samplesIn("<gpx><rte><rtept lat='1' lon='1'/></rte></gpx>"),
                        "has no track point with a time");
        VERIFY_CONTAINS(samplesIn("<?xml version='1.0'?><kml/>"), "is XML with the root \"kml\"");
        VERIFY_TEXT(samplesIn("<frame>,<id>,<x>,<y>\n0,1,2,3\n"), "1: 0 (2 3)");
    }

    void gzipIsUnpackedWhole() {
        VERIFY_TEXT(samplesIn(packed()), "a: 0 (0 0) 5 (5 5)");
        QCOMPARE(tracksIn(packed() + packed() + std::string(9, '\0')).file.rows, 4U);
        VERIFY_CONTAINS(samplesIn(packed().substr(0, packed().size() - 3)),
                        "walk.txt: is a gzip file that is cut short");
        std::string damaged = packed();
        ++damaged[damaged.size() - 6];
        VERIFY_CONTAINS(samplesIn(damaged), "is a damaged gzip file");
    }

    void theLimitHoldsForAllPartsTogether() {
        QCOMPARE(gunzip(packed(), 28).size(), 28U);
        VERIFY_CONTAINS(errorOf([] { gunzip(packed() + packed(), 55); }), "unpacks to more than the limit");
    }
};

ANTENNA_TEST(XmlAndGzipTest)
#include "xml_and_gzip_test.moc"
