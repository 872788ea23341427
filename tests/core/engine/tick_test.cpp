#include "core/engine/neighbourhood.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using test::bodyOf;

class TickTest : public QObject {
    Q_OBJECT

    static std::vector<Frame> frames(const std::string& text) {
        return test::framesOf(test::scenarioOf(text));
    }
    static Json metrics(const std::string& text) { return test::resultOf(test::scenarioOf(text))["metrics"]; }

private slots:
    void theViewConeAndObstaclesLimitSight() {
        const Frame frame = frames(R"({"ticks": 1, "world": {"obstacles": [{"circle": [530, 490, 3]}]},
            "targets": [{"position": [550, 550]}, {"position": [550, 551]}, {"position": [560, 480]},
                        {"position": [450, 500]}, {"position": [500, 500]}, {"position": [600, 500]}],
            "followers": [{"position": [500, 500], "heading": 0, "sense_angle": 90}]})")[0];
        std::vector<int> watching;
        watching.reserve(frame.covers.size());
        for (const Cover& cover : frame.covers) {
            watching.push_back(cover.watching);
        }
        QCOMPARE(watching, (std::vector{1, 0, 0, 0, 1, 1}));
    }

    void aCallerCanSeeFirstAndChooseAfter() {
        static const MessageType aside{"aside"};
        Run run(test::scenarioOf(R"({"followers": [{"position": [15, 15], "speed": 0}], "targets": [
            {"position": [10, 10], "speed": 10, "motion": {"type": "waypoints", "points": [[90, 10]]}}]})"));
        run.step();
        Turn& turn = run.sense();
        QCOMPARE(turn.state.tick(), 1);
        QCOMPARE(run.ticks(), 1);
        const Population& followers = *turn.state.findPopulation("follower strategy/blacklist");
        std::vector<Vec2> seen;
        turn.forEachSituation(followers, Purpose::Strategy, [&](std::size_t /*member*/, Situation& me) {
            seen.push_back(me.senses.targets().front().position);
            me.radio.broadcast(aside, Kind::Follower);
        });
        QCOMPARE(seen, (std::vector<Vec2>{{20, 10}}));
        QCOMPARE(run.act().tick, 1);
        QVERIFY(run.result()["messages"]["aside"]["sent"] == 1);
    }

    void aCopysLaterDrawsAreItsOwn() {
        Random first = Random::forDelivery(1, 2, 0, 3, 4);
        first.uniform();
        first.uniform();
        QVERIFY(first.uniform() != Random::forDelivery(1, 2, 0, 4, 4).uniform());
    }

    void theFacingTurnsNoFasterThanAllowed() {
        const auto run = frames(R"({"ticks": 5, "targets": [{"position": [500, 550], "motion": "still"}],
            "followers": [{"position": [500, 500], "heading": 0, "speed": 0, "max_turn": 25}]})");
        VERIFY_NEAR(angleOf(bodyOf(run[2], "F0").facing), 50, 1e-9);
        VERIFY_NEAR(angleOf(bodyOf(run[4], "F0").facing), 90, 1e-9);
        QCOMPARE(bodyOf(run[4], "F0").heading, (Vec2{1, 0}));
    }

    void aFollowerOnItsTargetCoversItWithoutNaN() {
        for (const std::string& strategy : test::catalogue().namesIn(families::followerStrategy)) {
            if (strategy == "external") {
                continue;
            }
            const auto run = test::framesOf(
                test::scenarioOf(R"({"ticks": 4, "targets": [{"position": [5, 5], "motion": "still"}],
                "followers": [{"position": [5, 5], "count": 2}]})",
                                 {strategy}));
            QVERIFY2(run.back().covers[0].covering >= 1 && std::isfinite(bodyOf(run.back(), "F0").position.x),
                     strategy.c_str());
        }
    }

    void eventsApplyInTickOrderAndThenInFileOrder() {
        const auto run = frames(R"({"ticks": 4, "followers": [{"count": 6, "heading": 0}], "events": [
            {"tick": 2, "set": {"followers.1.speed": 7}}, {"tick": 2, "set": {"followers.*.speed": 1, "followers.0.strategy.idle": "stay"}},
            {"tick": 1, "add": {"followers": [{"count": 2, "position": [500, 500]}]}}, {"tick": 1, "remove": "F7"},
            {"tick": 1, "remove": "F0"}, {"tick": 1, "remove": "F1"}, {"tick": 1, "remove": "F2"}, {"tick": 1, "remove": "F4"}]})");
        QCOMPARE(run[0].bodies.size(), 6U);
        QCOMPARE(run[1].bodies.size(), 3U);
        QCOMPARE(run[1].traffic.sent.size(), 3U);
        VERIFY_NEAR(length(bodyOf(run[2], "F6").velocity), 2, 1e-12);
        VERIFY_NEAR(length(bodyOf(run[3], "F6").velocity), 1, 1e-12);
        QCOMPARE(bodyOf(run[3], "F5").velocity, Vec2());
    }

    void aPokedRunSavesAsAScenarioThatRepeatsIt() {
        Run run(Scenario::open("failure", test::catalogue(), {.assignments = {{"ticks", "320"}}}));
        const std::string unpoked = test::resultOf(run.scenario())["fingerprint"];
        play(run, {}, [&] { return run.ticks() == 300; });
        run.poke(Json::parse(R"({"add": {"targets": [{"count": 2}]}})"));
        VERIFY_CONTAINS(test::errorOf([&] { run.poke(Json::parse(R"({"remove": "F99"})")); }),
                        "no agent is named \"F99\"");
        run.poke(Json::parse(R"({"set": {"targets.1.motion.turn": 3}})"));
        play(run);
        QVERIFY(run.fingerprint() != unpoked);
        QCOMPARE(test::resultOf(test::scenarioOf(prettyJson(run.scenario().written())))["fingerprint"]
                     .get<std::string>(),
                 run.fingerprint());
    }

    void withNothingToCountTheSharesAreNull() {
        for (const char* text :
             {R"({"ticks": 5, "followers": [{}]})", R"({"ticks": 5, "warmup": 5, "targets": [{}]})",
              R"({"ticks": 5, "targets": [{"activity": {"start": 0}}]})"}) {
            const Json measured = metrics(text);
            for (const char* name : {"k_coverage", "fill", "worst_target", "k_observed_by_tick", "gaps",
                                     "mean_gap", "longest_gap"}) {
                QVERIFY2(measured.at(name).is_null(), name);
            }
        }
    }

    void ticksWithoutATargetDoNotCountAndEndAGap() {
        const test::Scratch scratch;
        scratch.write("walk.csv", "t,id,x,y\n0,1,0,0\n1,1,1,0\n2,1,2,0\n8,1,8,0\n9,1,9,0\n9,2,90,90\n");
        const Scenario scenario = Scenario::open(
            scratch
                .write("s.json", R"({"k": 1, "targets": [{"tracks": {"file": "walk.csv", "max_gap": 2}}],
            "followers": [{"position": [9, 0], "speed": 0, "sense_radius": 0.5}]})")
                .string(),
            test::catalogue());
        const Json result = test::resultOf(scenario);
        QCOMPARE(result["ticks"].get<int>(), 10);
        QCOMPARE(result["metrics"]["k_coverage"].get<double>(), 1.0 / 6);
        QCOMPARE(result["metrics"]["k_observed_by_tick"].get<double>(), 0.5 / 5);
        QCOMPARE(result["metrics"]["gaps"].get<int>(), 3);
        QCOMPARE(result["metrics"]["longest_gap"].get<int>(), 3);
        QCOMPARE(scenario.world().bounds(), (Box{{-4.5, -4.5}, {94.5, 94.5}}));
    }
};

ANTENNA_TEST(TickTest)
#include "tick_test.moc"
