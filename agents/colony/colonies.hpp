#pragma once

#include "agents/food/food.hpp"
#include "core/engine/placement.hpp"

namespace antenna {

struct ColonySettings {
    Placement placement;
    double queenFood = 50;
    double queenHealth = 10'000;
    double birthCost = 10;
    double workerSpeed = 1.5;
    double droneSpeed = 2;
    double health = 100;
    double sight = 80;
    double turn = 23;
    double contact = 2;
    Interval attack{0, 10};

    void declare(Declaration& keys) {
        placement.declare(keys);
        keys.add("queen_food", queenFood, "The food that a queen starts with.").atLeast(0).fixed();
        keys.add("queen_health", queenHealth, "The health that a queen starts with.").atLeast(0).fixed();
        keys.add("birth_cost", birthCost, "The food that makes one worker and one drone.").above(0);
        keys.add("worker_speed", workerSpeed, "The length of a worker's move.")
            .in(Dimension::Speed)
            .atLeast(0);
        keys.add("drone_speed", droneSpeed, "The length of a drone's move.").in(Dimension::Speed).atLeast(0);
        keys.add("health", health, "The health that a worker or drone is born with.").atLeast(0);
        keys.add("sight", sight, "How far workers see food, and drones see enemies.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("turn", turn, "A searching ant turns by up to this many degrees a tick.")
            .in(Dimension::TurnRate)
            .between(0, 180);
        keys.add("contact", contact, "How near an ant must be to hit, take or hand over.")
            .in(Dimension::Length)
            .atLeast(0);
        keys.add("attack", attack, "The health that one hit takes.").atLeast(0);
    }
};

/// Adds the section `colonies`.
void addColonies(Catalogue& catalogue);

/// The queens, workers and drones of every colony.
class Colonies final : public Population, public Gatherer {
public:
    /// Adds a group of queens, and returns its place for tune().
    std::size_t found(const Json& group, WorldState& state, Food& food);
    void tune(std::size_t nest, const Json& group, WorldState& state);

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
    enum Caste : std::uint8_t { Queen, Worker, Drone };
    static constexpr std::size_t castes = 3;

    /// What an ant does on this tick. Take, HandOver, Attack and Breed are settled in resolve().
    enum class State : std::uint8_t {
        Search,
        Reach,
        Take,
        Transfer,
        HandOver,
        Wander,
        Chase,
        Attack,
        Rest,
        Breed
    };

    struct Ant {
        Caste caste = Queen;
        State state = State::Search;
        std::uint32_t colony = 0;
        double health = 0;
        /// A worker's load, or a queen's store.
        double food = 0;
        /// Apart from `food`, for a piece may hold none.
        bool laden = false;
        bool hit = false;
        /// The piece, queen or enemy that it is after.
        AgentId goal = nobody;
        double blow = 0;
    };

    /// One of the scenario's groups: a group of the engine's for each caste.
    using Nest = std::array<GroupId, castes>;

    struct Colony {
        AgentId queen = nobody;
        std::size_t nest = 0;
        Colour colour = colours::grey;
        std::optional<std::size_t> gauge;
        /// After this tick's births and deaths.
        std::array<int, castes> alive{};
        double gathered = 0;
        int kills = 0;
        std::optional<Tick> queenDied;

        int size() const { return alive[Queen] + alive[Worker] + alive[Drone]; }
    };

    /// An ant that has been made and not yet admitted.
    struct Egg {
        AgentId id = nobody;
        Caste caste = Queen;
        std::uint32_t colony = 0;
    };

    const ColonySettings& settingsOf(std::size_t member) const { return rows_[members()[member].row]; }
    std::uint32_t memberOf(AgentId id, const WorldState& state) const {
        return memberAtSlot_[state.bodies().slotOf(id)];
    }

    // What each ant decides.
    Decision work(Ant& ant, const ColonySettings& settings, const Body& body, Turn& turn) const;
    Decision fight(Ant& ant, const ColonySettings& settings, const Body& body, const WorldState& state) const;
    void locate(Turn& turn);

    // What comes of it.
    /// The only one of several that still has its queen, or null.
    const Colony* winner() const;
    void breed(std::size_t member, WorldState& state);
    void handOver(Ant& worker, const WorldState& state);
    void strike(const Ant& drone, WorldState& state);
    void dropFood(Ant& ant);
    void count(WorldState& state);

    Food* food_ = nullptr;
    std::vector<ColonySettings> rows_;
    std::vector<Nest> nests_;
    std::vector<Colony> colonies_;
    std::vector<Ant> ants_;
    /// By rising id.
    std::vector<Egg> eggs_;
    double given_ = 0;
    double spent_ = 0;
    double lost_ = 0;

    std::vector<Grid::Point> points_;
    Grid grid_;
    bool rivals_ = false;
    std::vector<std::uint32_t> memberAtSlot_;
    /// The members with something to settle, by rising id.
    std::vector<std::uint32_t> acting_;
};

} // namespace antenna
