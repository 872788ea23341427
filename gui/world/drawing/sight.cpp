#include "gui/world/drawing/sight.hpp"

namespace antenna::gui {

std::vector<Vec2> outlineOfSight(const Body& body, const Radius& radius, const World& world,
                                 double precision) {
    struct Ray {
        double angle;
        double reach;
    };
    const auto cast = [&](double angle) {
        const auto contact = world.firstObstacle(body.position, direction(angle) * radius.length);
        return Ray{angle, radius.length * (contact ? contact->share : 1)};
    };
    const double sweep = std::min(radius.angle, 360.0);
    const double first = sweep < 360 ? angleOf(body.facing) - sweep / 2 : 0;
    const int steps = static_cast<int>(std::ceil(sweep / 3));

    std::vector<Vec2> outline(sweep < 360 ? 1 : 0);
    bool cut = false;
    Ray last = cast(first);
    outline.push_back(direction(last.angle) * last.reach);
    for (int step = 1; step <= steps; ++step) {
        for (std::vector ahead{cast(first + sweep * step / steps)}; !ahead.empty();) {
            const Ray next = ahead.back();
            // Where the reach jumps, the edge of a shadow lies between the two.
            const double apart = toRadians(next.angle - last.angle) * std::max(next.reach, last.reach);
            if (apart > precision && std::abs(next.reach - last.reach) > apart) {
                ahead.push_back(cast((last.angle + next.angle) / 2));
                continue;
            }
            last = next;
            ahead.pop_back();
            cut = cut || last.reach < radius.length;
            outline.push_back(direction(last.angle) * last.reach);
        }
    }
    return cut ? outline : std::vector<Vec2>();
}

} // namespace antenna::gui
