#include "agents/allocation/blacklist/messages.hpp"
#include "node/robot.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/suite.hpp"

#include <malloc.h>
#include <nlohmann/json.hpp>

using namespace antenna;

class DatagramTest : public QObject {
    Q_OBJECT

    struct Warnings final : Monitor {
        void warn(const std::string& text) override { texts.push_back(text); }
        std::vector<std::string> texts;
    };

    test::Scratch scratch_;
    std::filesystem::path key_ = scratch_.write("team.key", "0123456789abcdef");
    Scenario scenario_ =
        test::scenarioOf(R"({"targets": [{}], "followers": [{"count": 3, "strategy": "relay"}]})");
    node::Seal seal_{key_, node::digestOf(scenario_)};

    static node::Bytes wordOf(AgentId from, Tick tick, MessageId number = 0) {
        return node::LetterCodec::encode(
            {.type = &blacklist::following, .id = number, .sent = tick, .from = from});
    }

    static node::Report reportAt(Vec2 position, std::optional<Vec2> target = std::nullopt) {
        return {.position = position,
                .targets = std::vector<Observation>(target ? 1 : 0,
                                                    {0, Kind::Target, target.value_or(Vec2{}), {5, 0}, 2})};
    }

private slots:
    void formatOneIsTheHeaderThePayloadAndATag() {
        const node::Bytes datagram = node::Seal(key_, "0000000000c0ffee").sealed(wordOf(2, 258, 4));
        const QByteArray bytes(reinterpret_cast<const char*>(datagram.data()), std::ssize(datagram));
        // Worked out with Python's struct and hashlib, from the manual.
        QCOMPARE(bytes.toHex(), "b84e050000000201000002000001ffff01eeffc06b4979daf61220e8bf2cf70e");
    }

    void eachKindIsDroppedCountedAndReportedOnce() {
        std::vector<std::string> reports;
        node::Mailbox mailbox(seal_, {1, Kind::Follower, scenario_.names(), 0.1},
                              [&](const std::string& text) { reports.push_back(text); });
        const node::Seal otherKey(scratch_.write("other.key", "0123456789abcdeg"), node::digestOf(scenario_));
        const node::Seal otherSite(
            key_, node::digestOf(scenario_.with({.assignments = {Assignment::parse("world.width=999")}})));
        mailbox.due(900);
        for (int round = 0; round < 2; ++round) {
            for (const node::Bytes& datagram :
                 {seal_.sealed(wordOf(3, 1000)), seal_.sealed(wordOf(2, 1000, 1)),
                  seal_.sealed(wordOf(2, 1001)), seal_.sealed(wordOf(1, 1000)),
                  otherKey.sealed(wordOf(2, 1000, 2)), otherSite.sealed(wordOf(3, 1000, 2)),
                  seal_.sealed(wordOf(2, 979)), seal_.sealed(wordOf(3, 1100)), seal_.sealed(wordOf(77, 1000)),
                  node::Bytes(31)}) {
                mailbox.take(datagram, 1000);
            }
        }
        QVERIFY(mailbox.due(1001) == (std::vector{wordOf(2, 1000, 1), wordOf(3, 1000)}));
        QVERIFY(mailbox.due(1002) == std::vector<node::Bytes>{wordOf(2, 1001)});
        QCOMPARE(mailbox.drops(), "2 forged, 2 of another scenario, 4 malformed, 4 stale, 3 repeated");
        QCOMPARE(reports.size(), 4U);
        QCOMPARE(reports[1], "F2 runs another scenario");
        VERIFY_CONTAINS(reports[3], "F2's clock is 10.0 s ahead");
    }

    void oneThatHasJustStartedTakesNothingFromBefore() {
        node::Mailbox mailbox(seal_, {1, Kind::Follower, scenario_.names(), 0.1},
                              [](const std::string& /*text*/) {});
        mailbox.take(seal_.sealed(wordOf(2, 999)), 1000);
        QVERIFY(mailbox.due(1000).empty());
        mailbox.take(seal_.sealed(wordOf(2, 999)), 1001);
        QVERIFY(mailbox.due(1001).empty());
    }

