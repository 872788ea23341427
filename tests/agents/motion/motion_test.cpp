#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;

class MotionTest : public QObject {
    Q_OBJECT

    /// T0 on each tick.
    static std::vector<Body> pathOf(const std::string& keys, int ticks, const std::string& more = "") {
        std::vector<Body> path;
        Run run(test::scenarioOf(R"({"ticks": )" + std::to_string(ticks) + R"(, "targets": [{)" + keys +
                                 "}]" + more + "}"));
        while (!run.done()) {
            path.push_back(test::bodyOf(run.step(), "T0"));
        }
        return path;
    }

private slots:
    void aRandomWalkTurnsWithinItsBoundAtFullSpeed() {
        const auto path = pathOf(R"("motion": {"turn": 20})", 300, R"(, "world": {"edges": "wrap"})");
        double widest = 0;
        for (std::size_t i = 1; i < path.size(); ++i) {
            VERIFY_NEAR(length(path[i].velocity), 3, 1e-9);
            widest = std::max(widest, std::abs(angleBetween(path[i - 1].heading, path[i].heading)));
        }
        VERIFY_NEAR(widest, 19.5, 0.5);
    }

    void waypointsCarryTheRemainderRoundCornersAndStop() {
        const auto path = pathOf(R"("motion": {"type": "waypoints", "points": [[0, 0], [4, 0], [4, 4]]})", 5);
        QCOMPARE(path[0].velocity, (Vec2{3, 0}));
        QCOMPARE(path[2].position, (Vec2{4, 2}));
        QCOMPARE(path[4].position, (Vec2{4, 4}));
    }

    void noSpeedMakesALoopEndless() {
        QCOMPARE(
            pathOf(
                R"("speed": 999999999.5, "motion": {"type": "waypoints", "points": [[0, 0], [1, 0]], "loop": true})",
                2)[1]
                .position,
            (Vec2{0.5, 0}));
        QCOMPARE(pathOf(R"("motion": {"type": "waypoints", "points": [[7, 7], [7, 7]], "loop": true})", 2)[1]
                     .position,
                 (Vec2{7, 7}));
    }

    void waypointsLeadRoundAnObstacle() {
        const auto path = pathOf(R"("motion": {"type": "waypoints", "points": [[0, 50], [100, 50]]})", 80,
                                 R"(, "world": {"obstacles": [{"circle": [50, 50, 20]}]})");
        VERIFY_NEAR(length(path.back().position - Vec2{100, 50}), 0, 1e-6);
    }

    void aRandomWaypointPausesAtEachGoal() {
        const auto path = pathOf(R"("speed": 5000, "motion": {"type": "random_waypoint", "pause": 2})", 8);
        for (std::size_t i = 1; i < path.size(); ++i) {
            QCOMPARE(path[i].velocity != Vec2(), i % 3 == 1);
        }
    }

    void levyLegsHaveParetoLengths() {
        const auto path = pathOf(R"("speed": 1e9, "motion": {"type": "levy", "scale": 2})", 2000);
        const auto longerThan = [&](double size) {
            return static_cast<double>(std::ranges::count_if(
                       path, [&](const Body& body) { return length(body.velocity) >= size; })) /
                   2000;
        };
        QCOMPARE(longerThan(1.999), 1.0);
        VERIFY_NEAR(longerThan(8), 0.25, 0.03);
    }

    void anEvaderRunsFromTheFollowersThatItSenses() {
        const auto path = pathOf(R"("position": [500, 500], "motion": "evade")", 2,
                                 R"(, "followers": [{"position": [500, 450]}, {"position": [900, 500]}])");
        QCOMPARE(path[1].position, (Vec2{500, 503}));
    }

    void wanderersAreNeverStuckOnAnObstacle() {
        // By agent: the last place from which it has not yet got 30 away, and when it was there.
        std::vector<std::pair<Vec2, Tick>> haunts(21);
        for (Run run(Scenario::open("obstacles", test::catalogue())); !run.done();) {
            const Frame& frame = run.step();
            for (const Body& body : frame.bodies) {
                auto& [place, since] = haunts[body.id];
                if (length(body.position - place) > 30) {
                    haunts[body.id] = {body.position, frame.tick};
                }
                QVERIFY(!frame.info->world.inObstacle(body.position));
                QVERIFY(body.kind != Kind::Target || frame.tick - since < 100);
            }
        }
    }
};

ANTENNA_TEST(MotionTest)
#include "motion_test.moc"
