#include "core/base/types.hpp"
#include "core/import/tracks/dates.hpp"
#include "tests/core/tracks/reading.hpp"
#include "tests/support/scratch.hpp"

using namespace antenna;
using namespace antenna::test;

class TrackTimeTest : public QObject {
    Q_OBJECT

    using Order = TrackSource::DateOrder;

private slots:
    void aTrackIsPresentFromItsFirstSampleToItsLast() {
        const TrackSet set =
            tracksIn("130,10,0,0\n100,b,0,0\n120,b,8,-4\n103,9,0,0\n111,9,8,0\n130,9.0,8,0\n130,2,1,1\n",
                     {.timePerTick = 5, .scale = 2});
        QCOMPARE(set.tracks.size(), 4U);
        VERIFY_TEXT(set.tracks[0].id + set.tracks[1].id + set.tracks[2].id + set.tracks[3].id, "b9210");
        VERIFY_TEXT(placeAt(set.tracks[0], 1), "4 -2");
        VERIFY_TEXT(placeAt(set.tracks[0], 4), "16 -8");
        VERIFY_TEXT(placeAt(set.tracks[0], 5), "absent");
        VERIFY_TEXT(placeAt(set.tracks[1], 0), "absent");
        VERIFY_TEXT(placeAt(set.tracks[1], 1), "4 0");
        QCOMPARE(set.tracks[1].firstTick(), 1);
        QCOMPARE(set.tracks[1].lastTick(), 6);
        VERIFY_TEXT(set.summary(),
                    "4 tracks in 7 rows; ticks 0 to 6; x 0 to 16, y -8 to 2; median speed 4.47 a tick "
                    "(time column 0, id column 1, x column 2, y column 3)");
    }

    void roundingCostsNoTick() {
        QCOMPARE(tracksIn("0,1,0,0\n0.3,1,3,0\n", {.timePerTick = 0.1}).tracks[0].lastTick(), 3);
        const TrackSet set = tracksIn("1525877945.04,1,0,0\n1525877945.12,2,0,0\n1525877945.16,2,0,0\n",
                                      {.timePerTick = 0.04, .maxGap = 0.04});
        QCOMPARE(set.tracks[1].firstTick(), 2);
        QCOMPARE(set.tracks[1].lastTick(), 3);
        QVERIFY(!set.tracks[1].samples[0].beforeGap);
    }

    void aTargetIsAbsentInALongGap() {
        const TrackSet set = tracksIn("0,1,0,0\n2,1,2,0\n5,1,50,0\n", {.maxGap = 2});
        VERIFY_TEXT(placeAt(set.tracks[0], 1), "1 0");
        VERIFY_TEXT(placeAt(set.tracks[0], 2), "2 0");
        VERIFY_TEXT(placeAt(set.tracks[0], 3), "absent");
        VERIFY_TEXT(placeAt(set.tracks[0], 5), "50 0");
        QCOMPARE(set.medianSpeed, 1.0);
    }

    void startChoosesTickZero() {
        const char* text = "0,a,0,0\n1,a,0,0\n0,b,0,0\n10,b,10,0\n";
        const TrackSet set = tracksIn(text, {.start = 4.0});
        QVERIFY(set.tracks[0].lastTick() < set.tracks[0].firstTick());
        VERIFY_TEXT(placeAt(set.tracks[1], 0), "4 0");
        VERIFY_CONTAINS(set.summary(), "1 track on no tick; ticks 0 to 6");
        VERIFY_CONTAINS(samplesIn(text, {.start = 11.0}), "\"start\" is after the last sample");

        const char* dated = "2018-05-09 15:00,a,0,0\n";
        VERIFY_TEXT(samplesIn(dated, {.timePerTick = 60, .start = "2018-05-09T16:00+02"}), "a: 60 (0 0)");
        VERIFY_CONTAINS(samplesIn(dated, {.start = 0.0}), "\"start\" must be a date");
        VERIFY_CONTAINS(samplesIn(dated, {.start = "09/05/2018"}), "\"start\" must be a date");
    }

