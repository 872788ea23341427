#pragma once

#include "core/base/types.hpp"
#include "core/network/network_settings.hpp"
#include "core/space/bit_rows.hpp"
#include "core/space/world.hpp"

#include <span>
#include <vector>

namespace antenna {

/// The straight line from a sender to a recipient.
struct Link {
    Vec2 from;
    Vec2 path;
    /// The sender's `comm_radius`.
    double radius = 0;

    bool inRange() const { return squaredLength(path) <= radius * radius; }
};

/// Where the radios are, at the tick's start. It is asked from any thread.
class Links {
public:
    virtual ~Links() = default;
    /// The slots of one kind within `radii` times the sender's radius, its own included. They are kept in
    /// `scratch`.
    virtual std::span<Slot> near(Slot sender, Kind kind, double radii, std::vector<Slot>& scratch) const = 0;
    /// Whether the world is small enough for nearRow().
    virtual bool hasRows() const = 0;
    /// The same slots as near() gives for one radius.
    virtual BitRow nearRow(Slot sender, Kind kind) const = 0;
    virtual const World& world() const = 0;
    virtual Link between(Slot sender, Slot recipient) const = 0;
};

/// Which links work on one tick. It keeps nothing for a pair of agents: every answer is drawn from the seed.
class Propagation {
public:
    Propagation(const NetworkSettings& settings, const World& world, std::uint64_t seed, Tick tick);

    bool fades() const { return settings_->fading.has_value(); }
    /// No link works beyond this many times its sender's radius.
    double reach() const { return reach_; }
    bool works(const Link& link, AgentId a, AgentId b) const {
        return fades() ? survivesFading(link, a, b) : link.inRange();
    }
    /// Whether a pair is in an outage, which only `burst` brings.
    bool isOut(AgentId a, AgentId b) const;

private:
    bool survivesFading(const Link& link, AgentId a, AgentId b) const;

    const NetworkSettings* settings_;
    const World* world_;
    std::uint64_t seed_;
    Tick tick_;
    double reach_ = 1;
};

} // namespace antenna
