#include "core/strategy/behaviour.hpp"

#include "core/base/json.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

std::string extentText(const Box& box) {
    return fmt::format("x {:.10g} to {:.10g}, y {:.10g} to {:.10g}", box.low.x, box.high.x, box.low.y,
                       box.high.y);
}

} // namespace

void Review::error(std::string_view key, std::string text) const {
    errors.push_back({.path = pathTo(path, key), .text = std::move(text)});
}

void Review::warn(std::string_view key, std::string text) const {
    // A slip that every group repeats is worth saying once.
    constexpr std::size_t mostWarnings = 100;
    if (warnings.size() < mostWarnings &&
        std::ranges::find(warnings, text, &Problem::text) == warnings.end()) {
        warnings.push_back({.path = pathTo(path, key), .text = std::move(text)});
    }
}

bool Review::requireInside(std::string_view key, const Box& box) const {
    if (world.bounds().contains(box.low) && world.bounds().contains(box.high)) {
        return true;
    }
    error(key, box.low == box.high ? fmt::format("[{}, {}] is outside the world ({})", box.low.x, box.low.y,
                                                 extentText(world.bounds()))
                                   : fmt::format("needs a world that holds {}, but the world is {}",
                                                 extentText(box), extentText(world.bounds())));
    return false;
}

void Review::requireOpen(std::string_view key, Vec2 point) const {
    if (requireInside(key, {point, point}) && world.inObstacle(point)) {
        error(key, fmt::format("[{}, {}] is inside an obstacle", point.x, point.y));
    }
}

Review Review::inside(std::string_view key) const {
    return {world, latency, pathTo(path, key), errors, warnings};
}

} // namespace antenna
