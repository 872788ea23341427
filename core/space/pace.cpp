#include "core/space/pace.hpp"

namespace antenna {

double safePace(std::span<const Vec2> points, double acceleration) {
    // The rest is kept for steering.
    const double braking = 0.8 * acceleration;
    double pace = HUGE_VAL;
    double distance = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const Vec2 in = points[i] - points[i - 1];
        distance += length(in);
        const bool last = i + 1 == points.size();
        const double turn = last ? 0 : length(unit(points[i + 1] - points[i]) - unit(in));
        if (last || turn > 0) {
            const double there = last ? 0 : braking / turn;
            const double now =
                std::sqrt(braking * braking / 4 + there * there + 2 * braking * distance) - braking / 2;
            pace = std::min(pace, std::max(now, there));
        }
    }
    return pace;
}

} // namespace antenna
