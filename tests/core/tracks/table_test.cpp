#include "tests/core/tracks/reading.hpp"

using namespace antenna;
using namespace antenna::test;

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void everyWayToSaveATableGivesTheSameTracks_data() {
        QTest::addColumn<QByteArray>("text");
        const auto row = [](const char* name, const QByteArray& text) { QTest::newRow(name) << text; };
        const QByteArray rows = "0,7,1.5,-2\n4,7,3,2.25\n";
        row("no header", rows);
        row("header", "time,id,x,y\n" + rows);
        row("byte order mark, CRLF", "\xEF\xBB\xBFT,ID,X,Y\r\n0,7,1.5,-2\r\n4,7,3,2.25");
        const QString wide =
            QChar(0xFEFF) + QString("frame\ttrack\tx\ty\r\n0\t7\t1,5\t-2\r\n4\t7\t3\t2,25\r\n");
        row("UTF-16", QByteArray(reinterpret_cast<const char*>(wide.utf16()), wide.size() * 2));
        row("semicolons", "sep=;\nt;id;x;y\n0;7,0;1,5;-2\n4;7;3;2,25\n");
        row("semicolons, no header", "0;7;1,5;-2\n4;7;3;2,25\n");
        row("aligned", "  0   7.0\t 1.5  -2 \n  4   7.0\t   3  2.25\n");
        row("exponents", "0.0e+00 7.000e+00 1.5e+00 -2e0\n4.0e+00 7.000e+00 3.0e+00 225e-2\n");
        row("bars", "t|id|x|y\n0|7|1.5|-2\n4|7|3|2.25\n");
        row("quotes",
            "\"t\", \"id\", \"x\", \"y\"\n\"0\", \"7\", \"1,5\", \"-2\"\n\"4\", \"7\", \"3\", \"2,25\"\n");
        row("title", "Gänse 2018: time, id and x y\nfps,25\n,,,\n\nt,id,x,y\n" + rows);
        row("title, no header", "Run 3 of 12\n\n" + rows);
        row("comments", "# x and y in metres\nt,id,x,y\n# an \"odd quote\n#1,7,9,9\n" + rows);
        row("header in a comment", "# id frame x/cm y/cm\n7 0 1.5 -2\n7 4 3 2.25\n");
        row("blank rows", "t,id,x,y\n\n0,7,1.5,-2\n,,,\n  \n4,7,3,2.25\n\n\n");
        row("other columns", "id,frame,label,x_est,y_est,vx_est\n7,0,\"a,\nb\",1.5,-2,9\n7,4,ped,3,2.25,\n");
        row("units", "Time (s),Track ID,X [m],Position Y\ns,,m,m\n" + rows);
        row("empty columns", ",0,7,1.5,-2,\n,4,7,3,2.25,\n");
        row("typeset", "t;id;x;y\n0;7;1,5\u00A0;\u22122\n4;7;3;2,25\n");
        row("joined files", "t,id,x,y\n4,7,3,2.25\nt,id,x,y\n0,7,1.5,-2\n4,7,3,2.25\n");
        row("date apart from time", "2018-05-09 23:59:58 7 1.5 -2\n2018-05-10 00:00:02 7 3 2.25\n");
    }

    void everyWayToSaveATableGivesTheSameTracks() {
        QFETCH(QByteArray, text);
        VERIFY_TEXT(samplesIn(text.toStdString()), "7: 0 (1.5 -2) 4 (3 2.25)");
    }

    void whatCannotBeReadSaysWhereAndWhy_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("message");
        const auto row = [](const QByteArray& text, const QByteArray& message) {
            QTest::newRow(message.constData()) << text << message;
        };
        row("\n", "walk.txt: is empty");
        row("t,id,x,y\n", "walk.txt: has a header, but no rows");
        row("t,id,x,y\n0,1,,\n", "has no row with a position");
        row("PK\x03\x04", "save the table as CSV");
        row("Dear reader\n", "walk.txt:1: found neither a header");
        row("t,id,x,y\n0,1,2,3\n\n1,1,2m,3\n", "walk.txt:4: x is \"2m\", which is not a number");
        row("t,id,x,y,note\n0,1,2,3,\"a\nb\"\n1,1,2,inf,\n", "walk.txt:4: y is \"inf\"");
        row("0,1,two,three\n1,1,2,3\n", "walk.txt:1: x is \"two\"");
        row("t,id,x,y\n0,1,2,3\nTotal,,2,3\n", "walk.txt:3: the time is \"Total\"");
        row("0,1,2,3\n#VALUE!,1,2,3\n", "walk.txt:2: the time is \"#VALUE!\"");
        row("date,id,x,y\n43229,1,2,3\n", "\"date\" holds numbers such as 43229, not dates");
        row("t,id,x,y\n0,,2,3\n", "walk.txt:2: the id is empty");
        row("t,id,x,y\n0,1,2,5,3,5\n", "walk.txt:2: has 6 columns, but the header has 4");
        row("t,id,x,y\n0,1,2,3\n1,1,2\n", "walk.txt:3: has 3 columns");
        row("t id x y z\n0 1 2 3 0\n1 2 3 0\n", "walk.txt:3: has 4 columns");
        row("t,id,x,y\n0,\"a,2,3\n1,a,2,3\n", "walk.txt:2: a quote is never closed");
        row("t,id,x,y\n0,\"a,2,3\n1,\"a\",2,3\n", "walk.txt:2: a quoted field goes on");
        row("0,1,2,3\n1,1,2,3\n0,1.0,2,4\n", "\"1\" is in two places at one time, on line 1 and line 3");
        row("t,id,track,x,y\n0,1,1,2,3\n", "both \"id\" and \"track\" could be the id");
        row("frame,time,id,x,y\n0,0,1,2,3\n", "both \"frame\" and \"time\" could be the time");
        row("t,id,x,x,y\n0,1,2,2,3\n", "\"columns\": {\"x\": 2}");
        row("t,id,x,y,lon,lat\n0,1,2,3,4,5\n", "could be the position");
        row("t,bird,x,y\n0,a,2,3\n1,b,2,3\n", "no column is known to hold the id");
        row("Tier;Zeit;Ost;Nord\n1;0;2;3\n", "walk.txt:1: no column is known to hold the x");
        row("t,id,lon,lat\n0,1,2,91\n", "walk.txt:2: longitude 2, latitude 91 is not on Earth");
        row("0,1,2,3e9\n", "walk.txt:1: (2, 3e+09) is too far out");
        row("0,1,2,3\n2e9,1,2,3\n", "raise \"time_per_tick\"");
    }

    void whatCannotBeReadSaysWhereAndWhy() {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, message);
        VERIFY_CONTAINS(samplesIn(text.toStdString()), message.constData());
    }

    void columnsAreChosenByNameOrIndex() {
        const char* text = "Tier;Zeit;Östlich;Nord (m);id\nKäthe;0;2;3;9\n";
        VERIFY_TEXT(samplesIn(text, {.columns = {"zeit", 0, "Östlich", "nord"}}), "Käthe: 0 (2 3)");
        VERIFY_TEXT(samplesIn(text, {.columns = {1, {}, 3, 2}}), "9: 0 (3 2)");
        VERIFY_TEXT(samplesIn("0 1 2 0 3 0 0 0\n", {.columns = {.y = 4}}), "1: 0 (2 3)");
        VERIFY_CONTAINS(samplesIn(text, {.columns = {"Uhr"}}), "but the header has only \"Tier\", \"Zeit\"");
        VERIFY_CONTAINS(samplesIn("0,1,2,3\n", {.columns = {"t"}}), "the table has no header");
        VERIFY_CONTAINS(samplesIn("0,1,2,3\n", {.columns = {.x = 4}}), "the table has 4 columns");
        VERIFY_CONTAINS(samplesIn("0,1,2,3\n", {.columns = {.id = 0}}), "column 0 cannot hold the time too");
        VERIFY_CONTAINS(samplesIn("0,1,2,3\n", {.columns = {.x = 2, .lat = 3}}), "but not both");
    }

    void aTableWithoutIdsIsOneTrack() {
        VERIFY_TEXT(samplesIn("t,x,y\n0,1,2\n1,2,3\n"), "0: 0 (1 2) 1 (2 3)");
        VERIFY_TEXT(samplesIn("t,x,y,z\n0,1,2,9\n", {.columns = {"t", {}, "x", "y"}}), "0: 0 (1 2)");
    }

    void idsStayText() {
        VERIFY_TEXT(
            samplesIn("id,t,x,y\n#1,0,0,0\n007,1,0,0\n12E3,2,0,0\n1.10,3,0,0\n\"a \"\"b\"\"\",4,0,0\n"),
            "#1: 0 (0 0); 007: 1 (0 0); 12E3: 2 (0 0); 1.10: 3 (0 0); a \"b\": 4 (0 0)");
        VERIFY_TEXT(samplesIn("t,id,x,y\n0,K\xE4the,0,0\n"), "Käthe: 0 (0 0)");
    }

    void missedFixesAreSkippedAndCounted() {
        const char* text = "0,1,,\n1,1,0,0\n2,1,NA,NA\n3,1,NaN,1\n4,1\n5,1,8,0\n";
        VERIFY_TEXT(samplesIn(text), "1: 0 (0 0) 4 (8 0)");
        VERIFY_CONTAINS(tracksIn(text).summary(), "1 track in 6 rows, 4 missed fixes skipped");
    }

    void theFileSettlesThousandsOrTheUserDoes() {
        VERIFY_TEXT(samplesIn("0,1,1.250,2.500\n"), "1: 0 (1.25 2.5)");
        VERIFY_TEXT(samplesIn("0;1;1,250;2,500\n"), "1: 0 (1.25 2.5)");
        VERIFY_TEXT(samplesIn("0;1;1.250;2.500,5\n"), "1: 0 (1250 2500.5)");
        VERIFY_TEXT(samplesIn("0;1;1 250;2\u202F500,5\n"), "1: 0 (1250 2500.5)");
        VERIFY_TEXT(samplesIn("0,1,\"1,250\",2.5\n"), "1: 0 (1250 2.5)");
        const char* open = "0\t1\t1,250\t2\n";
        VERIFY_CONTAINS(samplesIn(open), "walk.txt:1: \"1,250\" is ambiguous");
        VERIFY_CONTAINS(samplesIn(open), "set \"decimal\"");
        VERIFY_TEXT(samplesIn(open, {.decimal = TrackSource::Decimal::Point}), "1: 0 (1250 2)");
        VERIFY_TEXT(samplesIn(open, {.decimal = TrackSource::Decimal::Comma}), "1: 0 (1.25 2)");
        VERIFY_CONTAINS(samplesIn("0,1,2.5,3\n", {.decimal = TrackSource::Decimal::Comma}), "does not fit");
    }

    void degreesBecomeMetresAboutTheCentre() {
        // A thousandth of a degree is 111.2 m of latitude, and of longitude that times its cosine.
        const TrackSet set = tracksIn("event-id,timestamp,location-long,location-lat,tag-local-identifier,"
                                      "individual-local-identifier\n"
                                      "1,2018-05-09 15:00:00.000,5.001,60.001,\"t1\",\"b\"\n"
                                      "2,2018-05-09 14:00:00.000,4.999,59.999,\"t2\",\"b\"\n");
        VERIFY_TEXT(placeAt(set.tracks.at(0), 0), "-55.5992 -111.195");
        VERIFY_TEXT(placeAt(set.tracks.at(0), 3600), "55.5959 111.195");
        VERIFY_NEAR(tracksIn("t,lon,lat\n0,179.999,0\n1,-179.999,0\n").extent.size().x, 222.39, 0.01);
    }
};

ANTENNA_TEST(TableTest)
#include "table_test.moc"
