#include "core/record/explain/explanation.hpp"
#include "tests/agents/external/controlled.hpp"
#include "tests/core/record/histories.hpp"
#include "tests/support/suite.hpp"

#include <array>
#include <set>

using namespace antenna;

namespace {

/// Stands still, and differs from run to run in the one thing that `deed` names.
struct Varied {
    struct Settings {
        std::string deed;
        void declare(Declaration& keys) { keys.add("deed", deed, ""); }
    };
    static inline const MessageType ping{.name = "ping", .fingerprinted = true};
    static inline const MessageType pong{.name = "pong", .fingerprinted = true};

    Decision decide(const Settings& settings, Situation& me) {
        const std::string& deed = settings.deed;
        const std::array payload{std::byte{deed == "content"}};
        me.radio.broadcast(deed == "type" ? pong : ping, deed == "kind" ? Kind{9} : Kind::Follower, payload);
        if (deed == "send") {
            me.radio.send(ping, 99);
        }
        return {.face = {0, deed == "facing" ? 1.0 : -1.0}, .follow = deed == "follow" ? 99 : nobody};
    }
};

Json resultOfDeed(const std::string& deed) {
    Catalogue catalogue = test::catalogue();
    catalogue.add(followerStrategy<Varied>("varied", ""));
    const Json group{{"count", 2}, {"strategy", {{"type", "varied"}, {"deed", deed}}}};
    return test::resultOf(Scenario::parse(Json{{"ticks", 3}, {"followers", {group}}}.dump(), catalogue));
}

Scenario builtIn(const char* name, const char* strategy, std::vector<Assignment> assignments) {
    return Scenario::open(name, test::catalogue(), {strategy, std::move(assignments)});
}

} // namespace

/// Figures and findings that could be wrong with nothing to show it.
class FiguresTest : public QObject {
    Q_OBJECT

private slots:
    void theFingerprintCoversCoverageFacingsAndMessages() {
        const auto withK = [](const char* k) {
            return test::resultOf(builtIn("handoff", "greedy", {{"k", k}, {"ticks", "300"}}))["fingerprint"];
        };
        QVERIFY(withK("1") != withK("3"));
        std::set<Json> fingerprints;
        for (const char* deed : {"plain", "facing", "type", "content", "plain again"}) {
            fingerprints.insert(resultOfDeed(deed)["fingerprint"]);
        }
        QCOMPARE(fingerprints.size(), 4U);
    }

    void theFingerprintCoversWhatAControllerSays() {
        const auto digestOf = [](const std::string& word) {
            return test::controlledFrames(
                       R"({"ticks": 1, "followers": [{"count": 2, "strategy": "external"}]})",
                       {test::deciding("  me.broadcast('word', '" + word + "')")})[0]
                .digest;
        };
        QVERIFY(digestOf("yes") != digestOf("nay"));
    }

    void aStrategyThatNamesWhatDoesNotExistIsStopped() {
        VERIFY_CONTAINS(test::errorOf([] { resultOfDeed("follow"); }),
                        "tick 0: F0: the strategy asked to follow agent 99, but there is no such agent");
        VERIFY_CONTAINS(test::errorOf([] { resultOfDeed("send"); }),
                        "send to agent 99, but there is no such agent");
        VERIFY_CONTAINS(test::errorOf([] { resultOfDeed("kind"); }),
                        "broadcast to kind 9, but there is no such kind");
    }

    void twoTypesOfOneNameKeepTheirOwnDecoders() {
        const Catalogue bound =
            withController(test::catalogue(), {test::deciding("  me.broadcast('news', [7])")});
        Run run(Scenario::parse(R"({"ticks": 70, "world": {"width": 90, "height": 90}, "targets": [{}],
            "followers": [{"count": 2, "strategy": "relay"}, {"strategy": "external"}]})",
                                bound));
        LiveHistory history(run.scenario());
        test::runInto(history, run, 70);
        QCOMPARE(history.info()->messageTypes, (std::vector<std::string>{"news", "news (2)"}));
        const auto frame = history.frame(0);
        QCOMPARE(frame->traffic.sent.size(), 3U);
        for (const SentMessage& message : frame->traffic.sent) {
            const std::string payload = message.payloadJson(frame->info->names);
            QVERIFY(Json::accept(payload) && (payload == "[7]") == (message.from == 3));
        }
    }

    void ticksWithoutPayloadsCostTheirBlockNoDecoder() {
        Run run(test::scenarioOf(test::roughRun));
        LiveHistory history(run.scenario());
        std::vector<std::string> shown;
        while (run.ticks() < 70) {
            const Frame& frame = run.step(run.ticks() < 30 ? Detail::everything() : Detail{.traffic = true});
            shown.push_back(test::contentOf(frame));
            history.append(frame);
        }
        for (Tick tick = 0; tick < 70; ++tick) {
            QVERIFY(test::contentOf(*history.frame(tick)) == shown[static_cast<std::size_t>(tick)]);
        }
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
            return test::resultOf(builtIn("sprint", "linpro", lengths))["metrics"]["k_coverage"]
                .get<double>();
        };
        QCOMPARE(coverageAt(1.0 / 1024), coverageAt(1));
    }

    void aPlaceIsDatedByTheSendingOfItsRequest() {
        const auto history = test::historyOf(test::catalogue().scenario("lesson")->text);
        std::size_t places = 0;
        for (const Reason& reason : history->frame(35)->accountOf(0)->reasons) {
            const auto asking =
                logRows(*history, {.ticks = {reason.tick, reason.tick}, .senders = {reason.target}});
            QVERIFY(std::ranges::count(asking, AgentId{0}, &LogRow::to) > 0);
            places += reason.text.ends_with("last asked at 30") ? 1 : 0;
        }
        QVERIFY(places > 0);
    }

    void aGapThatTheWarmUpHidesTheStartOfIsSaidToBeOlder() {
        const auto gapAfterFailureAt = [](int tick) {
            const auto history = test::historyOf(fmt::format(
                R"({{"ticks": 40, "warmup": 20, "k": 1, "targets": [{{"position": [5, 5], "motion": "still"}}],
                "followers": [{{"position": [6, 6]}}], "events": [{{"tick": {}, "remove": "F0"}}]}})",
                tick));
            return describeGap(explain(*history, 0, 30));
        };
        VERIFY_CONTAINS(gapAfterFailureAt(10), "The gap was open already at 20, the first tick counted");
        VERIFY_CONTAINS(gapAfterFailureAt(20), "The gap began at 20");
    }
};

ANTENNA_TEST(FiguresTest)
#include "figures_test.moc"
