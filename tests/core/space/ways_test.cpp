#include "core/space/polygon.hpp"
#include "core/space/travel.hpp"
#include "core/space/ways/navigator.hpp"
#include "tests/core/space/random_maps.hpp"
#include "tests/support/suite.hpp"

#include <rapidcheck.h>

using namespace antenna;

namespace {

const Box arena{{0, 0}, {100, 100}};

Random streamOf(std::uint64_t seed) {
    return {seed, Purpose::Model, Kind::Target, 0, 0};
}

/// The shares at which a path crosses an obstacle's outline, by looking at every side.
std::vector<double> crossingsOf(const Obstacle& obstacle, Vec2 from, Vec2 path) {
    std::vector<double> shares;
    for (const auto& ring : outlineOf(obstacle)) {
        forEachCorner(ring, [&](Vec2 /*before*/, Vec2 a, Vec2 b) {
            const double share = cross(a - from, b - a) / cross(path, b - a);
            const double along = cross(a - from, path) / cross(path, b - a);
            if (share >= 0 && share <= 1 && along >= 0 && along <= 1) {
                shares.push_back(share);
            }
        });
    }
    std::ranges::sort(shares);
    return shares;
}

bool crossesNothing(const World& world, Vec2 from, Vec2 to) {
    return std::ranges::all_of(world.obstacles(),
                               [&](const Obstacle& it) { return crossingsOf(it, from, to - from).empty(); });
}

/// Dijkstra's search over points just off every corner, with no index and no short cuts.
double shortestByBruteForce(const World& world, Vec2 from, Vec2 to) {
    std::vector<Vec2> nodes{from, to};
    for (const Obstacle& obstacle : world.obstacles()) {
        for (const auto& ring : outlineOf(obstacle)) {
            forEachCorner(ring, [&](Vec2 before, Vec2 corner, Vec2 after) {
                const Vec2 node = corner + unit(unit(corner - before) + unit(corner - after)) * 1e-5;
                if (arena.contains(node) && !world.inObstacle(node)) {
                    nodes.push_back(node);
                }
            });
        }
    }
    std::vector<double> walked(nodes.size(), HUGE_VAL);
    std::vector<bool> settled(nodes.size());
    walked[0] = 0;
    for (std::size_t next = 0; next != 1;) {
        settled[next] = true;
        const std::size_t here = std::exchange(next, 1);
        for (std::size_t i = 1; i < nodes.size(); ++i) {
            const double through = walked[here] + length(nodes[i] - nodes[here]);
            walked[i] =
                through < walked[i] && crossesNothing(world, nodes[here], nodes[i]) ? through : walked[i];
            next = !settled[i] && walked[i] < walked[next] ? i : next;
        }
    }
    return walked[1];
}

} // namespace

