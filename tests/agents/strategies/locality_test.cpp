#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <set>

using namespace antenna;

namespace {

constexpr double localSight = 60;
constexpr double localRadio = 130;

/// Only the first target's speed differs from one run to the other.
std::vector<Frame> localityRun(const std::string& strategy, double speed, bool anonymous) {
    const Json scenario{{"ticks", 50},
                        {"world", {{"width", 1600}, {"height", 120}}},
                        {"targets",
                         {{{"position", {20, 60}},
                           {"heading", 0},
                           {"motion", {{"type", "random_walk"}, {"turn", 0}}},
                           {"speed", speed},
                           {"strategy", "silent"}},
                          {{"count", 6}, {"region", {400, 0, 1600, 120}}, {"strategy", "silent"}}}},
                        {"followers",
                         {{{"count", 36},
                           {"region", {110, 0, 1600, 120}},
                           {"sense_radius", localSight},
                           {"comm_radius", localRadio},
                           {"sensor", {{"anonymous", anonymous}, {"false_alarms", anonymous ? 1 : 0}}},
                           {"strategy", strategy}}}}};
    return test::framesOf(test::scenarioOf(scenario.dump()));
}

struct Spread {
    /// Follower-ticks on which no word of the change could have arrived, and how many of those differed.
    int unreached = 0;
    int leaks = 0;
    /// Follower-ticks that differed after word could have arrived.
    int reactions = 0;
};

/// Follows the change outward, by sight and by one radio hop a tick, through two runs.
Spread spreadOfChange(const std::string& strategy, bool anonymous = false) {
    const auto slow = localityRun(strategy, 1, anonymous);
    const auto fast = localityRun(strategy, 4, anonymous);
    Spread spread;
    std::set<AgentId> reached;
    std::set<AgentId> told;
    for (std::size_t tick = 0; tick + 1 < slow.size(); ++tick) {
        const auto within = [&](AgentId a, AgentId b, double radius) {
            return std::ranges::any_of(std::array{&slow[tick], &fast[tick]}, [&](const Frame* frame) {
                return length(frame->bodies.find(a)->position - frame->bodies.find(b)->position) <= radius;
            });
        };
        for (const Body& body : slow[tick].bodies) {
            if (body.kind != Kind::Follower) {
                continue;
            }
            if (told.contains(body.id) || within(body.id, 0, localSight)) {
                reached.insert(body.id);
            }
            const bool differs = body.following != fast[tick].bodies.find(body.id)->following ||
                                 slow[tick + 1].bodies.find(body.id)->position !=
                                     fast[tick + 1].bodies.find(body.id)->position;
            spread.unreached += reached.contains(body.id) ? 0 : 1;
            (reached.contains(body.id) ? spread.reactions : spread.leaks) += differs ? 1 : 0;
        }
        for (const Body& body : slow[tick].bodies) {
            if (std::ranges::any_of(reached,
                                    [&](AgentId sender) { return within(sender, body.id, localRadio); })) {
                told.insert(body.id);
            }
        }
    }
    return spread;
}

} // namespace

class LocalityTest : public QObject {
    Q_OBJECT

private slots:
    void noFollowerReactsBeforeWordCouldReachIt() {
        for (const char* strategy : {"blacklist", "greedy", "a_cmommt", "auction", "linpro", "relay"}) {
            const Spread spread = spreadOfChange(strategy);
            QVERIFY2(spread.leaks == 0, strategy);
            QVERIFY2(spread.unreached > 300, strategy);
            QVERIFY2(spread.reactions > 0, strategy);
        }
    }

    void norDoesATracker() {
        for (const char* strategy : {"auction", "relay"}) {
            const Spread spread = spreadOfChange(strategy, true);
            QVERIFY2(spread.leaks == 0 && spread.unreached > 300 && spread.reactions > 0, strategy);
        }
    }

    void theAllSeeingYardstickFailsTheSameTest() { QVERIFY(spreadOfChange("central").leaks > 0); }
};

ANTENNA_TEST(LocalityTest)
#include "locality_test.moc"
