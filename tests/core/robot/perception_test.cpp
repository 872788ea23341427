#include "agents/catalogue.hpp"
#include "core/base/assignment.hpp"
#include "core/engine/perception_pass.hpp"
#include "core/explain/explanation.hpp"
#include "tests/support/histories.hpp"
#include "tests/support/suite.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <numeric>
#include <set>

using namespace antenna;

class PerceptionTest : public QObject {
    Q_OBJECT

    /// Stands still, and follows the first of its targets.
    struct Watcher {
        using Settings = NoSettings;
        static inline std::function<void(Situation&)> look;

        Decision decide(const Settings& /*settings*/, Situation& situation) {
            look(situation);
            const auto targets = situation.senses.targets();
            return {.follow = targets.empty() ? nobody : targets.front().id};
        }
    };

    static Json watched(const std::string& text, std::function<void(Situation&)> look) {
        Catalogue catalogue = builtInCatalogue();
        catalogue.add(followerStrategy<Watcher>("watcher", ""));
        Watcher::look = std::move(look);
        return test::resultOf(Scenario::parse(text, catalogue, {.strategy = "watcher"}));
    }

    static Scenario builtIn(const char* name, const char* strategy,
                            std::initializer_list<const char*> changes) {
        Overrides overrides{.strategy = strategy};
        std::ranges::transform(changes, std::back_inserter(overrides.assignments),
                               [](const char* each) { return Assignment::parse(each); });
        return Scenario::open(name, test::catalogue(), overrides);
    }

private slots:
    void theAssignmentIsTheCheapest() {
        Random random(1, Purpose::Model, Kind::Target, 0, 0);
        for (int round = 0; round < 300; ++round) {
            const std::size_t rows = 1 + random.below(4);
            std::vector<std::size_t> order(rows + random.below(3));
            std::vector<double> costs(rows * order.size());
            std::ranges::generate(costs, [&] { return random.below(9) - 4; });
            const auto costOf = [&](std::span<const std::size_t> columns) {
                double sum = 0;
                for (std::size_t row = 0; row < rows; ++row) {
                    sum += costs[row * order.size() + columns[row]];
                }
                return sum;
            };
            std::iota(order.begin(), order.end(), 0);
            double least = costOf(order);
            while (std::ranges::next_permutation(order).found) {
                least = std::min(least, costOf(order));
            }
            const auto columns = cheapestColumns(costs, rows);
            QCOMPARE(std::set(columns.begin(), columns.end()).size(), rows);
            QCOMPARE(costOf(columns), least);
        }
    }

    void gospaTakesTheBestMatchingAndChargesForTheRest() {
        const std::vector<Vec2> truths{{0, 0}, {10, 0}, {500, 0}};
        const std::vector<Vec2> estimates{{6, 0}, {17, 0}, {200, 0}, {300, 0}};
        VERIFY_NEAR(gospa(truths, estimates, 20, World()), std::sqrt(36 + 49 + 3 * 200), 1e-9);
    }

