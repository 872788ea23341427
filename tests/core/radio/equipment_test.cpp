#include "tests/core/radio/talkers.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;

namespace {

/// Names the first agent whatever it is told, and keeps what its sensor reports.
struct Watcher {
    using Settings = NoSettings;
    static inline std::vector<Observation> reports;

    Decision decide(const Settings& /*settings*/, Situation& me) {
        const std::vector<Observation> first(me.senses.targets().begin(), me.senses.targets().end());
        const auto second = me.senses.everyone();
        if (!std::ranges::equal(first, second, {}, &Observation::position, &Observation::position)) {
            throw std::logic_error("two looks differ");
        }
        reports.insert(reports.end(), first.begin(), first.end());
        return {.follow = 0};
    }
};

Json watch(const char* text) {
    Catalogue watching = catalogue();
    watching.add(followerStrategy<Watcher>("watcher", ""));
    Watcher::reports.clear();
    return resultOf(Scenario::parse(text, watching, {"watcher"}));
}

} // namespace

class EquipmentTest : public QObject {
    Q_OBJECT

private slots:
    void errorsHaveTheStatedSpreadAndMetricsStayTrue() {
        const Json result =
            watch(R"({"ticks": 10000, "k": 1, "targets": [{"position": [500, 500], "motion": "still"}],
            "followers": [{"position": [401, 500], "sensor": {"noise": 5, "velocity_noise": 0.5, "miss": 0.2}}]})");
        const auto count = static_cast<double>(Watcher::reports.size());
        const auto mean = [&](const auto& figure) {
            double sum = 0;
            for (const Observation& seen : Watcher::reports) {
                sum += figure(seen.position - Vec2{500, 500}, seen.velocity);
            }
            return sum / count;
        };
        VERIFY_NEAR(count, 8000, 150);
        VERIFY_NEAR(mean([](Vec2 off, Vec2) { return off.x + off.y; }), 0, 0.3);
        VERIFY_NEAR(std::sqrt(mean([](Vec2 off, Vec2) { return off.x * off.x; })), 5, 0.15);
        VERIFY_NEAR(std::sqrt(mean([](Vec2 off, Vec2) { return off.y * off.y; })), 5, 0.15);
        VERIFY_NEAR(std::sqrt(mean([](Vec2, Vec2 velocity) { return velocity.y * velocity.y; })), 0.5, 0.015);
        VERIFY_NEAR(mean([](Vec2 off, Vec2 velocity) { return off.x * (off.y + 10 * velocity.x); }), 0, 1.5);
        QVERIFY(result["metrics"]["k_coverage"] == 1);
    }

    void aReportedPositionStaysInTheWorld() {
        watch(R"({"ticks": 200, "targets": [{"position": [0, 0], "motion": "still"}],
            "followers": [{"position": [9, 9], "sensor": {"noise": 5000}}]})");
        QCOMPARE(Watcher::reports.size(), 200U);
        QVERIFY(std::ranges::all_of(Watcher::reports, [](const Observation& seen) {
            return World().bounds().contains(seen.position);
        }));
    }

    void aMoveChangesNoFasterThanAllowed() {
        const auto frames =
            framesOf(scenarioOf(R"({"ticks": 300, "world": {"width": 300, "height": 300, "edges": "wrap"},
            "targets": [{"max_acceleration": 0.25}], "followers": [{"count": 3, "max_acceleration": 0.25}]})"));
        double greatest = 0;
        double travelled = 0;
        double measured = 0;
        for (std::size_t tick = 1; tick < frames.size(); ++tick) {
            for (const Body& body : frames[tick].bodies) {
                greatest = std::max(greatest,
                                    length(body.velocity - frames[tick - 1].bodies.find(body.id)->velocity));
                travelled += body.kind == Kind::Follower ? length(body.velocity) : 0;
            }
            measured += frames[tick - 1].followerDistance;
        }
        VERIFY_NEAR(greatest, 0.25, 1e-9);
        VERIFY_NEAR(measured, travelled, 1e-6);
    }

    void agentsFailAtTheStatedRate() {
        Run run(scenarioOf(
            R"({"ticks": 100, "followers": [{"count": 3000, "failure_rate": 0.01, "strategy": "greedy"}, {"count": 5, "strategy": "greedy"}]})"));
        std::size_t left = 0;
        while (!run.done()) {
            left = run.step().bodies.size();
        }
        VERIFY_NEAR(static_cast<double>(left), 5 + 3000 * std::pow(0.99, 100), 80);
    }

    void noEffectShiftsTheTargetsPaths() {
        const auto lastPlace = [](const std::string& name) {
            return bodyOf(framesOf(Scenario::open(name, catalogue(), {{}, {{"ticks", "60"}}})).back(), "T3")
                .position;
        };
        QCOMPARE(lastPlace("rough"), lastPlace("sprint"));
        QCOMPARE(lastPlace("patchy"), lastPlace("sprint"));
    }
};

ANTENNA_TEST(EquipmentTest)
#include "equipment_test.moc"
