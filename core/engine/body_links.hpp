#pragma once

#include "core/engine/neighbourhood.hpp"
#include "core/network/links.hpp"

namespace antenna {

class BodyLinks final : public Links {
public:
    BodyLinks(const WorldState& state, Neighbourhood& neighbourhood)
        : state_(&state), neighbourhood_(&neighbourhood) {}

    std::span<Slot> near(Slot sender, Kind kind, double radii, std::vector<Slot>& scratch) const override {
        const Body& body = state_->bodies()[sender];
        return neighbourhood_->within(kind, body.position, radii * radiusOf(body), scratch);
    }

    const World& world() const override { return state_->world(); }

    Link between(Slot sender, Slot recipient) const override {
        const Body& body = state_->bodies()[sender];
        return {body.position, state_->world().offset(body.position, state_->bodies()[recipient].position),
                radiusOf(body)};
    }

private:
    double radiusOf(const Body& body) const { return state_->groupOf(body).abilities.commRadius; }

    const WorldState* state_;
    Neighbourhood* neighbourhood_;
};

} // namespace antenna
