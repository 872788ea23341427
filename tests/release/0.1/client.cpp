// Uses every header that release 0.1 installed, as its users could.
#include <agents/catalogue.hpp>
#include <cli/command_line.hpp>
#include <core/base/declaration.hpp>
#include <core/base/error.hpp>
#include <core/base/json.hpp>
#include <core/base/limits.hpp>
#include <core/base/names.hpp>
#include <core/base/parameter.hpp>
#include <core/base/random.hpp>
#include <core/base/types.hpp>
#include <core/engine/account.hpp>
#include <core/engine/body.hpp>
#include <core/engine/situation.hpp>
#include <core/engine/team.hpp>
#include <core/network/message.hpp>
#include <core/network/network_settings.hpp>
#include <core/network/radio.hpp>
#include <core/scenario/behaviour.hpp>
#include <core/scenario/catalogue.hpp>
#include <core/scenario/review.hpp>
#include <core/space/obstacle.hpp>
#include <core/space/vec2.hpp>
#include <core/space/world.hpp>

#include <nlohmann/json.hpp>

#include <source_location>

using namespace antenna;

namespace {

void expect(bool holds, std::source_location place = std::source_location::current()) {
    if (!holds) {
        throw std::logic_error("client.cpp: line " + std::to_string(place.line()) + " no longer holds");
    }
}

bool near(Vec2 a, Vec2 b) {
    return length(a - b) < 1e-9;
}

const MessageType ping{
    "ping",
    [](Payload payload, const Names& names) { return '"' + names.of(itemsOf<AgentId>(payload)[0]) + '"'; },
    [](Payload /*payload*/) -> std::size_t { return 2; }};
const MessageType pong{"pong"};

/// Follows the first target that it sees, and answers its team-mates' pings.
class Pinger {
public:
    struct Settings {
        enum class Pace { Walk, Run };
        struct Spin {
            double degrees = 10;
            void declare(Declaration& keys) { keys.add("degrees", degrees, "A tick.").above(0).atMost(90); }
        };

        double effort = 1;
        int period = 1;
        bool polite = true;
        std::uint64_t salt = 7;
        std::string motto = "on";
        Interval pause{1, 2};
        std::optional<double> leash;
        Pace pace = Pace::Run;
        Spin spin;
        std::optional<Spin> counterSpin;
        std::shared_ptr<const Json> extra;

        void declare(Declaration& keys) {
            keys.add("effort", effort, "A share of its speed.").between(0, 1);
            keys.add("period", period, "Ticks between pings.").atLeast(1).fixed();
            keys.add("polite", polite, "Whether it answers.").forWholeGroup();
            keys.add("salt", salt, "A seed.");
            keys.add("motto", motto, "A text.");
            keys.add("pause", pause, "An interval.");
            keys.add("leash", leash, "A key without a default.");
            keys.choice("pace", pace, {"walk", "run"}, "A choice.");
            keys.object("spin", spin, "An object.");
            keys.object("counter_spin", counterSpin, "An optional object.");
            keys.custom("extra", extra, [](const Json& given) { return given; }, "Anything.");
        }

        void review(const Review& review) const {
            if (review.network.latency + review.network.jitter > period || review.network.loss == 1) {
                review.warn("period", "pings would overtake their answers");
            }
            if (leash && *leash > review.world.size().x) {
                review.error("leash", "is longer than the world");
            }
        }
    };

