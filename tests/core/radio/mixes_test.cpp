#include "tests/core/radio/talkers.hpp"
#include "tests/support/suite.hpp"

#include <rapidcheck.h>

#include <random>

using namespace antenna;
using namespace antenna::test;

namespace {

/// Any mix of effects, which events change and switch, among agents that fail and arrive.
Json mixOf(std::uint64_t seed, int followers, int ticks) {
    std::mt19937_64 random(seed);
    const auto oneOf = [&](const char* list) {
        const Json all = Json::parse(list);
        return all[random() % all.size()];
    };
    const auto network = [&] {
        return Json{{"latency", oneOf("[1, 3]")},
                    {"jitter", oneOf("[0, 2]")},
                    {"loss", oneOf("[0, 0.3]")},
                    {"burst", oneOf("[null, 1, 5]")},
                    {"budget", oneOf("[null, 20, 200]")},
                    {"fading", oneOf(R"([null, true, {"wall_loss": 6, "coherence": 2}])")},
                    {"channel", oneOf(R"([null, true, {"bitrate": 2e4, "slot": 0.002, "lifetime": 0.25}])")}};
    };
    Json changes;
    for (const Json later = network(); const auto& key : later.items()) {
        changes["network." + key.key()] = key.value();
    }
    const double side = 60 * std::sqrt(followers + 10);
    return {{"seed", seed},
            {"ticks", ticks},
            {"network", network()},
            {"world",
             {{"width", side},
              {"height", side},
              {"edges", oneOf(R"(["wall", "wrap"])")},
              {"obstacles", Json::parse(R"([{"rect": [50, 50, 70, 150]}])")}}},
            {"targets",
             {{{"count", 1 + followers / 4}, {"comm_radius", 70}, {"failure_rate", oneOf("[0, 0.03]")}}}},
            {"followers",
             {{{"count", followers},
               {"comm_radius", 90},
               {"failure_rate", oneOf("[0, 0.03]")},
               {"max_acceleration", oneOf("[null, 0.3]")},
               {"sensor", oneOf(R"([{}, {"noise": 4, "miss": 0.3}])")},
               {"strategy", oneOf(R"(["blacklist", "blacklist", "auction", "a_cmommt"])")}}}},
            {"events",
             {{{"tick", ticks / 3}, {"set", changes}},
              {{"tick", ticks / 2}, {"remove", "F0"}},
              {{"tick", 1},
               {"add",
                Json::parse(
                    R"({"followers": [{"count": 3, "strategy": {"type": "talker", "messages": 2}}]})")}}}}};
}

} // namespace

class MixesTest : public QObject {
    Q_OBJECT

private slots:
    void everyCopyEndsInExactlyOneOutcomeAndNoBudgetIsPassed() {
        QVERIFY(rc::check([](std::uint64_t seed) {
            const Json mix = mixOf(seed, 1 + static_cast<int>(seed % 20), 18);
            Run run(withTalkers(mix));
            std::map<MessageId, SentMessage> sent;
            std::map<MessageId, std::map<AgentId, Outcome>> ends;
            const auto settle = [&](const Settlement& row) {
                RC_ASSERT(ends[row.message].emplace(row.to, row.outcome).second);
            };
            Frame frame;
            while (!run.done()) {
                frame = run.step({.traffic = true});
                for (const SentMessage& message : frame.traffic.sent) {
                    RC_ASSERT(sent.emplace(message.id, message).second);
                }
                std::ranges::for_each(frame.traffic.settled, settle);
            }
            std::ranges::for_each(run.unsettled(), settle);

            RC_ASSERT(ends.size() == sent.size());
            std::map<std::string, std::map<std::string_view, int>> counts;
            std::map<AgentId, double> spent;
            for (const auto& [id, message] : sent) {
                const auto& rows = ends.at(id);
                const bool single = message.to != nobody || rows.contains(nobody);
                RC_ASSERT(!single || (rows.size() == 1 && rows.contains(message.to)));
                for (const auto& [to, outcome] : rows) {
                    ++counts[frame.info->messageTypes[message.type]][nameOf(outcome)];
                }
                if (const Json& budget = mix["network"]["budget"];
                    !budget.is_null() && message.sent < 6 && rows.begin()->second != Outcome::OverBudget) {
                    RC_ASSERT((spent[message.from] += message.bytes) <=
                              budget.get<double>() * (message.sent + 1));
                }
            }
            for (const Json totals = run.result()["messages"]; const auto& type : totals.items()) {
                for (const std::string_view outcome : outcomeNames) {
                    RC_ASSERT(type.value()[std::string(outcome)].get<int>() == counts[type.key()][outcome]);
                }
            }
            RC_ASSERT(resultOf(withTalkers(mix))["fingerprint"].get<std::string>() == run.fingerprint());
        }));
    }

    void threadsDoNotShow() {
        for (std::uint64_t seed = 1; seed <= 8; ++seed) {
            const Scenario scenario = withTalkers(mixOf(seed, 4500, 6));
            const Json alone = resultOf(scenario, 1);
            const Json shared = resultOf(scenario, 2 + seed % 2);
            QVERIFY(alone["fingerprint"] == shared["fingerprint"] && alone["messages"] == shared["messages"]);
        }
    }
};

ANTENNA_TEST(MixesTest)
#include "mixes_test.moc"
