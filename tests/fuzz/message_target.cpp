#include "agents/allocation/baselines/auction.hpp"
#include "agents/allocation/blacklist/messages.hpp"
#include "agents/allocation/relay/news.hpp"
#include "agents/allocation/strategies.hpp"
#include "core/learning/observation.hpp"
#include "core/robot/perception.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/lone_agent.hpp"

// The input's first byte chooses the world and the agent's equipment. Then come messages, each after a byte
// for its length and a byte for the ticks until the next.
namespace antenna::fuzz {
namespace {

using Types = std::vector<const MessageType*>;

void feed(std::string_view input, const Types& types, const Behaviour& strategy) {
    static const std::array worlds{
        World(), World({{0, 0}, {1000, 1000}}, Edges::Wrap),
        World({{0, 0}, {1000, 1000}}, Edges::Wall, {Obstacle::rect({{400, 100}, {450, 900}})})};
    const auto take = [&](std::size_t size) {
        const std::string_view taken = input.substr(0, size);
        input.remove_prefix(taken.size());
        return taken;
    };
    const auto number = [&] { return input.empty() ? 0U : static_cast<unsigned char>(take(1)[0]); };

    const unsigned choice = number();
    test::LoneAgent agent(3, {500, 500}, types);
    agent.world = worlds[choice % 4 % worlds.size()];
    agent.abilities.navigation = Navigation::Shortest;
    agent.abilities.senseAngle = (choice & 4U) != 0 ? 90 : 360;
    agent.targetsInView.resize((choice & 8U) != 0 ? 1 : 0, {0, Kind::Target, {520, 500}, {1, 0}, 2});
    agent.tick = (choice & 16U) != 0 ? limits::ticks - 100'000 : 1000;
    agent.abilities.sensor.anonymous =
        (choice & 32U) != 0 && strategy.nameless != Behaviour::Nameless::Refused;
    agent.follow(strategy);
    learning::ObservationWriter writer({.messageSize = 2});
    std::vector<float> row(learning::featuresOf({.messageSize = 2}));
    std::vector<AgentId> targets(64);

    for (int messages = 0; !input.empty() && messages < 20; ++messages) {
        const std::size_t size = number();
        const unsigned wait = number() % 8;
        const auto bytes = std::as_bytes(std::span(take(size)));
        const std::vector<test::Bytes> mail{test::Bytes(bytes.begin(), bytes.end())};
        Situation now = agent.situation(mail);
        for (const Message* message : now.inbox) {
            const std::string json = message->type->toJson(*message, agent.world, Names());
            require(message->type->toJson == JsonForm() || message->is(learning::learnedMessage) ||
                        Json::accept(json),
                    "a log can show it");
        }
        writer.write(now, row, targets);
        for (unsigned tick = 0; tick <= wait; ++tick) {
            const Decision decision = agent.step(tick == 0 ? mail : std::vector<test::Bytes>());
            require(std::isfinite(length(decision.move) + length(decision.face)), "a decision is finite");
        }
        agent.account();
    }
}

} // namespace

void tell(std::string_view input) {
    for (const auto strategy : {blacklistFollower, blacklistTarget}) {
        feed(input,
             {&blacklist::tell, &blacklist::following, &blacklist::doNotFollow, &learning::learnedMessage},
             strategy());
    }
}

void report(std::string_view input) {
    for (const auto strategy : {baselines::aCmommt, baselines::linPro}) {
        feed(input, {&baselines::Report::type}, strategy());
    }
}

void trackerTalk(std::string_view input) {
    feed(input, {&Perception::talk}, baselines::auction());
}

void bids(std::string_view input) {
    feed(input, {&baselines::Bids::type}, baselines::auction());
}

void news(std::string_view input) {
    feed(input, {&relay::newsType}, relay::protocol());
}

} // namespace antenna::fuzz