    Decision decide(const Settings& settings, Situation& me) {
        expect(me.self.kind == Kind::Follower && me.self.active && me.self.id != nobody);
        expect(me.senses.everyone().size() >= me.senses.followers().size());
        for (const Message* message : me.inbox) {
            expect(message->sent < me.tick && message->from != me.self.id && message->id != noMessage);
            if (message->is(ping) && settings.polite) {
                expect(message->to == nobody && message->audience == Kind::Follower);
                expect(message->bytes() == Message::headerBytes + 2);
                me.radio.send(pong, message->from, {}, message->id);
            }
            answers_ += message->type == &pong && message->answers != noMessage ? 1 : 0;
        }
        const auto targets = me.senses.targets();
        if (targets.empty()) {
            return {.face = rotated(me.self.facing, settings.spin.degrees * me.random.uniform(0, 1))};
        }
        const Observation& target = targets.front();
        expect(target.kind == Kind::Target && target.k > 0);
        if (me.tick % settings.period == 0) {
            me.radio.broadcast(ping, Kind::Follower, std::as_bytes(std::span(&target.id, 1)));
        }
        const Vec2 way = me.offsetTo(target.position + target.velocity);
        return {capped(way, settings.effort * me.abilities.speed), {}, target.id};
    }

    void account(const Settings& /*settings*/, const Telling& telling, Account& account) const {
        account.entries.push_back({"answers", std::to_string(answers_), true, {Entry{"tick"}}});
        account.shapes.push_back({Shape::Type::Ring,
                                  {telling.self.position},
                                  telling.abilities.commRadius,
                                  colours::sky,
                                  telling.names.of(telling.self.id),
                                  nobody});
        account.reasons.push_back(Reason{nobody, "first", "takes the first", telling.tick, noMessage});
    }

private:
    int answers_ = 0;
};

/// A motion that starts in the middle and stays there.
struct Centred {
    using Settings = NoSettings;

