#pragma once

#include "agents/allocation/baselines/cadence.hpp"
#include "agents/allocation/wire.hpp"
#include "core/engine/team.hpp"

namespace antenna::baselines {

/// A target, where and when someone saw it.
struct Sighted {
    Vec2 position;
    AgentId id = nobody;
    int k = 0;
    Tick stamp = 0;
    AgentId by = nobody;

    /// Its id, place and K. Who saw it, and when, is the message's to say.
    void write(wire::Writer& out) const {
        out.id(id);
        out.point(position);
        out.whole(static_cast<std::uint64_t>(k));
    }
    static Sighted read(wire::Reader& in) {
        const AgentId target = in.id();
        return {in.point(), target, static_cast<int>(in.whole()), in.context().sent, in.context().from};
    }
};

/// What a follower says of itself to those in radio range.
struct Stance {
    Vec2 position;
    Vec2 viewCentre;
    bool exploring = false;
};

/// The one-hop exchange of a_cmommt and linpro: a follower reports its stance and what it sees
/// itself, and keeps each neighbour's newest report.
class Reports {
public:
    struct Neighbour {
        AgentId id = nobody;
        Tick sent = 0;
        Tick read = 0;
        Stance stance;
        std::vector<Sighted> sightings;

        bool sees(AgentId target) const {
            return std::ranges::find(sightings, target, &Sighted::id) != sightings.end();
        }
    };

    /// Senses, reads the inbox, and drops reports that were read more than `memory` ticks ago.
    void update(const Situation& now, int memory);
    void broadcast(const Stance& stance, Situation& now) const;

    /// All three are by rising id.
    std::span<const Neighbour> neighbours() const { return neighbours_; }
    std::span<const Sighted> seen() const { return seen_; }
    /// The newest sighting of each target that is seen or reported.
    std::span<const Sighted> targets() const { return targets_; }
    bool sees(AgentId target) const { return std::ranges::find(seen_, target, &Sighted::id) != seen_.end(); }

    /// Lists the neighbours and targets, and draws the targets that are known by report alone.
    void giveAccount(const Telling& telling, Account& account) const;

private:
    void read(const Message& message, Tick tick);

    std::vector<Neighbour> neighbours_;
    std::vector<Sighted> seen_;
    std::vector<Sighted> targets_;
};

/// Puts a sighting in a list that is by rising id, unless the list has one as new.
void keepNewest(std::vector<Sighted>& targets, const Sighted& sighting);

} // namespace antenna::baselines
