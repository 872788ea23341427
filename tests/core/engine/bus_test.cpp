#include "tests/support/runs.hpp"
#include "tests/support/suite.hpp"

#include <fmt/core.h>
#include <rapidcheck.h>

#include <set>

using namespace antenna;

namespace {

/// Checks each inbox's order, and sends two broadcasts a tick.
struct Chatter {
    using Settings = NoSettings;
    static inline const MessageType chat{"chat"};

    Decision decide(const Settings& /*settings*/, Situation& situation) {
        const auto order = [](const Message* message) {
            return std::tuple(message->sent, message->from, itemsOf<int>(message->payload)[0]);
        };
        if (!std::ranges::is_sorted(situation.inbox, {}, order)) {
            throw std::logic_error("an inbox is out of order");
        }
        for (const int number : {0, 1}) {
            situation.radio.broadcast(chat, Kind::Follower, std::as_bytes(std::span(&number, 1)));
        }
        return {};
    }
};

/// Who should have a row for a message, by brute force.
std::set<AgentId> recipientsOf(const SentMessage& message, const Frame& frame) {
    if (message.to != nobody) {
        return {message.to};
    }
    const Body& sender = *frame.bodies.find(message.from);
    std::set<AgentId> audience;
    for (const Body& body : frame.bodies) {
        if (body.kind == Kind::Follower && body.id != sender.id &&
            frame.info->world.distance(sender.position, body.position) <=
                frame.groupOf(sender).abilities.commRadius) {
            audience.insert(body.id);
        }
    }
    return audience.empty() ? std::set{nobody} : audience;
}

} // namespace

class BusTest : public QObject {
    Q_OBJECT

private slots:
    void aBroadcastOnATinyTorusReachesEachOtherFollowerOnce() {
        for (const int radius : {4, 1000}) {
            const auto frames = test::framesOf(test::scenarioOf(fmt::format(
                R"({{"ticks": 2, "world": {{"width": 4, "height": 4, "edges": "wrap"}}, "followers": [{{"count": 16, "comm_radius": {}}}]}})",
                radius)));
            std::multiset<AgentId> reached;
            for (const Settlement& row : frames[1].traffic.settled) {
                if (row.message == 0 && row.outcome == Outcome::Delivered) {
                    reached.insert(row.to);
                }
            }
            QCOMPARE(reached, (std::multiset<AgentId>{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}));
        }
    }

    void everyMessageIsAccountedFor() {
        QVERIFY(rc::check([](std::uint64_t seed, bool wraps) {
            const int latency = *rc::gen::inRange(1, 4);
            const int jitter = *rc::gen::inRange(0, 4);
            Run run(test::scenarioOf(fmt::format(R"({{
                "seed": {}, "ticks": 12, "k": 1, "world": {{"width": 500, "height": 400, "edges": "{}"}},
                "network": {{"latency": {}, "jitter": {}, "loss": {}}},
                "targets": [{{"count": 3, "comm_radius": 60}}], "followers": [{{"count": {}, "comm_radius": 70}}],
                "events": [{{"tick": 5, "remove": "F0"}}, {{"tick": 10, "remove": "T0"}}]}})",
                                                 seed, wraps ? "wrap" : "wall", latency, jitter,
                                                 *rc::gen::element(0.0, 0.3), *rc::gen::inRange(1, 45))));

            std::map<MessageId, std::set<AgentId>> owed;
            std::map<std::pair<std::string, std::string_view>, int> counted;
            const auto settle = [&](const Settlement& row, const Frame& frame) {
                RC_ASSERT(owed[row.message].erase(row.to) == 1U);
                ++counted[{frame.info->messageTypes[row.type], nameOf(row.outcome)}];
                const int delay = frame.tick - row.sent;
                RC_ASSERT(row.outcome != Outcome::Delivered ||
                          (delay >= latency && delay <= latency + jitter));
                RC_ASSERT(row.to == nobody ||
                          (row.outcome == Outcome::Gone) == (frame.bodies.find(row.to) == nullptr));
            };
            Frame frame;
            while (!run.done()) {
                frame = run.step({.traffic = true});
                for (const SentMessage& message : frame.traffic.sent) {
                    RC_ASSERT(owed.emplace(message.id, recipientsOf(message, frame)).second);
                }
                std::ranges::for_each(frame.traffic.settled,
                                      [&](const Settlement& row) { settle(row, frame); });
            }
            std::ranges::for_each(run.unsettled(), [&](const Settlement& row) { settle(row, frame); });

            RC_ASSERT(std::ranges::all_of(owed, [](const auto& entry) { return entry.second.empty(); }));
            const Json totals = run.result()["messages"];
            for (const auto& type : totals.items()) {
                for (const std::string_view outcome : outcomeNames) {
                    RC_ASSERT(type.value()[std::string(outcome)].get<int>() ==
                              (counted[{type.key(), outcome}]));
                }
            }
        }));
    }

    void lossAndJitterAreDrawnForEachRecipient() {
        const auto frames =
            test::framesOf(test::scenarioOf(R"({"ticks": 5, "network": {"loss": 0.25, "jitter": 2},
            "followers": [{"count": 60, "comm_radius": 2000, "strategy": {"tell_interval": 100}}]})"));
        for (std::size_t tick = 0; tick < 4; ++tick) {
            // A quarter are lost on tick 0, and the rest are spread evenly over the next three.
            VERIFY_NEAR(static_cast<double>(frames[tick].traffic.settled.size()) / (60 * 59), 0.25, 0.025);
        }
        const auto lostOfFirst = std::ranges::count(frames[0].traffic.settled, 0, &Settlement::message);
        QVERIFY(lostOfFirst > 3 && lostOfFirst < 30);
    }

    void inboxesAreInOrderInALargeWorldOnManyThreads() {
        Catalogue catalogue;
        catalogue.add(followerStrategy<Chatter>("chatter", ""));
        test::resultOf(
            Scenario::parse(R"({"ticks": 3, "followers": [{"count": 5000, "comm_radius": 25}]})", catalogue),
            2);
        const Json result = test::resultOf(Scenario::parse(R"({"ticks": 5, "network": {"jitter": 2},
            "followers": [{"count": 5000, "comm_radius": 20}, {"count": 3, "comm_radius": 2000}]})",
                                                           catalogue),
                                           3);
        QVERIFY(result["messages"]["chat"]["delivered"] > 100'000);
        QCOMPARE(result["messages"]["chat"]["bytes"].get<int>(), 5003 * 5 * 2 * (16 + 4));
    }

    void aCrowdThatWouldOutgrowMemoryStopsTheRun() {
        Run run(test::scenarioOf(R"({"followers": [{"count": 300, "position": [5, 5]}]})"), {1, 1});
        const std::string error = test::errorOf([&] { play(run); });
        VERIFY_CONTAINS(error, "tick 0: ");
        VERIFY_CONTAINS(error, "--max-memory");
    }
};

ANTENNA_TEST(BusTest)
#include "bus_test.moc"
