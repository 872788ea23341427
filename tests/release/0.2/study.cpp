// Uses what release 0.2 added to the installed headers, as its users could.
#include <agents/catalogue.hpp>
#include <core/base/error.hpp>
#include <core/base/json.hpp>
#include <core/run/run_scenario.hpp>
#include <core/space/forms.hpp>

#include <nlohmann/json.hpp>

#include <iostream>
#include <source_location>

using namespace antenna;

namespace {

void expect(bool holds, std::source_location place = std::source_location::current()) {
    if (!holds) {
        throw std::logic_error("study.cpp: line " + std::to_string(place.line()) + " no longer holds");
    }
}

const MessageType beacon{.name = "beacon", .fingerprinted = true};

/// Goes round the walls to its post, and says the time whenever it can afford to.
class Sentry {
public:
    struct Settings {
        Vec2 post;

        void declare(Declaration& keys) { keys.add("post", post, "Where it stands guard."); }
        void review(const Review& review) const {
            const NetworkSettings& network = review.network;
            expect(network.budget == 10 && network.budgetDepth == 100 && network.burst == 5);
            const FadingSettings fading = network.fading.value_or(FadingSettings{});
            expect(fading.exponent == 3 && fading.shadowing == 4 && fading.wallLoss == 2 &&
                   fading.coherence == 10);
            const ChannelSettings channel = network.channel.value_or(ChannelSettings{});
            expect(channel.bitrate == 1e6 && channel.slot < channel.preamble && channel.overhead == 20);
            expect(channel.tickSeconds < channel.lifetime);
        }
    };

    Decision decide(const Settings& settings, Situation& me) {
        expect(me.findsWays() && me.abilities.navigation == Navigation::Shortest && !me.self.heldUp);
        expect(me.abilities.maxAcceleration == 9 && me.radio.depth() == 100);
        const ChannelState channel = me.radio.channel();
        expect(channel.queued < 10 && channel.load <= 1);
        expect(said_.empty() || itemsOf<Tick>(said_).front() == me.tick - 1);
        said_ = me.radio.allowance() >= Message::headerBytes + sizeof me.tick
                    ? me.radio.broadcast(beacon, Kind::Follower, std::as_bytes(std::span(&me.tick, 1)))
                    : Payload();
        const auto targets = me.senses.targets();
        const Decision decision = me.headFor(settings.post, targets.empty() ? nobody : targets.front().id);
        expect(decision.navigate);
        return decision;
    }

private:
    Payload said_;
};

void checkWays() {
    const Obstacle wall = Obstacle::polygon(Rings{{{40, 0}, {60, 0}, {60, 40}, {40, 40}}});
    expect(wall.shape == Obstacle::Shape::Polygon && wall.rings().front().size() == 4);
    const World world({{0, 0}, {100, 100}}, Edges::Wall, {wall});
    const Way way = world.way({10, 0}, {90, 0});
    expect(world.hasPolygons() && world.obstaclesEntered({10, 10}, {80, 0}) == 1);
    expect(way.arrives && way.points.size() == 4 && std::abs(way.length - 120) < 1e-3);
    expect(length(way.at(60) - Vec2{50, 40}) < 1e-3);
    expect(std::abs(world.wayLength({10, 0}, {90, 0}) - 120) < 1e-3 &&
           std::isinf(world.wayLength({10, 0}, {90, 0}, 100)));
}

void checkBase() {
    expect(jsonOrNull(std::nullopt).is_null() && jsonText(Json::array({1})) == "[1]");
    Names names;
    names.addNumbered("F", 3);
    expect(namesOnOffer(names).find("F2") != std::string::npos);
    expect(Random::forPair(1, Purpose::Sensor, 2, 3, 4).uniform() < 1);
}

void checkRuns() {
    Catalogue catalogue = builtInCatalogue();
    expect(catalogue.fittedStrategy(1).is_object() || catalogue.fittedStrategy(1).is_string());
    catalogue.add(followerStrategy<Sentry>("sentry", "Stands guard."));
    const Json scenario = Json::parse(R"({"ticks": 100, "warmup": 80, "k": 1,
        "world": {"width": 100, "height": 100, "obstacles": [{"polygon": [[40, 0], [60, 0], [60, 40], [40, 40]]}]},
        "network": {"budget": 10, "budget_depth": 100, "burst": 5, "fading": {"wall_loss": 2}, "channel": {"bitrate": 1e6}},
        "targets": [{"position": [90, 10], "speed": 0, "strategy": "silent"}],
        "followers": [{"position": [10, 10], "sense_radius": 10, "max_acceleration": 9}]})");
    const Json result = runScenario(
        scenario, catalogue,
        {.strategy = "sentry", .set = {"seed=3", "followers.0.strategy.post=[88, 10]"}, .threads = 1});
    expect(result["seed"] == 3 && result["metrics"]["k_coverage"] == 1 &&
           result["metrics"]["bytes_per_tick"] == 10);
    expect(runScenario("lesson", catalogue)["ticks"] == 60);
    try {
        runScenario("no-such-scenario", catalogue);
        expect(false);
    } catch (const InputError& error) {
        expect(!error.problems().empty());
    }
}

} // namespace

int main() { // NOLINT(bugprone-exception-escape)
    checkWays();
    checkBase();
    checkRuns();
    std::cout << "all holds\n";
}
