#include "agents/allocation/baselines/a_cmommt.hpp"
#include "agents/allocation/baselines/assignment.hpp"
#include "tests/agents/strategies/scenes.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;
using namespace std::string_literals;

namespace {

/// The total distance of an assignment, or infinity if it breaks a rule.
double costOfAssignment(const std::vector<int>& targetOf, const std::vector<Vec2>& followers,
                        const std::vector<baselines::Sighted>& targets) {
    double cost = 0;
    std::ptrdiff_t places = 0;
    for (int target = 0; target < std::ssize(targets); ++target) {
        const auto team = std::ranges::count(targetOf, target);
        if (team > targets[target].k || (team == 0 && followers.size() >= targets.size())) {
            return HUGE_VAL;
        }
        places += targets[target].k;
    }
    for (std::size_t follower = 0; follower < followers.size(); ++follower) {
        cost +=
            targetOf[follower] < 0 ? 0 : length(followers[follower] - targets[targetOf[follower]].position);
    }
    const auto idle = std::max<std::ptrdiff_t>(std::ssize(followers) - places, 0);
    return std::ranges::count(targetOf, -1) == idle ? cost : HUGE_VAL;
}

double leastCostByTrial(const std::vector<Vec2>& followers, const std::vector<baselines::Sighted>& targets) {
    double least = HUGE_VAL;
    std::vector<int> trial(followers.size(), -1);
    for (std::size_t digit = 0; digit < trial.size();) {
        least = std::min(least, costOfAssignment(trial, followers, targets));
        for (digit = 0; digit < trial.size() && ++trial[digit] == std::ssize(targets); ++digit) {
            trial[digit] = -1;
        }
    }
    return least;
}

} // namespace

class BaselinesTest : public QObject {
    Q_OBJECT

private slots:
    void assignmentIsTheCheapestLegalOne() {
        Random random(1, Purpose::Model, Kind::Follower, 0, 0);
        const auto place = [&] { return Vec2{random.uniform(0, 1000), random.uniform(0, 1000)}; };
        for (int round = 0; round < 80; ++round) {
            std::vector<Vec2> followers(1 + random.below(5));
            std::ranges::generate(followers, place);
            std::vector<baselines::Sighted> targets(1 + random.below(3));
            std::ranges::generate(targets,
                                  [&] { return baselines::Sighted{place(), 0, 1 + random.below(3)}; });
            std::vector<int> targetOf;
            baselines::assign(
                followers, targets, [](Vec2 from, Vec2 to) { return length(to - from); }, targetOf);
            QVERIFY(costOfAssignment(targetOf, followers, targets) <
                    leastCostByTrial(followers, targets) + 1e-3);
        }
    }

    void linproStandsRoundItsTargetAtEqualAngles() {
        const Json strategy{{"type", "linpro"}, {"standoff", 20}};
        const Frame last =
            framesOfScene(
                sceneOf({{500, 500}}, {{450, 500}, {450, 510}, {450, 490}, {300, 500}}, strategy, 3, 80))
                .back();
        for (int rank = 0; rank < 3; ++rank) {
            const Vec2 expected = Vec2{500, 500} + direction(120.0 * rank) * 20;
            QVERIFY(length(bodyOf(last, "F" + std::to_string(rank)).position - expected) < 1e-6);
        }
        QCOMPARE(bodyOf(last, "F3").following, nobody);
    }

    void linproKeepsItsAssignmentUnlessItIsEager() {
        for (const bool eager : {false, true}) {
            // T0 starts by F0, and passes F1 while both see both targets.
            Json scene = sceneOf({{470, 500}, {530, 500}}, {{480, 500}, {520, 500}},
                                 {{"type", "linpro"}, {"eager", eager}}, 1, 40);
            scene["targets"][0].update(
                {{"speed", 2}, {"heading", 0}, {"motion", {{"type", "random_walk"}, {"turn", 0}}}});
            scene["followers"][0]["speed"] = scene["followers"][1]["speed"] = 0;
            scene["targets"][1]["position"] = {500, 500};
            QCOMPARE(bodyOf(framesOfScene(scene).back(), "F0").following, eager ? 1U : 0U);
        }
    }

