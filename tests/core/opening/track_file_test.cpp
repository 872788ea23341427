#include "core/import/tracks/tracks.hpp"
#include "core/scenario/document.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>

using namespace antenna;
using namespace antenna::test;

class TrackFileTest : public QObject {
    Q_OBJECT

    /// Four walkers cross a square of 20 lengths in 100 times.
    static std::string walkers(double length, double time) {
        std::string table = "time,id,x,y\n";
        for (int row = 0; row < 4 * 11; ++row) {
            const int step = row / 4;
            table += fmt::format("{},{},{},{}\n", step * 10 * time, row % 4, step * 2 * length,
                                 row % 4 * 5 * length);
        }
        return table;
    }

    Scenario opened(std::string_view name, std::string_view content, const Overrides& overrides = {}) const {
        return Scenario::open(scratch_.write(name, content), catalogue(), overrides);
    }

    std::string refusal(std::string_view name, std::string_view content) const {
        return errorOf([&] { opened(name, content); });
    }

    Scratch scratch_;

private slots:
    void everyKeyOfTracksReachesTheReader() {
        scratch_.write("Gänse am See.txt",
                       "Tier\tZeit\tO\tN\nKäthe\t03/04/2018\t1,000\t0\nKäthe\t03/06/2018\t2,000\t500\n"
                       "Käthe\t03/09/2018\t0\t0\n");
        const Scenario scenario = opened("geese.json", R"({"targets": [{"name": "goose ", "tracks": {
            "file": "Gänse am See.txt", "format": "Table", "columns": {"time": "zeit", "id": 0, "x": "O", "y": 3.0},
            "time_per_tick": 86400, "start": "2018-03-03", "scale": 0.1, "max_gap": 172800,
            "date_order": "month_first", "decimal": "point"}}]})");
        QVERIFY(scenario.world().bounds() == (Box{{-10, -10}, {210, 60}}));
        const std::vector<Frame> frames = framesOf(scenario);
        std::string presence;
        for (const Frame& frame : frames) {
            presence += frame.covers.empty() ? '-' : '+';
        }
        QCOMPARE(presence, std::string("-+++--+"));
        QVERIFY(bodyOf(frames[2], "goose Käthe").position == (Vec2{150, 25}));
    }

    void filesShareOneCentreAndOneTickZero() {
        scratch_.write("a.csv",
                       "time,id,lon,lat\n2020-01-01T10:00:00,a,6,52\n2020-01-01T10:01:40,a,6.001,52\n");
        scratch_.write(
            "b.csv",
            "time,id,lon,lat\n2020-01-01T10:00:50,b,6.01,52.01\n2020-01-01T10:02:30,b,6.011,52.01\n");
        const auto firstOf = [](const Scenario& scenario, std::size_t group) {
            const auto set = scenario.tracks(scenario.resolved()["targets"][group]["tracks"]);
            const RecordedTrack::Sample first = set->tracks[0].samples[0];
            return fmt::format("{} ({:.0f} {:.0f})", first.time, first.position.x, first.position.y);
        };
        const Scenario one = opened("one.json", R"({"targets": [{"tracks": "b.csv"}]})");
        QCOMPARE(firstOf(one, 0), std::string("0 (-34 0)"));

        const Scenario both =
            one.withDocument(Json::parse(R"({"targets": [{"tracks": "a.csv"}, {"tracks": "b.csv"}]})"));
        QCOMPARE(firstOf(both, 0) + firstOf(both, 1), std::string("0 (-377 -556)50 (308 556)"));
        VERIFY_NEAR(both.resolved()["world"]["centre"][0].get<double>(), 6.0055, 1e-9);
        const Scenario printed = opened("printed.json", prettyJson(both.resolved()));
        QVERIFY(resultOf(printed)["fingerprint"] == resultOf(both)["fingerprint"]);

        const Scenario moved =
            both.with({.assignments = {{"world.centre", "[6, 52]"},
                                       {"targets.1.tracks.start", "2020-01-01T10:00:40"}}});
        QCOMPARE(firstOf(moved, 0) + firstOf(moved, 1), std::string("0 (0 0)10 (684 1112)"));
        VERIFY_CONTAINS(refusal("off.json", R"({"world": {"centre": [52, 106]}})"),
                        "world.centre: must be [longitude, latitude]");
    }

    void distancesAreTrueEvenAtThePoleOrElseAskedAbout() {
        const Scenario pole = opened("pole.csv", "time,id,lon,lat\n0,a,0,89.9\n1,a,90,89.9\n2,a,180,89.9\n");
        const auto& samples = pole.tracks(pole.resolved()["targets"][0]["tracks"])->tracks[0].samples;
        VERIFY_NEAR(length(samples[2].position - samples[0].position), 22239, 1);

        const std::string flight = "time,id,lon,lat\n0,a,10,60\n9,a,20,-10\n";
        const std::string question = refusal("flight.csv", flight);
        VERIFY_CONTAINS(question, "choose a projection with world.crs");
        const std::size_t at = question.find("\"+proj");
        const Overrides answer{
            .assignments = {{"world.crs", question.substr(at, question.find('"', at + 1) + 1 - at)}}};
        QVERIFY(Scenario::open(scratch_.path("flight.csv"), catalogue(), answer).world().size().y > 7.7e6);
    }

    void aTrackOnNoTickNeverAppears() {
        scratch_.write("brief.csv", "0,a,0,0\n3,a,3,0\n1.2,b,1,1\n1.8,b,1,1\n");
        for (const Frame& frame :
             framesOf(opened("brief.json", R"({"targets": [{"tracks": "brief.csv"}]})"))) {
            QCOMPARE(frame.covers.size(), 1U);
        }
    }

    void aFaultInATrackFileNamesBothFiles() {
        scratch_.write("bad.csv", "0,a,0,0\n1,a,x,0\n");
        const std::string message = refusal("bad.json", "{\n\"targets\": [{\"tracks\": \"bad.csv\"}]}");
        VERIFY_CONTAINS(message.c_str(), "bad.json:2: targets.0.tracks: ");
        VERIFY_CONTAINS(message.c_str(), "bad.csv:2: x is \"x\"");
    }

    void theFirstScenarioIsScaledToTheData() {
        for (const auto& [length, time] : {std::pair(1.0, 1.0), {1e4, 1e9}, {1e-3, 1e-3}}) {
            const Scenario scenario = opened("walkers.dat", walkers(length, time));
            const Json& followers = scenario.written()["followers"][0];
            QCOMPARE(scenario.written()["targets"][0]["tracks"]["time_per_tick"].get<double>(), 0.5 * time);
            QCOMPARE(scenario.settings().ticks, 201);
            QCOMPARE(followers["count"].get<int>(), 12);
            QCOMPARE(followers["sense_radius"].get<double>(), 4 * length);
            QCOMPARE(followers["speed"].get<double>(), 0.067 * length);
            QVERIFY(resultOf(scenario)["metrics"]["k_coverage"] > 0.2);
        }
    }

    void theFirstScenarioCanBeSavedAnywhereButNotOverTheTracks() {
        const Scenario first = opened("walkers.csv", walkers(1, 1));
        QVERIFY(first.source().file.empty());
        const Scratch elsewhere;
        const Scenario saved = Scenario::open(
            elsewhere.write("saved.json",
                            prettyJson(first.writtenDocument().movedTo(elsewhere.path("")).json)),
            catalogue());
        QVERIFY(resultOf(saved)["fingerprint"] == resultOf(first)["fingerprint"]);
    }

    void stillAndBriefTracksGiveAScenarioToo() {
        for (const char* table :
             {"5,a,1,1\n", "0,a,1,1\n9,a,1,1\n", "0,a,0,0\n1e12,b,1,1\n", "$node_(0) set X_ 1\n"}) {
            const Scenario scenario = opened("odd.txt", table);
            QVERIFY2(scenario.settings().ticks <= 20'000, table);
            QVERIFY2(Run(scenario).step().covers.size() == 1, table);
        }
    }

    void flagsSettleAnAmbiguousTrackFile() {
        const char* table = "date,id,x,y\n03/04/2018,1,0,0\n04/04/2018,1,5,5\n";
        VERIFY_CONTAINS(refusal("dates.csv", table), "--set targets.0.tracks.date_order=");
        const Overrides flags{.assignments = {{"targets.0.tracks.date_order", "month_first"},
                                              {"targets.0.tracks.time_per_tick", "86400"},
                                              {"followers.0.count", "7"}}};
        const Scenario scenario = opened("dates.csv", table, flags);
        QCOMPARE(scenario.settings().ticks, 32);
        QCOMPARE(scenario.resolved()["followers"][0]["count"].get<int>(), 7);
    }

    void aBrokenScenarioIsNotTakenForTracks() {
        for (const char* text :
             {"\"region\": [0, 1, 2, 3, 4]}", "# mine\n{\"k\": 2}", "[0, 1, 2, 3, 4", "hello"}) {
            const std::string message = refusal("scenario.txt", text);
            QVERIFY2(message.find("JSON") != std::string::npos ||
                         message.find("closing") != std::string::npos,
                     message.c_str());
        }
        VERIFY_CONTAINS(refusal("numbers.json", "0,1,2,3\n"), "not valid JSON");
        VERIFY_CONTAINS(refusal("words.csv", "hello"), "found neither a header");
    }
};

ANTENNA_TEST(TrackFileTest)
#include "track_file_test.moc"
