#include "core/base/types.hpp"
#include "tests/core/tracks/reading.hpp"

#include <numeric>

using namespace antenna;
using namespace antenna::test;

class TrackFormatsTest : public QObject {
    Q_OBJECT

    using Format = TrackSource::Format;

private slots:
    void motWithTenColumnsHasWorldPositionsUnlessMinusOne() {
        const char* world =
            "1,3,10,20,4,8,1,-1,-1,-1\r\n2,3,10,20,4,8,1,2.5,3.5,0\r\n3,3,10,20,4,8,1,-1,4,0\r\n";
        VERIFY_TEXT(samplesIn(world), "3: 0 (2.5 3.5) 1 (-1 4)");
        QCOMPARE(tracksIn(world).file.missedFixes, 1U);
        VERIFY_TEXT(samplesIn("1,3,10,20,4,8,1,-1,-1,-1\n"), "3: 0 (12 -28)");
    }

    void motWithNineColumnsHasAFlagAndNoWorldPositions() {
        const char* text = "1,3,10,20,4,8,1,7,0.5\n2,3,50,20,4,8,0,7,1\n3,3,12,20,4,8,1,7,1\n";
        VERIFY_TEXT(samplesIn(text), "3: 0 (12 -28) 2 (14 -28)");
        VERIFY_CONTAINS(tracksIn(text).summary(), "3 rows, 1 flagged to be ignored");
    }

    void motFaultsAreNamed() {
        VERIFY_CONTAINS(samplesIn("1,-1,10,20,4,8,0.9,-1,-1,-1\n"), "detections, not tracks");
        VERIFY_CONTAINS(samplesIn("1,2,3,4\n", {.format = Format::Mot}), "walk.txt:1: has 4 columns");
        VERIFY_CONTAINS(samplesIn("1,3,10,20,4,8,1,7,1\n2,3,10,20,4,8\n", {.format = Format::Mot}),
                        "walk.txt:2: has 6 columns, but the first row has 9");
    }

    void ns2StopsAtSpeedZeroInAnyOrderOfLines() {
        std::vector<std::string> lines{"$node_(0) set X_ 0\n", "$ns_ at 0 \"$node_(0) setdest 10 0 1\"\n",
                                       "$ns_ at 4 \"$node_(0) setdest 10 0 0\"\n",
                                       "$ns_ at 6 \"$node_(0) setdest 4 3 1\"\n"};
        std::sort(lines.begin(), lines.end());
        do {
            const TrackSet set = tracksIn(std::accumulate(lines.begin(), lines.end(), std::string()));
            VERIFY_TEXT(placeAt(set.tracks[0], 2), "2 0");
            VERIFY_TEXT(placeAt(set.tracks[0], 5), "4 0");
            VERIFY_TEXT(placeAt(set.tracks[0], 9), "4 3");
            VERIFY_TEXT(placeAt(set.tracks[0], 5000), "4 3");
            QCOMPARE(set.lastTick, 9);
            QVERIFY(set.extent.high == (Vec2{4, 3}));
        } while (std::next_permutation(lines.begin(), lines.end()));
    }

    void ns2StartsJumpsAndSkips() {
        const TrackSet set = tracksIn("# made by hand\nset god_ [God instance]\n"
                                      "$ns_ at 2 \"$node_(10) setdest 9 9 1\"\n"
                                      "$ns_ at 2 \"$node_(10) set X_ 9\"\n"
                                      "$ns_ at 3 \"$god_ set-dist 0 1 2\"\n"
                                      "$ns_ at 3 \"$node_(10) set Z_ 5\"\n"
                                      "$ns_ at 5 \"$node_(10) set Y_ -1\"\n"
                                      "$node_(10) set Y_ 1 ;# the start\n$node_(2) set Z_ 0\n");
        VERIFY_TEXT(set.tracks.at(0).id + " " + placeAt(set.tracks[0], 7), "2 0 0");
        const RecordedTrack& node = set.tracks.at(1);
        VERIFY_TEXT(placeAt(node, 1), "0 1");
        VERIFY_TEXT(placeAt(node, 2), "9 1");
        VERIFY_TEXT(placeAt(node, 4), "9 3");
        VERIFY_TEXT(placeAt(node, 6), "9 -1");
        QCOMPARE(node.lastTick(), limits::ticks);
    }

    void ns2IsTextNotAProgram() {
        const std::string start = "$node_(0) set X_ 1\n";
        VERIFY_CONTAINS(samplesIn(start + "$node_(0) set Y_ [expr 1+1]\n"),
                        "walk.txt:2: \"[expr\" is not a number");
        VERIFY_CONTAINS(samplesIn(start + "puts hello\n"), "walk.txt:2: cannot read \"puts hello\"");
        VERIFY_CONTAINS(samplesIn(start + "$ns_ at 1 \"$node_(0) setdest 1 1 -1\"\n"),
                        "the speed is below 0");
        QCOMPARE(tracksIn(start + "$ns_ at 1 \"$node_(0) setdest 9 1 1e-30\"\n").lastTick, limits::ticks);
    }

    void bonnMotionHoldsItsFirstAndLastPoints() {
        const TrackSet set = tracksIn("2 1 1 4 5 1 6 5 1\n0 9 9 1 8 8\n");
        VERIFY_TEXT(set.tracks.at(0).id + set.tracks.at(1).id, "01");
        VERIFY_TEXT(placeAt(set.tracks[0], 0), "1 1");
        VERIFY_TEXT(placeAt(set.tracks[0], 3), "3 1");
        VERIFY_TEXT(placeAt(set.tracks[1], 99), "8 8");
        QCOMPARE(set.lastTick, 6);
    }

    void bonnMotionWithHeights() {
        const std::string text = "1 5 6 0 2 7 8 0 3 9 9 0\n";
        VERIFY_TEXT(samplesIn(text, {.dimensions = 3}), "0: 1 (5 6) 2 (7 8) 3 (9 9)");
        VERIFY_TEXT(samplesIn("#3D\n" + text), "0: 1 (5 6) 2 (7 8) 3 (9 9)");
        VERIFY_CONTAINS(samplesIn(text), "set \"dimensions\" to 3");
    }

    void aKeyOfAnotherFormatIsRefused() {
        VERIFY_CONTAINS(samplesIn("$node_(0) set X_ 1\n", {.maxGap = 1}), "\"max_gap\" does not apply");
        VERIFY_CONTAINS(samplesIn("1,2,3,4,5,6\n", {.format = Format::Mot, .columns = {.x = 4}}),
                        "\"columns\" applies only");
    }

    void detectionAsksWhereItCannotTell() {
        const char* six = "1 2 3 4 5 6\n";
        VERIFY_CONTAINS(samplesIn(six), R"(set "format": "mot" if they start with frame,id,)");
        VERIFY_CONTAINS(samplesIn(six), R"(or "format": "bonnmotion" if)");
        VERIFY_TEXT(samplesIn(six, {.file = "a.MOVEMENTS"}), "0: 1 (2 3) 4 (5 6)");
        VERIFY_TEXT(samplesIn(six, {.file = "gt.txt"}), "2: 0 (5.5 -10)");
        VERIFY_TEXT(samplesIn(six, {.format = Format::Table}), "2: 0 (3 4)");
        VERIFY_CONTAINS(samplesIn("780 1 8.4 0 3.5 -1.6 0 0.1\n"), "cannot tell what 8 columns");
    }
};

ANTENNA_TEST(TrackFormatsTest)
#include "formats_test.moc"