class WaysTest : public QObject {
    Q_OBJECT

private slots:
    void theIndexEqualsBruteForce() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random = streamOf(seed);
            const World world(arena, Edges::Wall, test::randomObstacles(random, 14, false));
            for (int i = 0; i < 50; ++i) {
                const Vec2 from = test::randomOpenPoint(world, random);
                const Vec2 path = Vec2{random.uniform(0, 100), random.uniform(0, 100)} - from;
                std::vector<std::pair<double, int>> changes;
                bool endsInside = false;
                for (const Obstacle& obstacle : world.obstacles()) {
                    int change = -1;
                    for (const double share : crossingsOf(obstacle, from, path)) {
                        change = -change;
                        changes.emplace_back(share - change * 1e-10, change);
                    }
                    endsInside = endsInside || change > 0;
                }
                std::ranges::sort(changes);
                int depth = 0;
                int entered = 0;
                for (const auto& [share, change] : changes) {
                    entered += depth == 0 ? 1 : 0;
                    depth += change;
                }
                const auto contact = world.firstObstacle(from, path);
                RC_ASSERT(contact.has_value() == !changes.empty());
                RC_ASSERT((!contact || std::abs(contact->share - changes.front().first) < 1e-8));
                RC_ASSERT(world.inObstacle(from + path) == endsInside);
                RC_ASSERT(world.obstaclesEntered(from, path) == entered);
            }
        }));
    }

    void waysAreTheShortestAndExistWhereverBruteForceFindsOne() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random = streamOf(seed);
            const World world(arena, Edges::Wall, test::randomObstacles(random, 12, false));
            const Vec2 from = test::randomOpenPoint(world, random);
            const Vec2 to = test::randomOpenPoint(world, random);
            const double shortest = shortestByBruteForce(world, from, to);
            const Way way = world.way(from, to);
            RC_ASSERT(way.arrives == std::isfinite(shortest));
            RC_ASSERT(way.arrives == std::isfinite(world.wayLength(from, to)));
            if (way.arrives) {
                RC_ASSERT(std::abs(way.length - shortest) < 1e-3 && way.points.back() == to);
                RC_ASSERT(std::abs(world.wayLength(from, to, shortest + 0.01) - shortest) < 1e-3);
                RC_ASSERT(std::isinf(world.wayLength(from, to, shortest - 0.01)));
            }
            for (std::size_t i = 1; i < way.points.size(); ++i) {
                RC_ASSERT(crossesNothing(world, way.points[i - 1], way.points[i]));
            }
        }));
    }

    // Enough corners for several tiles, and so small that the ellipse stays thin.
    void amongSpecksWaysAreTheShortestToo() {
        Random random = streamOf(1);
        std::vector<Obstacle> specks;
        while (specks.size() < 120) {
            const Vec2 low{random.uniform(5, 95), random.uniform(49.5, 50.5)};
            specks.push_back(Obstacle::rect({low, low + Vec2{0.1, 0.1}}));
        }
        const World world(arena, Edges::Wall, specks);
        const Vec2 from{1, 50.2};
        const Vec2 to{99, 49.9};
        QVERIFY(world.way(from, to).points.size() > 3);
        VERIFY_NEAR(world.wayLength(from, to), shortestByBruteForce(world, from, to), 1e-5);
    }

    void aWorldThatGrowsEqualsOneThatWasMadeWhole() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random = streamOf(seed);
            const Edges edges = random.chance(0.2) ? Edges::Wrap : Edges::Wall;
            const World whole(arena, edges, test::randomObstacles(random, 20, true));
            World grown(arena, edges);
            for (const Obstacle& obstacle : whole.obstacles()) {
                grown = grown.with(obstacle);
            }
            RC_ASSERT(std::abs(grown.navigator().openArea() - whole.navigator().openArea()) < 1e-3);
            for (int i = 0; i < 10; ++i) {
                const Vec2 from = test::randomOpenPoint(whole, random);
                const Vec2 to = test::randomOpenPoint(whole, random);
                RC_ASSERT(grown.obstaclesEntered(from, to - from) == whole.obstaclesEntered(from, to - from));
                RC_ASSERT(std::abs(std::min(grown.wayLength(from, to), 1e4) -
                                   std::min(whole.wayLength(from, to), 1e4)) < 1e-4);
            }
        }));
    }

    void partsReachAcrossTiles() {
        // Four walls of touching discs, which leave five strips.
        std::vector<Obstacle> discs;
        for (const double x : {20, 40, 50, 80}) {
            for (int disc = 0; disc < 100; ++disc) {
                discs.push_back(Obstacle::circle({x, disc + 0.5}, 0.6));
            }
        }
        const World world(arena, Edges::Wall, discs);
        QCOMPARE(world.navigator().parts().size(), 5U);
        QCOMPARE(world.navigator().partAt({60, 1}), 0U);
        QCOMPARE(world.navigator().partAt({70, 99}), 0U);
        VERIFY_NEAR(world.navigator().parts()[0].area, 2895, 3);
    }

    void aPointDeepInASharpCornerKeepsToItsSide() {
        const World world(arena, Edges::Wall, {Obstacle::polygon({{{50, 0}, {60, 50}, {50, 100}}})});
        const Vec2 inTheCorner{50 + 1e-7, 100 - 1e-8};
        QVERIFY(!world.way(inTheCorner, {10, 50}).arrives);
        QVERIFY(world.way(inTheCorner, {90, 50}).arrives);
    }

    // Moves and looks aim at the lattice's nodes, which is where obstacles touch.
    void nobodySeesOrSlidesIntoAnotherPartOfTheGround() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            Random random = streamOf(seed);
            const World world(arena, Edges::Wall, test::randomObstacles(random, 25, true));
            const auto isClear = [&](Vec2 point) { return world.navigator().clearPoint(point) == point; };
            for (int i = 0; i < 300; ++i) {
                const Vec2 node{10.0 * random.below(11), 10.0 * random.below(11)};
                const Vec2 step{random.below(9) - 4.0, random.below(9) - 4.0};
                if (!arena.contains(node - step) || !isClear(node - step)) {
                    continue;
                }
                const std::uint32_t part = world.navigator().partAt(node - step);
                if (arena.contains(node + step) && isClear(node + step) &&
                    !world.firstObstacle(node - step, 2 * step)) {
                    RC_ASSERT(world.navigator().partAt(node + step) == part);
                }
                Arrival mover{node - step};
                for (int tick = 0; tick < 3; ++tick) {
                    mover = travel(world, mover.position, step, mover.detour);
                    RC_ASSERT(!world.inObstacle(mover.position));
                }
                RC_ASSERT((!isClear(mover.position) || world.navigator().partAt(mover.position) == part));
            }
        }));
    }

    void obstaclesThatTouchAtAPointLeaveNoWay_data() {
        QTest::addColumn<int>("pair");
        for (int pair = 0;
             const char* name : {"two rectangles", "two triangles", "a tip and a side", "two circles"}) {
            QTest::newRow(name) << pair++;
        }
    }

    void obstaclesThatTouchAtAPointLeaveNoWay() {
        QFETCH(int, pair);
        const Obstacle tip = Obstacle::polygon({{{50, 50}, {-10, 40}, {-10, 60}}});
        const std::vector<std::vector<Obstacle>> pairs{
            {Obstacle::rect({{0, 50}, {50, 100}}), Obstacle::rect({{50, 0}, {100, 50}})},
            {tip, Obstacle::polygon({{{50, 50}, {110, 40}, {110, 60}}})},
            {tip, Obstacle::polygon({{{50, 40}, {110, 50}, {50, 60}}})},
            {Obstacle::circle({20, 50}, 30), Obstacle::circle({80, 50}, 30)}};
        const World world(arena, Edges::Wall, pairs.at(pair));
        const Vec2 step = pair == 0 ? Vec2{20, 20} : Vec2{0, 20};
        const Vec2 from = Vec2{50, 50} - step;
        QVERIFY(world.firstObstacle(from, 2 * step));
        QCOMPARE(world.obstaclesEntered(from, 2 * step), 1);
        QVERIFY(travel(world, travel(world, from, step).position, step).position.y <= 50);
        QVERIFY(!world.way(from, from + 2 * step).arrives);
    }

    void aTipOnTheWorldsWallLeavesNoWay() {
        const World world(arena, Edges::Wall, {Obstacle::polygon({{{50, 0}, {60, 110}, {40, 110}}})});
        QVERIFY(world.firstObstacle({10, 0}, {80, 0}));
        QVERIFY(!world.way({10, 0}, {90, 0}).arrives);
    }

    void aWayMayStartEndAndRunOnAnOutline() {
        const World world(arena, Edges::Wall, {Obstacle::rect({{40, 40}, {60, 60}})});
        VERIFY_NEAR(world.wayLength({30, 40}, {70, 40}), 40, 1e-4);
        VERIFY_NEAR(world.wayLength({40, 40}, {60, 60}), 40, 1e-4);
        const Way way = world.way({40, 45}, {60, 45});
        VERIFY_NEAR(way.length, 30, 1e-4);
        QCOMPARE(way.points.size(), 4U);
        QCOMPARE(way.points.back(), (Vec2{60, 45}));
    }

    void aWayRoundACircleIsWithinHalfAPercent() {
        const World world(arena, Edges::Wall, {Obstacle::circle({50, 50}, 20)});
        VERIFY_NEAR(world.wayLength({30, 50}, {70, 50}) / (20 * std::numbers::pi), 1, 0.005);
    }

    void withNoWayItGoesAsNearAsItCan() {
        const World world(arena, Edges::Wall,
                          {Obstacle::rect({{50, 0}, {52, 100}}), Obstacle::rect({{20, 10}, {22, 90}})});
        const Way way = world.way({10, 50}, {80, 30});
        QVERIFY(!way.arrives);
        VERIFY_NEAR(length(way.points.back() - Vec2{50, 30}), 0, 1e-4);
    }

    void onATorusTheWayMayLeadTheOtherWayRound() {
        const World world(arena, Edges::Wrap, {Obstacle::rect({{48, 0}, {52, 100}})});
        VERIFY_NEAR(world.wayLength({40, 50}, {60, 50}), 80, 1e-4);
        QCOMPARE(world.way({40, 50}, {60, 50}).points.back(), (Vec2{-40, 50}));
    }

    void copiesShareTheirObstacles() {
        const World world(arena, Edges::Wall, {Obstacle::circle({50, 50}, 20)});
        QCOMPARE(&World(world).obstacles(), &world.obstacles());
        QCOMPARE(&World(world).navigator(), &world.navigator());
    }
};

ANTENNA_TEST(WaysTest)
#include "ways_test.moc"
