#include "tests/core/tracks/reading.hpp"

using namespace antenna;
using namespace antenna::test;

class TrackGuessingTest : public QObject {
    Q_OBJECT

    using Format = TrackSource::Format;

    /// Two walkers, from frame 40 to 45 and from 42 to 47.
    static std::string walkers(bool idFirst) {
        std::string text;
        for (int row = 0; row < 12; ++row) {
            const int id = 1 + row / 6;
            const int frame = 38 + 2 * id + row % 6;
            text += fmt::format("{} {} {} {} 171.5\n", idFirst ? id : frame, idFirst ? frame : id, 50 * id,
                                300 - row % 6 * 9);
        }
        return text;
    }

private slots:
    void anIdBeforeTheTimeIsAskedAbout() {
        VERIFY_CONTAINS(samplesIn(walkers(true)), R"(set "columns": {"time": 1, "id": 0,)");
        QCOMPARE(samplesIn(walkers(true), {.columns = {1, 0}}), samplesIn(walkers(false)));
        VERIFY_CONTAINS(tracksIn(walkers(false)).summary(), "2 tracks in 12 rows; ticks 0 to 7");
        QCOMPARE(tracksIn(walkers(true), {.columns = {0, 1}}).tracks.size(), 8U);
    }

    void aClassIsNoWorldPosition() {
        for (const char* tail : {"1,-1,-1", "4,0,0", "1,0.8,-1"}) {
            const std::string text = fmt::format(
                "1,1,100,200,20,40,1,{0}\n2,1,110,200,20,40,1,{0}\n3,1,120,200,20,40,1,{0}\n", tail);
            VERIFY_TEXT(samplesIn(text), "1: 0 (110 -240) 1 (120 -240) 2 (130 -240)");
        }
        const char* whole = "1,1,0,0,2,2,1,4,5,0\n2,1,9,0,2,2,1,6,5,0\n";
        VERIFY_TEXT(samplesIn(whole), "1: 0 (4 5) 1 (6 5)");
        VERIFY_TEXT(samplesIn(whole, {.format = Format::MotBoxes}), "1: 0 (1 -2) 1 (10 -2)");
        VERIFY_TEXT(samplesIn("1,1,0,0,2,2,1,4,5,0\n2,1,9,0,2,2,1,4,6,0\n", {.format = Format::MotWorld}),
                    "1: 0 (4 5) 1 (4 6)");
    }

    void aZeroIsAFlagButNotAScore() {
        const auto tracksWith = [](const char* first) {
            return tracksIn(
                       fmt::format("1,1,100,100,20,40,{},-1,-1,-1\n1,2,300,100,20,40,0,-1,-1,-1\n", first))
                .tracks.size();
        };
        QCOMPARE(tracksWith("1"), 1U);
        QCOMPARE(tracksWith("0.9"), 2U);
        QCOMPARE(tracksWith("0"), 2U);
    }

    void vaticHasCornersAndLostRows() {
        const char* text =
            "0 210 90 230 120 0 0 0 0 \"Biker\"\n0 210 93 230 123 3 0 0 0 \"Biker\"\n"
            "1 400 300 420 330 0 0 0 0 \"Golf cart\"\n1 409 300 429 330 3 1 0 0 \"Golf cart\"\n";
        VERIFY_TEXT(samplesIn(text), "0: 0 (220 -120) 3 (220 -123); 1: 0 (410 -330)");
        QCOMPARE(tracksIn(text).file.ignoredRows, 1U);
        VERIFY_TEXT(samplesIn("4 2 2 4 4 0 0 0 0\n4 2 2 4 5 1 0 0 1\n4 2 2 4 6 2 0 1 1\n"),
                    "4: 0 (3 -4) 1 (3 -5) 2 (3 -6)");
    }

    void hiddenAndUndeployedRowsAreCounted() {
        const TrackSet set = tracksIn("event-id,visible,timestamp,location-long,location-lat,tag-local-"
                                      "identifier,individual-local-identifier\n"
                                      "1,true,2020-05-01 06:00:00.000,8.8,47.7,t1,\"\"\n"
                                      "2,true,2020-05-01 06:05:00.000,8.901,47.7,t1,Ada\n"
                                      "3,false,2020-05-01 06:10:00.000,0,0,t1,Ada\n"
                                      "4,true,2020-05-01 06:15:00.000,8.901,47.701,t1,Ada\n");
        VERIFY_CONTAINS(set.summary(),
                        "1 track in 4 rows, 1 flagged to be ignored, 1 with no id left out; ticks 0 to 600");
        VERIFY_NEAR(length(set.extent.size()), 111.2, 0.1);
    }

    void aShipWithoutAFixMissesOne() {
        const TrackSet set = tracksIn("mmsi;time;lon;lat\n1;0;5.000;55\n1;10;181;91\n1;20;5.002;55\n");
        QCOMPARE(set.file.missedFixes, 1U);
        VERIFY_NEAR(set.extent.size().x, 127.6, 0.1);
        VERIFY_CONTAINS(samplesIn("t,lon,lat\n0,5,55\n1,5,99\n"),
                        "walk.txt:3: longitude 5, latitude 99 is not on Earth; mend it");
    }

