#include "tests/agents/external/controlled.hpp"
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

} // namespace

/// All that a strategy does either shows in the fingerprint or is refused.
class FingerprintTest : public QObject {
    Q_OBJECT

private slots:
    void theFingerprintCoversCoverageFacingsAndMessages() {
        const auto withK = [](const char* k) {
            return test::resultOf(Scenario::open("handoff", test::catalogue(),
                                                 {"greedy", {{"k", k}, {"ticks", "300"}}}))["fingerprint"];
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
};

ANTENNA_TEST(FingerprintTest)
#include "fingerprint_test.moc"