    void linproExplorersPushEachOtherApart() {
        const auto frames = framesOfScene(sceneOf({}, {{500, 495}, {500, 505}}, "linpro", 1, 10));
        QVERIFY(bodyOf(frames.back(), "F1").position.y - bodyOf(frames.back(), "F0").position.y > 35);
    }

    void zigzaggersScatterWhenTheirTargetGoes() {
        Json scene =
            sceneOf({{500, 500}}, {{420, 500}, {420, 500}}, {{"type", "greedy"}, {"idle", "zigzag"}}, 1, 30);
        scene["events"] = {{{"tick", 5}, {"remove", "T0"}}};
        const Frame last = framesOfScene(scene).back();
        QVERIFY(length(bodyOf(last, "F0").position - bodyOf(last, "F1").position) > 1);
    }

    void cmommtForcesHaveParkersShape() {
        const baselines::ACmommt::Settings settings;
        for (const auto [distance, pull] :
             {Vec2{0, -1}, {0.15, 0}, {0.3, 1}, {1, 1}, {1.075, 0.5}, {1.15, 0}, {2, 0}}) {
            QVERIFY(std::abs(settings.pull(distance) - pull) < 1e-9);
        }
        QCOMPARE(settings.push(0.5), 1.0);
        QCOMPARE(settings.push(0.625), 0.5);
        QCOMPARE(settings.push(0.75), 0.0);
    }

    void cmommtLeavesATargetThatOthersSeeForOneThatTheyDoNot() {
        const Frame last =
            framesOfScene(sceneOf({{430, 500}, {590, 500}}, {{500, 500}, {400, 500}}, "a_cmommt", 1, 60))
                .back();
        QVERIFY(length(bodyOf(last, "F0").position - Vec2{590, 500}) < 20);
        QCOMPARE(bodyOf(last, "F0").following, 1U);
    }

    void cmommtRefusesDistancesOutOfOrder() {
        const Json scene = sceneOf({}, {{1, 1}}, {{"type", "a_cmommt"}, {"d2", 0.1}}, 1, 1);
        QVERIFY(refusalOf(scene.dump()).find("d2: must be at least d1") != std::string::npos);
    }

    void auctionGivesThePlacesToTheNearest() {
        Json scene = sceneOf({{500, 500}}, {{420, 500}, {500, 530}, {540, 500}}, "auction", 2, 30);
        scene["followers"][0]["speed"] = 0;
        scene["events"] = {{{"tick", 10}, {"remove", "F1"}}};
        const auto frames = framesOfScene(scene);
        QCOMPARE(causeOf(frames[8], "F0", 0), "outbid"s);
        QCOMPARE(causeOf(frames[8], "F1", 0), "following"s);
        QCOMPARE(causeOf(frames[8], "F2", 0), "following"s);
        // The bid of the follower that left stands until it expires.
        QCOMPARE(bodyOf(frames[19], "F0").following, nobody);
        QCOMPARE(bodyOf(frames[20], "F0").following, 0U);
    }

    void linproIsTheSameInAnyUnitOfLength() {
        // A power of two, so that no length is rounded otherwise.
        const auto coverageAt = [](double scale) {
            std::vector<Assignment> lengths{{"ticks", "600"}};
            for (const auto& [path, length] : {std::pair{"world.width", 1000},
                                               {"world.height", 1000},
                                               {"targets.0.speed", 3},
                                               {"targets.0.sense_radius", 100},
                                               {"targets.0.comm_radius", 250},
                                               {"followers.0.speed", 2},
                                               {"followers.0.sense_radius", 100},
                                               {"followers.0.comm_radius", 250}}) {
                lengths.push_back({path, Json(length * scale).dump()});
            }
            return test::resultOf(Scenario::open("sprint", test::catalogue(),
                                                 {"linpro", lengths}))["metrics"]["k_coverage"]
                .get<double>();
        };
        QCOMPARE(coverageAt(1.0 / 1024), coverageAt(1));
    }
};

ANTENNA_TEST(BaselinesTest)
#include "baselines_test.moc"
