#include "tests/core/radio/talkers.hpp"
#include "tests/support/suite.hpp"

using namespace antenna;
using namespace antenna::test;

class ChannelTest : public QObject {
    Q_OBJECT

private slots:
    // The figures were measured with ns-3 3.37, for nodes that all hear each other.
    void aCliqueAgreesWithNs3() {
        for (const auto& [count, payload, delivery] :
             {std::tuple(24, 1400, 0.9771), {100, 400, 0.9350}, {100, 1400, 0.2233}, {200, 400, 0.5587}}) {
            Json crowd = talkerAt(0, {{"bytes", 16 + payload}});
            crowd["count"] = count;
            const Json talk = talkIn(radioScene(R"({"channel": {}})", 100, {crowd}));
            VERIFY_NEAR(talk["delivered"].get<double>() / (99 * count * (count - 1)), delivery, 0.03);
        }
    }

    void sendersThatCannotHearEachOtherCollideBetweenThem() {
        // Each frame fills six tenths of a tick.
        const char* slow = R"({"channel": {"bitrate": 4800, "preamble": 0}})";
        const auto frames =
            framesOf(withTalkers(radioScene(slow, 50, {talkerAt(0), listenerAt(90), talkerAt(180)})));
        std::map<MessageId, AgentId> senders;
        int collisions = 0;
        for (const Frame& frame : frames) {
            for (const SentMessage& message : frame.traffic.sent) {
                senders[message.id] = message.from;
            }
            for (const Settlement& row : frame.traffic.settled) {
                if (row.outcome == Outcome::Collided) {
                    ++collisions;
                    QCOMPARE(senders.at(row.collidedWith), 2 - row.from);
                }
            }
        }
        QVERIFY(collisions > 60);
        QVERIFY(talkIn(radioScene(slow, 50, {talkerAt(0), listenerAt(45), talkerAt(90)}))["collided"] < 30);
    }

    void aLongFrameArrivesAfterTheTickInWhichItEnds() {
        // 1,000 bytes take 0.8 s, from some moment of tick 0.
        Json scene = radioScene(R"({"latency": 2, "channel": {"bitrate": 1e4, "preamble": 0, "slot": 1e-4}})",
                                20, {talkerAt(0, {{"bytes", 980}}), listenerAt(1)});
        scene["events"] = Json::parse(R"([{"tick": 1, "set": {"followers.0.strategy.messages": 0}}])");
        const auto frames = framesOf(withTalkers(scene));
        QCOMPARE(frames[10].traffic.settled.size(), 1U);
        QCOMPARE(frames[10].traffic.settled[0].outcome, Outcome::Delivered);
    }

    void whatWaitsTooLongExpiresSoAQueueIsBounded() {
        // Ten messages a tick, of which the air has room for one.
        Run run(
            withTalkers(radioScene(R"({"channel": {"bitrate": 1e4, "preamble": 0, "lifetime": 0.3}})", 200,
                                   {talkerAt(0, {{"bytes", 105}, {"messages", 10}}), listenerAt(1)})));
        while (!run.done()) {
            const Frame& frame = run.step({.traffic = true});
            for (const Settlement& row : frame.traffic.settled) {
                const int waited = frame.tick - row.sent;
                QVERIFY(row.outcome == Outcome::Expired ? waited == 3 && row.to == nobody : waited <= 6);
            }
            QVERIFY(run.unsettled().size() <= 32);
        }
        const Json result = run.result();
        VERIFY_NEAR(result["messages"]["talk"]["delivered"].get<double>(), 198, 2);
        QVERIFY(result["messages"]["talk"]["expired"] > 1750 && result["metrics"]["bytes_per_tick"] == 525);
        const std::vector<Entry> radio = run.account(0).entries.back().children;
        QVERIFY(radio[0].label == "Queue" && std::stoi(radio[0].value) > 20 && radio[1].value == "100%");
    }

    void aFrameThatOutlastsTheRunJamsNothingButTheAir() {
        const Json talk = talkIn(radioScene(R"({"mtu": 1e7, "channel": {"bitrate": 1000, "slot": 1e-9}})",
                                            100, {talkerAt(0, {{"bytes", 1'000'000}}), talkerAt(1)}));
        QVERIFY(talk["delivered"] <= 1 && talk["expired"] > 180);
    }
};

ANTENNA_TEST(ChannelTest)
#include "channel_test.moc"
