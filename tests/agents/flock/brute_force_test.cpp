#include "tests/agents/swarm/figures.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;

/// The grid's answers against a look at every pair.
class BruteForceTest : public QObject {
    Q_OBJECT

    static void addScenes() {
        QTest::addColumn<QString>("scene");
        QTest::newRow("torus") << R"("world": {"width": 105, "height": 70, "edges": "wrap"},
            "flocks": [{"count": 150, "motion": RULE}])";
        QTest::newRow("torus smaller than sight") << R"("world": {"width": 9, "height": 9, "edges": "wrap"},
            "flocks": [{"count": 40, "motion": RULE}])";
        QTest::newRow("sparse")
            << R"("world": {"width": 1e6, "height": 1e6}, "flocks": [{"count": 150, "motion": RULE}])";
        QTest::newRow("a lone bird far from a crowd")
            << R"("world": {"width": 1e8, "height": 1e8}, "flocks": [
            {"count": 150, "region": [50, 50, 150, 150], "motion": RULE}, {"position": [9e7, 8e7], "motion": RULE}])";
    }

    static std::vector<Frame> framesWith(const QString& rule) {
        QFETCH(QString, scene);
        return framesOf(scenarioOf("{\"ticks\": 4, " + scene.replace("RULE", rule).toStdString() + "}"));
    }

    /// The offset and heading of every other bird, nearest first.
    static std::vector<std::pair<Vec2, Vec2>> matesOf(const Body& bird, const Frame& frame) {
        std::vector<std::pair<Vec2, Vec2>> mates;
        for (const Body& mate : frame.bodies) {
            if (mate.id != bird.id) {
                mates.emplace_back(frame.info->world.offset(bird.position, mate.position), mate.heading);
            }
        }
        std::ranges::sort(mates, {}, [](const auto& mate) { return squaredLength(mate.first); });
        return mates;
    }

    using Rule = std::function<Vec2(Vec2 heading, const std::vector<std::pair<Vec2, Vec2>>& mates)>;

    static void compare(const std::vector<Frame>& frames, const Rule& rule) {
        for (const std::size_t tick : {0U, 2U}) {
            double distances = 0;
            for (const Body& bird : frames[tick].bodies) {
                const auto mates = matesOf(bird, frames[tick]);
                distances += length(mates.front().first);
                VERIFY_NEAR(
                    length(frames[tick + 1].bodies.find(bird.id)->heading - rule(bird.heading, mates)), 0,
                    1e-9);
            }
            const double mean = distances / static_cast<double>(frames[tick].bodies.size());
            VERIFY_NEAR(readingOf(frames[tick], "neighbour_distance"), mean, mean * 1e-12);
        }
    }

private slots:
    void nearest_data() { addScenes(); }
    void nearest() {
        for (const int neighbours : {1, 5}) {
            compare(framesWith(QString(R"({"type": "nearest", "neighbours": %1})").arg(neighbours)),
                    [&](Vec2 heading, const auto& mates) {
                        Vec2 centre;
                        for (const auto& mate :
                             std::span(mates).first(static_cast<std::size_t>(neighbours))) {
                            centre += mate.first;
                        }
                        return rotated(heading, std::copysign(4.5, angleBetween(heading, centre)));
                    });
        }
    }

    void boids_data() { addScenes(); }
    void boids() {
        compare(framesWith(R"("boids")"), [](Vec2 heading, const auto& mates) {
            Vec2 sum;
            int seen = 0;
            for (const auto& [offset, velocity] : mates) {
                if (length(offset) <= 15) {
                    sum += 0.03 * offset - (length(offset) < 1 ? 0.015 : 0) * offset + 0.05 * velocity;
                    ++seen;
                }
            }
            return unit(heading + sum / std::max(seen, 1));
        });
    }
};

ANTENNA_TEST(BruteForceTest)
#include "brute_force_test.moc"
