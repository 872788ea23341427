#include "core/import/maps/map.hpp"

#include "core/space/polygon.hpp"
#include "core/space/ways/navigator.hpp"

namespace antenna {
namespace {

/// By part, the share of the image's edges that it runs along.
std::vector<double> sharesOfEdges(const Map& plan, const World& world) {
    constexpr int samples = 100;
    std::vector<double> shares(world.navigator().parts().size());
    forEachCorner(plan.edges, [&](Vec2 before, Vec2 from, Vec2 to) {
        for (int sample = 0; sample < samples; ++sample) {
            const Vec2 point = from + (to - from) * ((sample + 0.5) / samples) + (before - from) * 1e-5;
            if (world.bounds().contains(point) && !world.inObstacle(point)) {
                shares[world.navigator().partAt(point)] += 0.25 / samples;
            }
        }
    });
    return shares;
}

} // namespace

std::vector<Vec2> possibleStarts(const Map& plan, const World& world, double metre) {
    constexpr std::size_t mostNamed = 10;
    const Navigator& navigator = world.navigator();
    const auto& parts = navigator.parts();
    if (parts.size() < 2 || world.wraps() || plan.obstacles.empty()) {
        return {};
    }
    const std::vector<double> shares = sharesOfEdges(plan, world);
    const auto outside = static_cast<std::uint32_t>(std::ranges::max_element(shares) - shares.begin());
    const double largest = parts[outside == 0 ? 1 : 0].area;
    if (shares[outside] < 0.5 || largest < metre * metre) {
        return {};
    }
    std::vector<Vec2> points;
    for (std::uint32_t part = 0; part < parts.size() && points.size() < mostNamed; ++part) {
        if (part != outside && parts[part].area >= std::max(metre * metre, largest / 10)) {
            points.push_back(navigator.pointIn(part));
        }
    }

    // What lies within may be no more than a hollow pillar in a yard.
    Box drawing = plan.obstacles.front().bounds;
    for (const Obstacle& obstacle : plan.obstacles) {
        drawing = drawing.joinedWith(obstacle.bounds);
    }
    if (outside == 0 && (shares[outside] < 0.9 || largest < drawing.size().x * drawing.size().y / 10)) {
        points.push_back(navigator.pointIn(outside));
    }
    return points;
}

} // namespace antenna