    void aHeaderMayHaveSeveralRows() {
        VERIFY_TEXT(
            samplesIn(
                "LABEL,TRACK_ID,POSITION_X,POSITION_Y,FRAME\nName,Track,X,Y,Frame\nName,Track,X,Y,Frame\n"
                ",,(um),(um),\ns1,0,4.5,7.5,0\ns2,0,5.5,8.0,1\ns3,1,20,30,0\n"),
            "0: 0 (4.5 7.5) 1 (5.5 8); 1: 0 (20 30)");
    }

    void aLineOfBoundsIsATitle() {
        VERIFY_TEXT(samplesIn("0 20 0 500 0 400\n0 n1 10 20\n0 n2 30 40\n10 n1 20 20\n"),
                    "n1: 0 (10 20) 10 (20 20); n2: 0 (30 40)");
    }

    void aRowNumberIsNoId() {
        const char* text = "id,time,x,y\n1,0,0,0\n2,1,1,0\n3,2,2,1\n4,3,3,1\n5,4,4,2\n6,5,5,2\n";
        VERIFY_CONTAINS(samplesIn(text), "each row would be a track of its own");
        QCOMPARE(tracksIn(text, {.columns = {"time", {}, "x", "y"}}).tracks.size(), 1U);
        QCOMPARE(tracksIn(text, {.columns = {.id = "id"}}).tracks.size(), 6U);
    }

    void aGuessThatIsHardToBelieveIsAskedAbout() {
        std::string jumpy;
        std::string withClass;
        for (int row = 0; row < 200; ++row) {
            jumpy += fmt::format("{},a,{},{}\n", row, row % 2, row % 3);
            withClass += fmt::format("{},a,4,{},{}\n", row, row, 2 * row);
        }
        VERIFY_CONTAINS(samplesIn(jumpy), "jump about");
        QCOMPARE(tracksIn("t,id,x,y\n" + jumpy).tracks.size(), 1U);
        QCOMPARE(tracksIn(jumpy, {.columns = {0, 1, 2, 3}}).tracks.size(), 1U);
        VERIFY_CONTAINS(samplesIn(withClass), "x never changes");
        VERIFY_CONTAINS(samplesIn("0,a,0,0\n3e8,a,1,1\n"), "would last 300,000,000 ticks");
    }

    void aQuoteThatTakesInARowIsRefused() {
        VERIFY_CONTAINS(samplesIn("time,id,x,y,note\n0,a,0,0,ok\n1,a,1,0,\"\n2,a,2,9,\"\n3,a,3,0,ok\n"),
                        "walk.txt:3: a quote opens");
        VERIFY_TEXT(samplesIn("time,id,x,y,note\n0,a,0,0,\"two\nlines, 2\"\n"), "a: 0 (0 0)");
    }

    void aTrackIsAbsentWhereItsBoxesAreLostOrFlagged() {
        for (const char* text :
             {"0 0 0 2 2 0 0 0 0 \"Biker\"\n0 4 0 6 2 2 0 0 0 \"Biker\"\n0 2 0 4 2 1 1 0 0 \"Biker\"\n",
              "0,1,0,0,2,2,1,1,1\n1,1,2,0,2,2,0,1,1\n2,1,4,0,2,2,1,1,1\n"}) {
            const RecordedTrack track = tracksIn(text).tracks.at(0);
            VERIFY_TEXT(placeAt(track, 0) + ", " + placeAt(track, 1) + ", " + placeAt(track, 2),
                        "1 -2, absent, 5 -2");
        }
    }

    void rowsWithoutAnIdAreNoTarget() {
        const char* text = "t,id,x,y\n0,-1,1,1\n0,-1.0,2,2\n0,NA,3,3\n0,3,5,5\n";
        VERIFY_TEXT(samplesIn(text), "3: 0 (5 5)");
        VERIFY_CONTAINS(tracksIn(text).summary(), "3 with no id left out");
        VERIFY_TEXT(samplesIn("t,id,x,y\n0,-1,1,1\n0,0,2,2\n", {.noId = "0"}), "-1: 0 (1 1)");
        VERIFY_TEXT(samplesIn("1,-1,9,9,2,2,1,1,1\n1,4,0,0,2,2,1,1,1\n"), "4: 0 (1 -2)");
    }

    void idsInAnotherCodePageStayApart() {
        QCOMPARE(tracksIn("t,id,x,y\n0,\x8DG,0,0\n1,\x8FG,1,1\n2,\x90G,2,2\n").tracks.size(), 3U);
    }

    void ns2InThreeDimensions() {
        const std::string start = "$node_(0) set X_ 10\t# east\n$node_(0) set Y_ 10\n$node_(0) set Z_ 10\n";
        VERIFY_TEXT(samplesIn(start + "$ns_ at 0.0 \"$node_(0) setdest 40.0 50.0 10.0 5.0\"\n"),
                    "0: 0 (10 10) 10 (40 50)");
        VERIFY_TEXT(
            samplesIn(
                start +
                "$ns_ at 0 \"$node_(0) setdest 70 10 90 5\"\n$ns_ at 10 \"$node_(0) setdest 10 10 10 5\"\n"),
            "0: 0 (10 10) 10 (40 10) 20 (10 10)");
    }
};

ANTENNA_TEST(TrackGuessingTest)
#include "guessing_test.moc"
