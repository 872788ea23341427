#pragma once

#include "agents/swarm/members.hpp"
#include "core/engine/neighbourhood.hpp"

namespace antenna {

class Catalogue;

/// Adds the section `food`.
void addFood(Catalogue& catalogue);

struct FoodSettings {
    Placement placement;
    Interval amount{0, 20};
    double spawnRate = 0;
    std::optional<int> lifetime;
    double size = 6;

    void declare(Declaration& keys);
};

/// Where the food is. What was given equals the sum of the rest.
struct Ledger {
    double given = 0;
    double lying = 0;
    double carried = 0;
    double stored = 0;
    double spent = 0;
    double lost = 0;
};

/// A population whose members take food.
class Gatherer {
public:
    virtual ~Gatherer() = default;
    /// A claim was met. This comes before the gatherer's own resolve().
    virtual void receive(std::size_t member, double amount) = 0;
    /// Adds its share of every line but `lying`.
    virtual void enter(Ledger& ledger) const = 0;
};

struct Claim {
    Gatherer* gatherer = nullptr;
    std::size_t member = 0;
    AgentId claimant = nobody;
    AgentId piece = nobody;
    double most = unbounded;
};

/// The pieces of food, and the one place where claims on them are settled, whichever model makes them.
/// Ask the world state for it before any population that uses it, so that it steps first.
class Food final : public Population {
public:
    /// Adds a group of pieces, and returns it.
    GroupId addGroup(const Json& group, WorldState& state);
    void addGatherer(const Gatherer& gatherer) { gatherers_.push_back(&gatherer); }

    /// The nearest piece within the radius that `accept` takes. Call it from any thread.
    template <class Accept>
    Nearby nearest(Turn& turn, Vec2 from, double radius, const Accept& accept) const {
        Nearby best;
        if (!members().empty()) {
            forEachWithin(turn.neighbourhood.grid(kind_, radius), turn.state.world(), from, radius,
                          [&](Slot slot, Vec2 offset, double squared) {
                              const Nearby piece{squared, turn.state.bodies()[slot].id, offset};
                              best = piece < best && accept(piece) ? piece : best;
                          });
        }
        return best;
    }

    /// Call it while deciding, from one thread. Claims are met by rising id for as long as a piece lasts.
    void claim(const Claim& claim) { claims_.push_back(claim); }
    Ledger ledger() const;
    double given() const { return given_; }

    void configure(std::size_t row, const Json& settings) override;
    void admit(std::size_t row, Body& body, Entrance& entrance) override;
    void rearrange(std::span<const std::uint32_t> order) override;
    void prepare(WorldState& state) override;
    void resolve(WorldState& state) override;
    void describe(const WorldState& state, Scenery& scenery) const override;
    void account(std::size_t member, const WorldState& state, Account& account) const override;
    void report(const WorldState& state, std::vector<Metric>& metrics, Json& result) const override;

private:
    struct Piece {
        double amount = 0;
        Tick age = 0;
        bool gone = false;
    };

    /// One of the scenario's groups.
    struct Source {
        GroupId group = 0;
        /// The last tick on which any of it lay in the world.
        std::optional<Tick> lastSeen;
    };

    void spawn(std::size_t row, WorldState& state) const;
    void takeReadings(WorldState& state) const;
    void meetClaims(WorldState& state);

    Kind kind_{};
    std::vector<FoodSettings> rows_;
    std::vector<Source> sources_;
    std::vector<Piece> pieces_;
    std::vector<Claim> claims_;
    std::vector<std::uint32_t> memberAtSlot_;
    std::vector<const Gatherer*> gatherers_;
    double given_ = 0;
    double lost_ = 0;
};

} // namespace antenna
