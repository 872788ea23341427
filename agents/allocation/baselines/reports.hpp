#pragma once

#include "core/base/declaration.hpp"
#include "core/strategy/behaviour.hpp"
#include "core/strategy/situation.hpp"
#include "core/strategy/wire.hpp"

namespace antenna::baselines {

/// How often a baseline broadcasts, and so how long its news must last.
struct Cadence {
    int memory = 0;
    int interval = 1;

    void declare(Declaration& keys, std::string_view memoryHelp) {
        keys.add("memory", memory, memoryHelp).in(Dimension::Time).atLeast(0);
        keys.add("interval", interval, "Ticks between broadcasts. Each tick beyond 1 adds one to its memory.")
            .in(Dimension::Time)
            .atLeast(1);
    }

    /// Followers take turns, so that they do not all want the air on one tick.
    bool due(const Situation& now) const {
        return (now.tick + std::int64_t{now.self.number}) % interval == 0;
    }
    int lasting() const { return memory + interval - 1; }
};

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
        const Sighted read{in.point(), target, static_cast<int>(in.whole(limits::agents)), in.message().sent,
                           in.message().from};
        in.require(read.k > 0);
        return read;
    }
};

/// What a follower says of itself to those in radio range.
struct Stance {
    Vec2 position;
    Vec2 viewCentre;
    bool exploring = false;
};

struct Report {
    static const MessageType type;

    Stance stance;
    std::vector<Sighted> sightings;

    /// With as many of the sightings as a message can hold.
    static void broadcast(const Stance& stance, std::span<const Sighted> sightings, Situation& now);
    /// False for bytes that are no report.
    bool read(const Message& message, const World& world);
};

/// The one-hop exchange of a_cmommt and linpro: a follower reports its stance and what it sees
/// itself, and keeps each neighbour's newest report.
class Reports {
public:
    struct Neighbour : Report {
        AgentId id = nobody;
        Tick sent = 0;
        Tick heard = 0;

        bool sees(AgentId target) const {
            return std::ranges::find(sightings, target, &Sighted::id) != sightings.end();
        }
    };

    /// Senses, reads the inbox, and drops reports that were read more than `memory` ticks ago.
    void update(const Situation& now, int memory, int lead = 0);
    void broadcast(const Stance& stance, Situation& now) const { Report::broadcast(stance, seen_, now); }

    /// Both are by rising id.
    std::span<const Neighbour> neighbours() const { return neighbours_; }
    /// The newest sighting of each target that is seen or reported.
    std::span<const Sighted> targets() const { return targets_; }
    bool sees(AgentId target) const { return std::ranges::find(seen_, target, &Sighted::id) != seen_.end(); }

    /// Lists the neighbours and targets, and draws the targets that are known by report alone.
    void giveAccount(const Telling& telling, Account& account) const;

private:
    void read(const Message& message, const Situation& now);

    std::vector<Neighbour> neighbours_;
    std::vector<Sighted> seen_;
    std::vector<Sighted> targets_;
};

/// Puts a sighting in a list that is by rising id, unless the list has one as new.
template <class Item>
void keepNewest(std::vector<Item>& targets, const Item& sighting) {
    const auto place = std::ranges::lower_bound(targets, sighting.id, {}, &Item::id);
    if (place == targets.end() || place->id != sighting.id) {
        targets.insert(place, sighting);
    } else if (sighting.stamp > place->stamp) {
        *place = sighting;
    }
}

} // namespace antenna::baselines
