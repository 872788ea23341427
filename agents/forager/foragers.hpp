#pragma once

#include "agents/food/food.hpp"
#include "agents/forager/forager_settings.hpp"
#include "agents/swarm/members.hpp"
#include "core/base/random.hpp"

namespace antenna {

/// Feelers and sniffs go ahead, to the left and to the right, in that order.
inline constexpr std::array<double, 3> sides{0, 1, -1};

/// What one forager remembers, and what it sensed on this tick.
struct Blackboard {
    bool laden = false;
    bool goingToFood = false;
    /// The way that it is turning to get clear: 1 for left, -1 for right, or 0.
    double avoiding = 0;
    /// Piles that it has eaten from and still smells.
    std::vector<AgentId> ignored;
    Tick sinceHomeOrPickup = 0;
    Tick sinceFed = 0;

    /// The way that it faced as it sensed.
    Vec2 forward;
    Nearby pile;
    double feelerReach = 0;
    std::array<bool, 3> touching{};
};

/// The trails round one home. Either may be missing.
struct Trails {
    std::optional<Pheromone> toFood;
    std::optional<Pheromone> toHome;
};

/// One ant's tick, as the leaves of its tree see it and change it.
struct ForagerTick {
    const ForagerSettings& settings;
    const World& world;
    const Trails& trails;
    Vec2 position;
    Blackboard& board;
    Random random;

    /// In degrees, to the left.
    double turn = 0;
    bool moves = false;

    void turnBy(double degrees) { turn = std::clamp(turn + degrees, -settings.maxTurn, settings.maxTurn); }
    void turnToward(Vec2 offset) { turnBy(angleBetween(board.forward, offset) - turn); }
    Vec2 toHome() const { return world.offset(position, *settings.home); }

    /// Sets the blackboard's feelers.
    void feel();
};

/// Adds the section `foragers`.
void addForagers(Catalogue& catalogue);

/// Every ant that is run by a behaviour tree, with their homes and trails.
class Foragers final : public Population, public Gatherer {
public:
    GroupId addGroup(const Json& group, WorldState& state, Food& food);
    void tune(GroupId id, const Json& group, WorldState& state);

    void configure(std::size_t row, const Json& settings) override;
    void admit(std::size_t row, Body& body, Entrance& entrance) override;
    void rearrange(std::span<const std::uint32_t> order) override;
    void decide(Turn& turn) override;
    void resolve(WorldState& state) override;
    void describe(const WorldState& state, Scenery& scenery) const override;
    void account(std::size_t member, const WorldState& state, Account& account) const override;
    void report(const WorldState& state, std::vector<Metric>& metrics, Json& result) const override;

    void receive(std::size_t member, double amount) override;
    void enter(Ledger& ledger) const override;

private:
    struct Forager {
        Blackboard board;
        Tree::Trace trace;
        double load = 0;
        /// What it does on this tick that resolve() must settle.
        AgentId bites = nobody;
        bool delivers = false;
    };

    /// Groups with the same home share one, and so do all that have none.
    struct Nest {
        std::optional<Vec2> home;
        std::size_t firstRow = 0;
        Trails trails;
        /// The row that says how each trail spreads: the first to have it.
        std::size_t toFoodRow = 0;
        std::size_t toHomeRow = 0;
    };

    /// The crossings of all gates with one name.
    struct Traffic {
        std::string name;
        std::size_t gauge = 0;
        std::uint64_t crossings = 0;
        std::uint64_t afterWarmup = 0;
    };

    const ForagerSettings& settingsOf(std::size_t member) const { return rows_[members()[member].row]; }

    void joinNest(const ForagerSettings& settings, const WorldState& state);
    Decision act(std::size_t member, Turn& turn);
    void visitHome(Forager& forager, const ForagerTick& now) const;
    void smell(Forager& forager, const ForagerTick& now, Turn& turn) const;
    void layTrail(std::size_t member, Vec2 position);
    void countCrossings(const ForagerSettings& settings, const Body& body, const WorldState& state);
    void takeReadings(WorldState& state);

    Food* food_ = nullptr;
    std::vector<ForagerSettings> rows_;
    std::vector<std::size_t> nestOfRow_;
    std::vector<Nest> nests_;
    std::vector<Forager> foragers_;
    std::vector<Traffic> traffic_;

    double stored_ = 0;
    double eaten_ = 0;
    double lost_ = 0;
    std::size_t alive_ = 0;
    std::size_t aliveGauge_ = 0;
    /// The first ticks by which half, and nine tenths, of the food given had been eaten or brought home.
    std::optional<Tick> halfGathered_;
    std::optional<Tick> mostGathered_;
};

} // namespace antenna