    void aTeamMateThatFloodsFillsOnlyItsRoom() {
        node::Mailbox mailbox(seal_, {1, Kind::Follower, scenario_.names(), 0.1},
                              [](const std::string& /*text*/) {});
        for (MessageId number = 0; number < 40'000; ++number) {
            mailbox.take(seal_.sealed(wordOf(2, 5, number)), 5);
        }
        QCOMPARE(mailbox.drops(), "7,232 beyond its room");
    }

    void aMillionBadDatagramsChangeNoDecisionAndGrowNoMemory() {
        Warnings warnings;
        std::vector<node::Bytes> told;
        const auto unheard = [](Payload /*datagram*/) {};
        node::Robot teller(
            scenario_, "F1", seal_,
            [&](Payload datagram) { told.emplace_back(datagram.begin(), datagram.end()); }, nullptr,
            warnings);
        node::Robot calm(scenario_, "F0", seal_, unheard, nullptr, warnings);
        node::Robot flooded(scenario_, "F0", seal_, unheard, nullptr, warnings);
        node::Robot deaf(scenario_, "F0", seal_, unheard, nullptr, warnings);
        told.reserve(1000);
        Random random(1, Purpose::Model, Kind::Target, 0, 0);
        std::size_t settled = 0;
        bool listened = false;
        for (Tick tick = 0; tick < 200; ++tick) {
            const std::size_t old = told.size();
            teller.take(reportAt({500, 500}, Vec2{480 + 0.5 * tick, 520}));
            teller.step(tick);
            for (const node::Bytes& datagram : std::span(told).subspan(old)) {
                calm.take(datagram, tick);
                flooded.take(datagram, tick);
            }
            for (int i = 0; i < 5000; ++i) {
                node::Bytes bad = told.at(random.below(static_cast<int>(told.size())));
                if (i % 3 == 1) {
                    bad[random.below(static_cast<int>(bad.size()))] ^= std::byte{1} << random.below(8);
                }
                bad.resize(i % 3 == 2 ? random.below(static_cast<int>(bad.size())) : bad.size());
                flooded.take(bad, tick);
            }
            const auto commandOf = [&](node::Robot& robot) {
                robot.take(reportAt({650, 500}));
                return node::lineOf(robot.step(tick));
            };
            const std::string command = commandOf(calm);
            QCOMPARE(commandOf(flooded), command);
            listened = commandOf(deaf) != command || listened;
            settled = tick == 50 ? mallinfo2().uordblks : settled;
        }
        QVERIFY(listened);
        QVERIFY(mallinfo2().uordblks < settled + 100'000);
        QCOMPARE(warnings.texts.size(), 2U);
        VERIFY_CONTAINS(warnings.texts[0], "the wrong tag");
        VERIFY_CONTAINS(warnings.texts[1], "its datagram is old");
    }

    void aNodeStartsAfreshWhenTheTickComesRound() {
        Warnings warnings;
        std::vector<Tick> sent;
        node::LetterCodec codec;
        node::Robot robot(
            scenario_, "F0", seal_,
            [&](Payload datagram) {
                sent.push_back(
                    codec.decode(node::Seal::messageOf(datagram)).value_or(node::Letter({})).message().sent);
            },
            nullptr, warnings);
        for (std::int64_t tick = 17'999'999'990; tick < 18'000'000'010; ++tick) {
            robot.take(reportAt({500, 500}, Vec2{520, 500}));
            const node::Command command = robot.step(tick);
            QVERIFY(command.tick == tick && command.target == 0);
        }
        QVERIFY(sent.front() == 999'999'990 && sent.back() < 10);
    }

    void aShortKeyIsRefused() {
        VERIFY_CONTAINS(
            test::errorOf([&] { const node::Seal seal(scratch_.write("short.key", "secret\n"), "0"); }),
            "16 bytes at least");
    }
};

ANTENNA_TEST(DatagramTest)
#include "datagram_test.moc"