    void falseAlarmsArePoissonAndFillWhatItCanSee() {
        std::vector<double> counts;
        double near = 0;
        watched(
            R"({"ticks": 4000, "followers": [{"position": [0, 500], "heading": 90, "sense_angle": 90, "tracker": "none",
            "sensor": {"anonymous": true, "false_alarms": 6}}]})",
            [&](Situation& now) {
                counts.push_back(static_cast<double>(now.perception->detections().size()));
                for (const Vec2 point : now.perception->detections()) {
                    QVERIFY(point.x >= 0 && point.y - 500 >= point.x && length(now.offsetTo(point)) <= 100);
                    near += length(now.offsetTo(point)) < 50 ? 1 : 0;
                }
            });
        // The wall takes half of its view.
        VERIFY_NEAR(std::reduce(counts.begin(), counts.end()) / 4000, 3, 0.1);
        VERIFY_NEAR(std::inner_product(counts.begin(), counts.end(), counts.begin(), 0.0) / 4000, 3 + 9, 0.7);
        VERIFY_NEAR(near / 4000, 0.75, 0.05);
    }

    void theErrorInItsPlaceWandersAndShiftsAllThatItSees() {
        std::vector<double> errors;
        const Json result = watched(
            R"({"ticks": 20000, "k": 1, "targets": [{"position": [530, 500], "motion": "still"}],
            "followers": [{"position": [500, 500], "localisation": {"error": 40, "time": 10}}]})",
            [&](Situation& now) {
                errors.push_back(now.self.position.x - 500);
                VERIFY_NEAR(length(now.offsetTo(now.senses.targets()[0].position) - Vec2{30, 0}), 0, 1e-9);
            });
        const auto covariance = [&](int lag) {
            return std::inner_product(errors.begin() + lag, errors.end(), errors.begin(), 0.0) / 20000;
        };
        VERIFY_NEAR(std::sqrt(covariance(0)), 40, 3);
        VERIFY_NEAR(covariance(10) / covariance(0), std::exp(-1), 0.06);
        QVERIFY(result["metrics"]["k_coverage"] == 1);
    }

    void aNamingIsScoredAsSeenFromTheFollower() {
        const auto resultAt = [](double off) {
            return watched(R"({"ticks": 50, "k": 1, "targets": [{"position": [530, 500], "motion": "still"}],
                "followers": [{"position": [500, 500], "localisation": {"error": 60}, "tracker": "none", "sensor": {"anonymous": true}}]})",
                           [&](Situation& now) {
                               now.perception->follow(now.perception->detections()[0] + Vec2{0, off});
                           })["metrics"];
        };
        QVERIFY(resultAt(24)["k_coverage"] == 1 && resultAt(24)["false_naming"] == 0);
        QVERIFY(resultAt(26)["k_coverage"] == 0 && resultAt(26)["false_naming"] == 1);
        VERIFY_NEAR(resultAt(0)["gospa"].get<double>(), 25 / std::sqrt(2), 1e-9);
    }

    void sharedTrackersAgreeOnIdsAndLocalOnesNever() {
        for (const auto& [tracker, expected] : {std::pair{"shared", 2U}, {"local", 6U}}) {
            std::set<AgentId> ids;
            const Json result =
                watched(fmt::format(R"({{"ticks": 60,
                "targets": [{{"speed": 1, "motion": {{"type": "waypoints", "points": [[470, 520], [900, 520]]}}}}, {{"position": [500, 450], "motion": "still"}}],
                "followers": [{{"count": 3, "position": [500, 500], "tracker": "{}", "sensor": {{"anonymous": true, "noise": 2, "false_alarms": 1}}}}]}})",
                                    tracker),
                        [&](Situation& now) {
                            QVERIFY(now.inbox.empty() &&
                                    (now.self.following == nobody || isTrack(now.self.following)));
                            for (const Observation& target :
                                 now.tick == 59 ? now.senses.everyone() : std::span<const Observation>()) {
                                ids.insert(target.kind == Kind::Target ? target.id : nobody);
                            }
                        });
            ids.erase(nobody);
            QVERIFY(ids.size() == expected && std::ranges::all_of(ids, isTrack));
            QCOMPARE(result["messages"].contains("tracks"), expected == 2);
        }
    }

    void theOrderOfTargetsChangesNoPath() {
        Json scenario = Json::parse(R"({"ticks": 300, "world": {"width": 400, "height": 400}, "targets": [],
            "followers": [{"count": 9, "sensor": {"anonymous": true}}]})");
        for (int i = 0; i < 4; ++i) {
            scenario["targets"].push_back(
                {{"motion",
                  {{"type", "waypoints"},
                   {"loop", true},
                   {"points", {{30 + 90 * i, 40}, {370 - 70 * i, 350}, {200, 30 + 80 * i}}}}}});
        }
        Json reversed = scenario;
        std::reverse(reversed["targets"].begin(), reversed["targets"].end());
        for (const char* strategy : {"greedy", "a_cmommt", "auction", "linpro", "relay"}) {
            Run one(test::scenarioOf(scenario.dump(), {.strategy = strategy}));
            Run other(test::scenarioOf(reversed.dump(), {.strategy = strategy}));
            while (!one.done()) {
                const auto placeOf = [](const Body& body) {
                    return body.kind == Kind::Follower ? body.position : Vec2{};
                };
                QVERIFY2(std::ranges::equal(one.step().bodies, other.step().bodies, {}, placeOf, placeOf),
                         strategy);
            }
            QVERIFY2(one.result()["metrics"]["any_coverage"] > 0.5, strategy);
        }
    }

    void strategiesHoldUpWithNoNames() {
        const auto coverageOf = [](const Scenario& scenario) {
            return test::resultOf(scenario)["metrics"]["k_coverage"].get<double>();
        };
        QVERIFY(coverageOf(builtIn("phantoms", "relay", {"ticks=1200"})) > 0.7);
        QVERIFY(coverageOf(builtIn("nameless", "linpro", {"ticks=1200"})) > 0.35);
        QCOMPARE(
            coverageOf(builtIn("nameless", "central", {"ticks=300"})),
            coverageOf(builtIn("nameless", "central",
                               {"ticks=300", "followers.0.localisation.error=0",
                                "followers.0.sensor.false_alarms=0", "followers.0.sensor.anonymous=false"})));
    }

    void threadsAndWatchingChangeNothing() {
        const Scenario crowd = builtIn("nameless", "auction",
                                       {"ticks=8", "warmup=0", "world.width=20000", "world.height=20000",
                                        "targets.0.count=2000", "followers.0.count=4200"});
        Run looked(crowd, {.threads = 3});
        while (!looked.done()) {
            looked.step(Detail::everything() | Detail{.points = true});
        }
        QVERIFY(test::resultOf(crowd)["metrics"] == looked.result()["metrics"]);
    }

    void explainKnowsWhatATrackerCanGetWrong() {
        const std::set<std::string> wanted{"other_id", "phantom", "unconfirmed"};
        std::set<std::string> causes;
        LiveHistory history(builtIn("phantoms", "auction", {"ticks=500", "warmup=0", "network.loss=0.7"}));
        Run run(builtIn("phantoms", "auction", {"ticks=500", "warmup=0", "network.loss=0.7"}));
        test::runInto(history, run, 500);
        for (Tick tick = 0; tick < 500; ++tick) {
            const auto frame = history.frame(tick);
            for (const Account& account : frame->accounts) {
                for (const Reason& reason : account.reasons) {
                    if (reason.target != nobody && wanted.contains(reason.cause) &&
                        !causes.contains(reason.cause)) {
                        for (const Finding& finding : explain(history, reason.target, tick).findings) {
                            causes.insert(finding.cause);
                        }
                    }
                }
            }
            if (std::ranges::includes(causes, wanted)) {
                return;
            }
        }
        QFAIL(fmt::format("{}", fmt::join(causes, " ")).c_str());
    }

    void whatCannotWorkIsRefused() {
        VERIFY_CONTAINS(test::refusalOf(R"({"followers": [{"sensor": {"anonymous": true}}]})"),
                        "blacklist addresses targets by id");
        VERIFY_CONTAINS(test::refusalOf(R"({"followers": [{"sensor": {"false_alarms": 1}}]})"),
                        R"(needs "anonymous": true)");
        VERIFY_CONTAINS(
            test::refusalOf(R"({"followers": [{"sensor": {"anonymous": true, "false_alarms": 1e6}}]})"),
            "must be at most 100");
        VERIFY_CONTAINS(
            test::refusalOf(
                R"({"targets": [{"k": 3}], "followers": [{"strategy": "relay", "sensor": {"anonymous": true}}]})"),
            "targets.0.k: must be the top-level k");
    }
};

ANTENNA_TEST(PerceptionTest)
#include "perception_test.moc"
