#pragma once

#include "core/base/names.hpp"
#include "core/space/world.hpp"
#include "core/strategy/account.hpp"
#include "core/strategy/situation.hpp"

namespace antenna {

/// Glyphs that have a front point the way their agent faces.
enum class Glyph : std::uint8_t { Disc, Diamond, Arrow, Bird, Fish, Ant, Soldier, Queen, Crumb };

/// A reach that an overlay can show.
struct Radius {
    /// "sense" and "radio" for followers and targets; a model's own word otherwise, as in "smell".
    std::string name;
    double length = 0;
    /// In degrees, about the facing.
    double angle = 360;
};

struct Look {
    Glyph glyph = Glyph::Disc;
    Colour colour = colours::grey;
    /// Half the glyph's length, in the world's units. 0 for a marker of one size at any zoom.
    double size = 0;
    std::vector<Radius> radii;
};

/// In joules: at the start, and for each tick, length and byte.
struct Battery {
    double capacity = 0;
    double idle = 0;
    double move = 0;
    double send = 0;
};

/// Agents that share a kind, abilities and a look.
struct Group {
    Kind kind = Kind::Target;
    /// Its agents' names, before the number.
    std::string stem;
    Abilities abilities;
    /// The followers that each of its targets needs. Of followers, the scenario's.
    int k = 0;
    Look look;
    /// How near a place must be to a target to count for it. By default, a quarter of the sense radius.
    std::optional<double> matchRadius = std::nullopt;
    /// The chance that an agent fails, on each tick.
    double failureRate = 0;
    std::optional<Battery> battery = std::nullopt;
    /// Whether recorded tracks put its agents where they are.
    bool recorded = false;
    /// The run info's revision when this last changed.
    std::uint64_t revision = 0;
};

/// A number that a model reports on every tick.
struct Gauge {
    /// Its column in a series, as in "polarisation".
    std::string name;
    /// Gauges with one title share a plot, as in "Population".
    std::string plot;
    Colour colour = colours::blue;
};

/// All that changes seldom. Frames share one until it does; its lists only ever grow.
struct RunInfo {
    World world;
    Tick warmup = 0;
    std::vector<std::string> kinds{"target", "follower"};
    std::vector<Group> groups;
    Names names;
    std::vector<std::string> messageTypes;
    /// By the name of a type. It may lack some.
    std::map<std::string, MessageLook> messageLooks;
    std::vector<Gauge> gauges;
    /// Rises with each change, so that a recorder need keep no copy to see what is new. 0 if it was unpacked.
    std::uint64_t revision = 0;

    /// See MessageLook::claimed.
    bool claims(const std::string& type) const {
        return messageLooks.contains(type) && messageLooks.at(type).claimed;
    }
    bool claimsAny() const {
        return std::ranges::any_of(messageLooks, [](const auto& look) { return look.second.claimed; });
    }
    const std::string& nameOf(Kind kind) const { return kinds[static_cast<std::size_t>(kind)]; }
};

} // namespace antenna
