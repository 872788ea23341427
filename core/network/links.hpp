#pragma once

#include "core/base/slot.hpp"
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
    virtual const World& world() const = 0;
    virtual Link between(Slot sender, Slot recipient) const = 0;
};

} // namespace antenna
