#pragma once

#include "core/engine/neighbourhood.hpp"
#include "core/network/bus.hpp"

namespace antenna {

/// A message carries as far as its sender's `comm_radius`, through any obstacle. Mailboxes are slots.
class RadioRange final : public Airspace {
public:
    RadioRange(const WorldState& state, Neighbourhood& neighbourhood)
        : state_(&state), neighbourhood_(&neighbourhood) {}

    std::span<Slot> inRange(Slot sender, Kind kind, std::vector<Slot>& scratch) const override {
        const Body& body = state_->bodies()[sender];
        return neighbourhood_->within(kind, body.position, state_->groupOf(body).abilities.commRadius,
                                      scratch);
    }

    bool reaches(Slot sender, Slot recipient) const override {
        const Body& body = state_->bodies()[sender];
        const double radius = state_->groupOf(body).abilities.commRadius;
        return state_->world().squaredDistance(body.position, state_->bodies()[recipient].position) <=
               radius * radius;
    }

private:
    const WorldState* state_;
    Neighbourhood* neighbourhood_;
};

} // namespace antenna
