#include "agents/forager/foragers.hpp"
#include "agents/swarm/describing.hpp"

#include <nlohmann/json.hpp>

// How foragers show and report themselves.
namespace antenna {

void Foragers::describe(const WorldState& /*state*/, Scenery& scenery) const {
    for (std::size_t member = 0; member < foragers_.size(); ++member) {
        if (foragers_[member].board.laden) {
            scenery.appearances.push_back({.agent = members()[member].id, .laden = true});
        }
    }
    for (const Nest& nest : nests_) {
        if (nest.trails.toHome) {
            scenery.fields.push_back(nest.trails.toHome->field("trail to home", colours::sky));
        }
        if (nest.trails.toFood) {
            scenery.fields.push_back(nest.trails.toFood->field("trail to food", colours::purple));
        }
        if (nest.home) {
            scenery.shapes.push_back(
                {Shape::Type::Disc, {*nest.home}, rows_[nest.firstRow].homeRadius, colours::orange, "home"});
        }
    }
    for (const ForagerSettings& settings : rows_) {
        for (const Gate& gate : settings.gates) {
            Shape line{Shape::Type::Path, {gate.from, gate.to}, 0, colours::grey, gate.name};
            if (std::ranges::find(scenery.shapes, line.points, &Shape::points) == scenery.shapes.end()) {
                scenery.shapes.push_back(std::move(line));
            }
        }
    }
}

void Foragers::account(std::size_t member, const WorldState& state, Account& account) const {
    const Forager& forager = foragers_[member];
    const Blackboard& board = forager.board;
    const ForagerSettings& settings = settingsOf(member);
    const Names& names = state.info().names;

    const char* doing = board.laden         ? "carrying food home"
                        : board.goingToFood ? "going to food"
                                            : "searching";
    Entry memory{"blackboard"};
    memory.children = {
        {"load", figure(forager.load)},
        {"smells", board.pile.found() ? names.of(board.pile.id) : "nothing"},
        {"avoiding", board.avoiding == 0 ? "no" : (board.avoiding > 0 ? "to the left" : "to the right")},
        {settings.home ? "ticks since home" : "ticks since eating", std::to_string(board.sinceFed)}};
    for (const AgentId pile : board.ignored) {
        memory.children.push_back({"ignores", names.of(pile)});
    }
    account.entries = {{"state", doing}, settings.tree.show(forager.trace), std::move(memory)};

    const Vec2 position = state.bodies()[members()[member].slot].position;
    const auto ahead = [&](double degrees, double reach) {
        return position + rotated(board.forward, degrees) * reach;
    };
    const TrailSettings* trail = board.laden ? (settings.homePheromone ? &*settings.homePheromone : nullptr)
                                             : (settings.pheromone ? &*settings.pheromone : nullptr);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        account.shapes.push_back(
            {.type = Shape::Type::Path,
             .points = {position, ahead(sides[i] * settings.feelerAngle, board.feelerReach)},
             .colour = board.touching[i] ? colours::red : colours::blue});
        if (trail != nullptr) {
            account.shapes.push_back({.type = Shape::Type::Cross,
                                      .points = {ahead(sides[i] * trail->sniffAngle, trail->sniffDistance)},
                                      .colour = board.laden ? colours::sky : colours::purple});
        }
    }
    if (board.pile.found()) {
        account.shapes.push_back(
            {Shape::Type::Arrow, {position, position + board.pile.offset}, 0, colours::green, "smell"});
    }
}

void Foragers::report(const WorldState& /*state*/, std::vector<Metric>& metrics, Json& /*result*/) const {
    metrics.insert(metrics.end(), {{"foragers_alive", alive_, true},
                                   {"food_gathered", stored_ + eaten_},
                                   {"gathered_50", halfGathered_, true},
                                   {"gathered_90", mostGathered_, true}});

    double total = 0;
    for (const Traffic& traffic : traffic_) {
        total += static_cast<double>(traffic.afterWarmup);
    }
    for (const Traffic& traffic : traffic_) {
        const auto passed = static_cast<double>(traffic.afterWarmup);
        metrics.push_back({"gate_" + traffic.name, passed, true});
        metrics.push_back(
            {"share_" + traffic.name, total > 0 ? std::optional(passed / total) : std::nullopt});
    }
}

} // namespace antenna