    void enter(const Settings& /*settings*/, Body& body, Entrance& entrance) {
        expect(entrance.abilities.speed >= 0 && entrance.random.below(3) < 3);
        body.position = entrance.placed ? body.position : entrance.world.bounds().centre();
    }
    Decision decide(const Settings& /*settings*/, Situation& me) {
        expect(me.k > 0);
        return {};
    }
};

void checkSpace() {
    expect(dot({1, 2}, {3, 4}) == 11 && cross({1, 0}, {0, 1}) == 1 && squaredLength({3, 4}) == 25);
    expect(near(unit({0, 2}), direction(90)) && near(turnedToward({1, 0}, {-1, 1}, 90), {0, 1}));
    expect(std::abs(angleOf({0, 1}) + angleBetween({0, 1}, {1, 0})) < 1e-9 && toRadians(180) > 3.14);
    const Box box = Box{{0, 0}, {1, 1}}.including({4, 2}).grown({1, 1});
    expect(box.size() == Vec2{6, 4} && box.contains({5, 3}) && box.overlaps(box));

    const Obstacle disc = Obstacle::circle({50, 50}, 10);
    const Obstacle block{Obstacle::Shape::Rect, {{70, 0}, {80, 20}}};
    expect(disc.shape == Obstacle::Shape::Circle && disc.radius() == 10 && disc.contains({55, 50}));
    expect(Obstacle::rect(block.bounds).firstContact({60, 10}, {20, 0})->normal == Vec2{-1, 0});
    const World world({{0, 0}, {100, 100}}, Edges::Wall, {disc, block});
    const std::vector<Obstacle>& obstacles = world.obstacles();
    const std::optional<Contact> contact = world.firstObstacle({0, 50}, {80, 0});
    expect(obstacles.size() == 2 && world.inObstacle({75, 5}) && std::abs(contact->share - 0.5) < 1e-9);
    expect(world.firstWall({90, 90}, {20, 0})->share == 0.5 && world.firstBarrier({90, 90}, {20, 0}));
    const World torus({{0, 0}, {100, 100}}, Edges::Wrap);
    expect(torus.wraps() && torus.distance({1, 0}, {99, 0}) == 2 && torus.inside({101, 0}) == Vec2{1, 0});
    expect(torus.offset({1, 0}, {99, 0}) == Vec2{-2, 0} && World().squaredDistance({}, {2, 0}) == 4);

    std::vector<Problem> errors;
    std::vector<Problem> warnings;
    const NetworkSettings network{2, 1, 0.5};
    const Review review{world, network, "mine", errors, warnings};
    review.inside("home").requireOpen("at", {50, 50});
    expect(!review.requireInside("yard", {{0, 0}, {200, 1}}) && errors.front().path == "mine.home.at");
    expect(InputError(errors).problems().size() == 2 && network.jitter == 1 && network.loss == 0.5);
}

void checkBase() {
    expect(Problem{"a.json", 7, "k", "is wrong"}.message() == "a.json:7: k: is wrong");
    expect(jsonNumber(24).dump() == "24" && limits::agents >= 10'000'000 && limits::ticks >= 1'000'000'000);
    expect(limits::length >= 1e9 && limits::messageDelay >= 10'000 && limits::scenarioDepth >= 64);
    expect(limits::scenarioBytes >= 1U << 26U && limits::trackFileBytes >= 1U << 31U);
    Names names;
    const AgentId first = names.addNumbered("F", 3);
    expect(names.addExact("boss") == 3 && names.find("F2") == first + 2 && names.size() == 4);
    expect(names.series().front().stem == "F");

    Random random(1, Purpose::Strategy, Kind::Follower, 2, Tick{3});
    expect(random.below(1'000'000) == 597709 && random.chance(1));
    expect(Random::forDelivery(1, 2, 3, 4, 5).below(1'000'000) == 25594);

    const ParameterTable table = tableOf<Pinger::Settings>();
    const Parameter& effort = *table.find("effort");
    expect(table.names().size() == 11 && !table.open && table.parameters[1].type == Parameter::Type::Whole);
    expect(effort.least == 0 && effort.most == 1 && effort.live && !effort.needed && *effort.fallback == 1);
    std::vector<Pinger::Settings> rows;
    setRow(rows, 1, {{"pace", "walk"}, {"pause", {3, 4}}});
    reorder(rows, std::vector<std::uint32_t>{1});
    expect(rows[0].pace == Pinger::Settings::Pace::Walk && rows[0].pause.high == 4);
    expect(settingsFrom<NetworkSettings>({{"latency", 3}}).latency == 3);
    const Abilities abilities{1, 2, 3, 4, 5};
    expect(abilities.senseRadius == 2 && abilities.senseAngle == 3 && abilities.maxTurn == 5);
}

Catalogue ownCatalogue() {
    Catalogue catalogue = builtInCatalogue();
    catalogue.add(followerStrategy<Pinger>("pinger", "Pings."));
    catalogue.add(behaviourOf<Centred>(families::motion, "centred", "Stays."));
    const std::function<Population&(Stage&)> population =
        teamPopulation(families::followerStrategy, "twin",
                       []() -> std::unique_ptr<Team> { return std::make_unique<TeamOf<Pinger>>(); });
    catalogue.add(Behaviour{std::string(families::followerStrategy), "twin", "Pings too.",
                            tableOf<Pinger::Settings>(), population, reviewOf<Pinger::Settings>()});
    catalogue.events.push_back(EventType{{.name = "bell"}, [](const Json& /*value*/, Stage& /*stage*/) {}});
    catalogue.scenarios.push_back(BuiltInScenario{"pair", R"({"ticks": 10, "events": [{"tick": 2, "bell": 1}],
        "targets": [{"motion": "centred", "strategy": "silent"}],
        "followers": [{"position": [480, 500], "strategy": "pinger"},
                      {"position": [520, 500], "strategy": {"type": "twin", "effort": 0.5}}]})"});

    const Section& followers = *catalogue.section("followers");
    expect(followers.letter == "F" && followers.build && followers.parameters.find("speed") != nullptr);
    expect(catalogue.scenario(defaultScenario) != nullptr && catalogue.event("bell") != nullptr);
    expect(catalogue.namesIn(families::targetStrategy).front() == "blacklist");
    expect(&catalogue.chosen(families::motion, {{"type", "centred"}}) ==
           catalogue.behaviour(families::motion, "centred"));
    return catalogue;
}

} // namespace

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape)
    checkSpace();
    checkBase();
    return runCommandLine(argc, argv, ownCatalogue());
}
