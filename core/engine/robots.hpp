#pragma once

#include "core/engine/situation.hpp"
#include "core/engine/world_state.hpp"
#include "core/robot/drive.hpp"

#include <vector>

// The engine's side of bodies, wheels and batteries.
namespace antenna {

namespace robotMetrics {
inline const Metric bumps{"bumps", 0, true,
                          "Followers' moves that were cut short of a wall or of another follower."};
inline const Metric targetContacts{"target_contacts", 0, true,
                                   "How often a follower and a target began to overlap."};
inline const Metric energy{"energy", 0, false, "The joules that all followers used, warm-up included."};
} // namespace robotMetrics

/// Whether steer() lies between an agent's decision and its move.
inline bool isSteered(Kind kind, const Abilities& abilities) {
    return abilities.drive == Drive::Differential || (kind == Kind::Follower && abilities.radius > 0);
}

/// Steers the agents that need it once all have decided, and cuts short any move that would still collide.
class SteeringPass {
public:
    /// Returns the total length of the followers' moves.
    double plan(const Turn& turn);
    /// Null for an agent that is not steered. It holds until the table of bodies next changes.
    const Step* stepOf(std::size_t slot) const {
        return slot < plans_.size() && plans_[slot].steered ? &plans_[slot].step : nullptr;
    }
    void addTo(Account& account, Slot slot, const WorldState& state) const;
    void report(std::vector<Metric>& metrics) const;

private:
    using Pair = std::pair<AgentId, AgentId>;

    struct Planned {
        Step step;
        bool steered = false;
        bool bumped = false;
    };

    /// One for each chunk of the table.
    struct alignas(64) Share {
        std::vector<Slot> scratch;
        std::vector<NearDisc> discs;
        /// Those whose moves leave their own half of a gap.
        std::vector<Slot> doubtful;
        std::vector<Pair> contacts;
    };

    void survey(const RunInfo& info);
    void findDiscs(const Turn& turn, const Body& body, double followerGap, Share& share) const;
    void planOne(const Turn& turn, Slot slot, Share& share);
    void cutCollisions(const Turn& turn);
    void countContacts();

    std::uint64_t surveyed_ = 0;
    bool anySteered_ = false;
    bool followersSteered_ = false;
    /// The largest radius of each kind.
    std::array<double, 2> largest_{};
    double fastestTarget_ = 0;
    std::vector<Planned> plans_;
    std::vector<Share> shares_;
    /// The followers and targets that overlap, in order.
    std::vector<Pair> contacts_;
    std::uint64_t bumps_ = 0;
    std::uint64_t contactsBegun_ = 0;
};

/// Drains followers' batteries, and fails those that run out.
class Batteries {
public:
    /// Takes the price of the last move, of this tick and of its messages.
    void drain(WorldState& state, const Bus& bus);
    void report(std::vector<Metric>& metrics) const;

private:
    struct Use {
        double joules = 0;
        std::optional<Vec2> position;
    };

    std::uint64_t surveyed_ = 0;
    bool any_ = false;
    /// By agent id.
    std::vector<Use> uses_;
};

} // namespace antenna
