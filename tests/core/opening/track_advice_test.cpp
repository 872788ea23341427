#include "core/import/tracks/tracks.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <QRegularExpression>
#include <fmt/core.h>

using namespace antenna;
using namespace antenna::test;

/// Does to the letter what each error says to set, until there is none.
class TrackAdviceTest : public QObject {
    Q_OBJECT

    Scenario withTracks(const Json& tracks) const {
        const Json document = {{"targets", {{{"tracks", tracks}}}}};
        return Scenario::open(scratch_.write("advised.json", document.dump()), catalogue());
    }

    static std::string samplesOf(const Scenario& scenario, std::size_t group = 0) {
        std::string all;
        for (const RecordedTrack& track :
             scenario.tracks(scenario.resolved()["targets"][group]["tracks"])->tracks) {
            all += fmt::format("{}{}:", all.empty() ? "" : "; ", track.id);
            for (const RecordedTrack::Sample& sample : track.samples) {
                all +=
                    fmt::format(" {:g} ({:.4g} {:.4g})", sample.time, sample.position.x, sample.position.y);
            }
        }
        return all;
    }

    Scratch scratch_;

private slots:
    void adviceLeadsToTheRightTracks_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::addColumn<QByteArray>("keys");
        QTest::addColumn<QString>("samples");
        const auto row = [](const char* name, const QByteArray& text, const QString& samples,
                            const QByteArray& keys = "{}") {
            QTest::newRow(name) << text << keys << samples;
        };
        row("a row's id",
            "id,vehicle_id,frame,time,x,y\n900,bus7,0,0,0,0\n901,bus9,0,0,1,20\n902,bus7,10,1,5,1\n903,bus9,"
            "10,1,6,21\n",
            "bus7: 0 (0 0) 10 (5 1); bus9: 0 (1 20) 10 (6 21)");
        row("a height between x and y",
            "0 1 1.0 0 2.0 1.2 0 0.6\n0 2 2.0 0 4.0 1.2 0 0.6\n6 1 1.5 0 2.25 1.2 0 0.6\n6 2 2.5 0 4.5 1.2 0 "
            "0.6\n",
            "1: 0 (1 2) 6 (1.5 2.25); 2: 0 (2 4) 6 (2.5 4.5)");
        row("boxes with a score", "1,1,10,20,4,8,0.9\n2,1,12,20,4,8,0.8\n", "1: 0 (12 -28) 1 (14 -28)");
        row("poses with a header",
            "# poses\n# timestamp tx ty tz qx qy qz qw\n0 1.1 0.5 1.6 0 0 0 1\n1 1.2 0.6 1.6 0 0 0 1\n",
            "0: 0 (1.1 0.5) 1 (1.2 0.6)");
        row("poses without", "0 1.1 0.5 1.6 0 0 0 1\n1 1.2 0.6 1.7 0 0 0 1\n", "0: 0 (1.1 0.5) 1 (1.2 0.6)");
        row("degrees at plain times", "t,id,x,y\n0,1,116,40\n1,1,116,40.001\n", "1: 0 (0 -55.6) 1 (0 55.6)");
        row("an empty id", "t,id,x,y\n0,,1,1\n0,3,5,5\n", "3: 0 (5 5)");
        row("points for thousands", "time;id;x;y\n0;a;1.200;5\n1;a;1.300;6\n2;a;990;7\n",
            "a: 0 (1200 5) 1 (1300 6) 2 (990 7)");
        row("commas for thousands", "0\t1\t1,250\t2\n", "1: 0 (1250 2)");
        row("dates as numbers", "time,id,x,y\n20210131,a,0,0\n20210201,a,1,0\n20210202,a,2,0\n",
            "a: 0 (0 0) 86400 (1 0) 172800 (2 0)");
        row("minutes as numbers", "date,id,x,y\n202101312359,a,0,0\n202102010001,a,1,0\n",
            "a: 0 (0 0) 120 (1 0)");
        row("such a date and a time", "date,time,id,x,y\n20210131,23:59:59,a,0,0\n20210201,00:00:01,a,1,0\n",
            "a: 0 (0 0) 2 (1 0)");
        row("times to the minute",
            "id,time,x,y\n1,2020-02-03 10:00,0,0\n1,2020-02-03 10:01,1,0\n1,2020-02-03 10:01,2,0\n",
            "1: 0 (0 0) 60 (1 0)");
        row("degrees under x and y", "X;Y;t\n116;40;2008-12-11 04:42:14\n116;40.0010;2008-12-11 04:42:16\n",
            "0: 0 (0 -55.6) 2 (0 55.6)");
        row("a vehicle that enters late",
            "$node_(1) set X_ 500\n$node_(1) set Y_ 500\n$ns_ at 100 \"$node_(1) setdest 500 500 0\"\n$ns_ "
            "at 101 \"$node_(1) setdest 510 500 10\"\n",
            "1: 100 (500 500) 101 (500 500) 102 (510 500)");
    }

    void adviceLeadsToTheRightTracks() {
        QFETCH(QByteArray, text);
        QFETCH(QByteArray, keys);
        QFETCH(QString, samples);
        Json tracks = Json::parse(keys.toStdString());
        tracks["file"] = scratch_.write("data.txt", text.toStdString()).string();
        const QRegularExpression setting("set (\"\\w+\": (\\{[^}]*\\}|\"[^\"]*\"|true))");
        for (int round = 0;; ++round) {
            std::string message;
            try {
                const Scenario scenario = withTracks(tracks);
                QVERIFY2(round > 0, "it asked nothing");
                QCOMPARE(QString::fromStdString(samplesOf(scenario)), samples);
                return;
            } catch (const InputError& error) {
                message = error.what();
            }
            const auto advice = setting.match(QString::fromStdString(message));
            QVERIFY2(advice.hasMatch() && round < 2, message.c_str());
            tracks.update(Json::parse("{" + advice.captured(1).toStdString() + "}"));
        }
    }

    void aTransientNodeComesAndGoes() {
        const auto file = scratch_.write(
            "late.tcl", "$ns_ at 2 \"$node_(1) setdest 1 0 1\"\n$ns_ at 0 \"$node_(0) setdest 5 0 1\"\n");
        std::string present;
        for (const Frame& frame : framesOf(withTracks({{"file", file.string()}, {"transient", true}}))) {
            present += std::to_string(frame.covers.size());
        }
        QCOMPARE(present, std::string("112211"));
    }

    void numbersThatLookLikeDatesCanStayNumbers() {
        const auto file = scratch_.write("counter.csv", "20210131,a,0,0\n20210201,a,1,0\n");
        QCOMPARE(samplesOf(withTracks({{"file", file.string()}, {"date_order", "none"}})),
                 std::string("a: 0 (0 0) 70 (1 0)"));
    }

    void aTableWithColumnsForEachTrackNeedsAGroupForEach() {
        const auto file =
            scratch_.write("wide.csv", ",,,Blue,,Blue,\n,,,4,,8,\nHalf,Frame,Time [s],Player4,,Player8,\n"
                                       "1,1,0.04,0.10,0.50,0.30,0.60\n1,2,0.08,0.11,0.51,0.31,0.59\n");
        VERIFY_CONTAINS(errorOf([&] { withTracks(file.string()); }),
                        R"(give each a target group with a "name", and its time, x and y)");
        const Scenario scenario = Scenario::open(scratch_.write("wide.json", R"({"targets": [
            {"name": "A", "tracks": {"file": "wide.csv", "columns": {"time": "Frame", "x": 3, "y": 4}}},
            {"name": "B", "tracks": {"file": "wide.csv", "columns": {"time": "Frame", "x": 5, "y": 6}}}]})"),
                                                 catalogue());
        QCOMPARE(samplesOf(scenario, 1), std::string("0: 0 (0.3 0.6) 1 (0.31 0.59)"));
    }

    void numbersAboveAHeaderAreNoRow() {
        const auto file =
            scratch_.write("team.csv", ",,Blue,,Blue,,Blue,\n,,7,,9,,12,\nFrame,Time [s],A,,B,,C,\n"
                                       "1,0.00,0.1,0.4,0.6,0.2,NaN,NaN\n2,0.04,0.2,0.5,0.5,0.3,NaN,NaN\n");
        VERIFY_CONTAINS(errorOf([&] { withTracks(file.string()); }),
                        "team.csv:3: no column is known to hold the x");
        QCOMPARE(samplesOf(withTracks(
                     {{"file", file.string()}, {"columns", {{"time", "Frame"}, {"x", 4}, {"y", 5}}}})),
                 std::string("0: 0 (0.6 0.2) 1 (0.5 0.3)"));
    }

    void packedAndXmlFilesOpenAsTracks() {
        for (const char* name : {"gzip", "gpx", "sumo"}) {
            const Scenario scenario =
                Scenario::open(std::string("tests/fuzz/corpus/tracks/") + name, catalogue());
            QVERIFY2(!Run(scenario).step().covers.empty(), name);
        }
    }
};

ANTENNA_TEST(TrackAdviceTest)
#include "track_advice_test.moc"
