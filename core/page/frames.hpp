#pragma once

#include "core/base/json.hpp"
#include "core/engine/frame.hpp"

#include <nlohmann/json.hpp>

#include <map>

namespace antenna::page {

/// A page's coordinates are whole numbers of a small unit, from the world's low corner.
struct Lattice {
    explicit Lattice(const World& world)
        : low(world.bounds().low), unit(std::max(world.size().x, world.size().y) / (1 << 16)) {}

    std::int64_t of(double length) const { return std::llround(std::clamp(length / unit, -1e9, 1e9)); }
    /// x and y in turn.
    Json of(std::span<const Vec2> points) const;

    Vec2 low;
    double unit;
};

/// Each is a list of rings.
Json obstaclesJson(const World& world);

/// Turns the consecutive frames of one chunk into JSON. A part that has not changed is left out.
class FrameWriter {
public:
    Json next(const Frame& frame);

private:
    void addBodies(const Frame& frame, Json& parts);

    Json last_ = Json::object();
    std::map<AgentId, std::pair<std::int64_t, std::int64_t>> places_;
    int count_ = 0;
};

} // namespace antenna::page