    void datesInEverySpelling() {
        for (const char* text :
             {"2018-05-19 14:59:05", "2018-05-19T14:59:05.000Z", "2018-05-19T20:29:05+05:30",
              "2018-05-19 10:59:05 -0400", "2018/05/19 14:59:05 UTC", "19.05.2018 14:59:05",
              "19/05/2018, 14:59:05", "5/19/2018 2:59:05 PM", "19 May 2018 14:59:05", "19-MAY-2018 14:59:05",
              "May 19, 2018 14:59:05", "20180519T145905Z", "20180519145905"}) {
            QVERIFY2(parseDate(text, Order::Auto).value_or(Date{}).seconds == 1526741945, text);
        }
        QCOMPARE(parseDate("1970-01-02 12:00:00,25 am", Order::Auto).value().seconds, 86400.25);
        VERIFY_TEXT(formatDate(1526741945.5), "2018-05-19 14:59:05");
        for (const char* text : {"2018-02-29", "2018-13-01", "2018-05-19 25:00", "2018-05-19 14:59 CEST",
                                 "1 2 2018", "2018-05-19 14", "2018-05", "2018-05-19 13:00 pm"}) {
            QVERIFY2(!parseDate(text, Order::Auto), text);
        }
    }

    void theFileSettlesDayAndMonthOrTheUserDoes() {
        const std::string open = "03/04/2018,a,0,0\n04/04/2018,a,1,0\n";
        const auto days = [](const std::string& text, Order order = Order::Auto) {
            return samplesIn(text, {.timePerTick = 86400, .dateOrder = order});
        };
        VERIFY_CONTAINS(days(open), "walk.txt:1: the date \"03/04/2018\" is ambiguous");
        VERIFY_CONTAINS(days(open), "\"date_order\"");
        VERIFY_TEXT(days(open, Order::DayFirst), "a: 0 (0 0) 1 (1 0)");
        VERIFY_TEXT(days(open, Order::MonthFirst), "a: 0 (0 0) 31 (1 0)");
        VERIFY_TEXT(days(open + "13/04/2018,a,2,0\n"), "a: 0 (0 0) 1 (1 0) 10 (2 0)");
        VERIFY_TEXT(days(open + "04/13/2018,a,2,0\n"), "a: 0 (0 0) 31 (1 0) 40 (2 0)");
        VERIFY_TEXT(days("03.04.2018,a,0,0\n04.04.2018,a,1,0\n"), "a: 0 (0 0) 1 (1 0)");
        VERIFY_CONTAINS(days("13/04/2018,a,0,0\n04/14/2018,a,0,0\n"),
                        "but the month in \"04/14/2018\" on line 2");
        VERIFY_CONTAINS(days("13/04/2018,a,0,0\n", Order::MonthFirst), "does not fit \"date_order\"");
        VERIFY_CONTAINS(days("18/04/03,a,0,0\n"), "its year has two digits");
        VERIFY_TEXT(days("4/3/18,a,0,0\n4/5/18,a,1,0\n", Order::MonthFirst), "a: 0 (0 0) 2 (1 0)");
        VERIFY_CONTAINS(days("2018-04-03,a,0,0\n43194,a,0,0\n"), "walk.txt:2: the times mix dates");
    }

    void timesOfDayNeedTheirDateAtMidnight() {
        VERIFY_TEXT(samplesIn("time,x,y\n0:00:59.5,0,0\n0:01:01,1,0\n"), "0: 0 (0 0) 1.5 (1 0)");
        VERIFY_TEXT(samplesIn("Date,Time,x,y\n2018-05-09,23:59,0,0\n2018-05-10,00:01,1,0\n"),
                    "0: 0 (0 0) 120 (1 0)");
        VERIFY_CONTAINS(samplesIn("time,x,y\n23:59:00,0,0\n00:01:00,1,0\n"), "may be on the day after");
        VERIFY_CONTAINS(samplesIn("time,x,y\n12:30,0,0\n"), "write it as h:mm:ss");
    }

    void aFileIsReadFromItsPathUnlessTooLarge() {
        const Scratch scratch;
        const auto path = scratch.write("Gänse im Park.csv", "0,1,2,3\n");
        QCOMPARE(inTicks(readRawTracks({.file = path}), {}).file.rows, 1U);
        std::filesystem::resize_file(path, limits::trackFileBytes + 1);
        VERIFY_CONTAINS(errorOf([&] { readRawTracks({.file = path}); }),
                        "Park.csv: a track file may be at most 2 GB");
    }
};

ANTENNA_TEST(TrackTimeTest)
#include "time_test.moc"
