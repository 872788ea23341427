#pragma once

#include "core/engine/world_state.hpp"
#include "core/network/propagation.hpp"
#include "core/space/grid.hpp"

#include <atomic>
#include <bit>
#include <mutex>

namespace antenna {

/// Answers, from any thread, who is near a place at the tick's start. It keeps a grid for each kind
/// and order of radius that is asked for, so neither short nor long reaches pay for the other.
class Neighbourhood {
public:
    explicit Neighbourhood(const WorldState& state) : state_(&state) {}

    /// Call once the tick's bodies are in place. `tableChanged`: any came, went or changed slots.
    void refresh(bool tableChanged, Workers& workers);

    std::span<const Slot> slotsOf(Kind kind) const {
        return layers_[static_cast<std::size_t>(kind)]->members;
    }
    /// Its items are slots.
    const Grid& grid(Kind kind, double radius) {
        Layer& layer = *layers_[static_cast<std::size_t>(kind)];
        const unsigned level = layer.members.size() <= Grid::fewPoints ? 0 : levelOf(radius);
        if ((layer.used.load(std::memory_order_acquire) >> level & 1U) == 0) {
            use(layer, level);
        }
        return layer.grids[level];
    }
    /// The slots of that kind within the radius, in no order to rely on. See Grid::within.
    [[nodiscard]] std::span<Slot> within(Kind kind, Vec2 centre, double radius, std::vector<Slot>& scratch) {
        return grid(kind, radius).within(centre, radius, scratch);
    }
    /// By slot. Null unless there are followers, and few enough bodies.
    const NearRows* rows() const { return hasRows_ ? &rows_ : nullptr; }
    BitRow rowOf(Kind kind) const { return layers_[static_cast<std::size_t>(kind)]->row; }

private:
    static constexpr int levels = 32;

    struct Layer {
        std::vector<Slot> members;
        BitRow row = 0;
        std::vector<Grid::Point> points;
        bool gathered = false;
        std::array<Grid, levels> grids;
        /// A bit for each level, on this tick. A grid that is used is built.
        std::uint32_t built = 0;
        std::atomic<std::uint32_t> used = 0;
    };

    /// Level n serves the radii from half to twice 4^(n - levels / 2).
    static unsigned levelOf(double radius) {
        const int exponent = static_cast<int>(std::bit_cast<std::uint64_t>(radius) >> 52U & 0x7FFU) - 1023;
        return static_cast<unsigned>(std::clamp((exponent + 1 + levels) / 2, 0, levels - 1));
    }
    void findRows();
    void use(Layer& layer, unsigned level);
    void build(Layer& layer, unsigned level, Workers& workers);

    const WorldState* state_;
    std::vector<std::unique_ptr<Layer>> layers_;
    bool hasRows_ = false;
    NearRows rows_;
    std::mutex building_;
    Workers alone_{1};
};

class BodyLinks final : public Links {
public:
    BodyLinks(const WorldState& state, Neighbourhood& neighbourhood)
        : state_(&state), neighbourhood_(&neighbourhood) {}

    std::span<Slot> near(Slot sender, Kind kind, double radii, std::vector<Slot>& scratch) const override {
        const Body& body = state_->bodies()[sender];
        return neighbourhood_->within(kind, body.position, radii * radiusOf(body), scratch);
    }

    bool hasRows() const override { return neighbourhood_->rows() != nullptr; }
    BitRow nearRow(Slot sender, Kind kind) const override {
        return neighbourhood_->rows()->inCommRadius[sender] & neighbourhood_->rowOf(kind);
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
