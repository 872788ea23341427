#include "core/engine/neighbourhood.hpp"

namespace antenna {

void Neighbourhood::refresh(bool tableChanged, Workers& workers) {
    while (layers_.size() < state_->info().kinds.size()) {
        layers_.push_back(std::make_unique<Layer>());
    }
    if (tableChanged) {
        for (const auto& layer : layers_) {
            layer->members.clear();
            layer->row = 0;
        }
        for (Slot slot = 0; slot < state_->bodies().size(); ++slot) {
            Layer& layer = *layers_[static_cast<std::size_t>(state_->bodies()[slot].kind)];
            layer.members.push_back(slot);
            layer.row |= slot < bitsInRow ? bitAt(slot) : 0;
        }
    }
    hasRows_ = state_->bodies().size() <= bitsInRow && rowOf(Kind::Follower) != 0;
    if (hasRows_) {
        findRows();
    }
    // What the last tick asked for is built now, on all threads. The rest waits until it is asked for.
    for (const auto& layer : layers_) {
        layer->gathered = false;
        layer->built = 0;
        forEachBit(layer->used.exchange(0), [&](unsigned level) { build(*layer, level, workers); });
    }
}

void Neighbourhood::findRows() {
    const Bodies& bodies = state_->bodies();
    for (Slot slot = 0; slot < bodies.size(); ++slot) {
        const Abilities& abilities = state_->groupOf(bodies[slot]).abilities;
        rows_.xs[slot] = bodies[slot].position.x;
        rows_.ys[slot] = bodies[slot].position.y;
        rows_.senseRadii[slot] = abilities.senseRadius;
        rows_.commRadii[slot] = abilities.commRadius;
    }
    rows_.find(state_->world(), bodies.size());
}

void Neighbourhood::use(Layer& layer, unsigned level) {
    const std::scoped_lock lock(building_);
    if ((layer.built >> level & 1U) == 0) {
        build(layer, level, alone_);
    }
    layer.used |= 1U << level;
}

void Neighbourhood::build(Layer& layer, unsigned level, Workers& workers) {
    if (!std::exchange(layer.gathered, true)) {
        layer.points.resize(layer.members.size());
        workers.forEachChunk(layer.members.size(), [&](const Chunk& chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                layer.points[i] = {state_->bodies()[layer.members[i]].position, layer.members[i]};
            }
        });
    }
    layer.grids[level].build(state_->world(), layer.points,
                             std::ldexp(1, 2 * static_cast<int>(level) - levels), workers);
    layer.built |= 1U << level;
}

} // namespace antenna
