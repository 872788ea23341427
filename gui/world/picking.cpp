#include "gui/world/picking.hpp"

#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/scene.hpp"

namespace antenna::gui {

std::vector<AgentId> agentsAt(const Frame& frame, const Camera& camera, QPointF pixel) {
    constexpr double leastReach = 7;
    constexpr double slack = 4;
    const World& world = frame.info->world;
    const Vec2 point = camera.toWorld(pixel);
    // Only inside the world does a torus show what lies beyond its edge.
    const bool wrapped = world.bounds().contains(point);
    const double marker = markerSize(frame, camera);
    std::vector<std::pair<double, AgentId>> found;
    const auto consider = [&](const Body& body, double size) {
        const Vec2 offset = wrapped ? world.offset(point, body.position) : body.position - point;
        const double pixels = length(offset) * camera.scale;
        const double drawn = glyphSize(frame.groupOf(body).look.glyph, size, camera, marker);
        if (pixels <= std::max(leastReach, drawn + slack)) {
            found.emplace_back(pixels, body.id);
        }
    };
    for (const Body& body : frame.bodies) {
        consider(body, frame.groupOf(body).look.size);
    }
    for (const Appearance& appearance : frame.scenery.appearances) {
        if (const Body* body = frame.bodies.find(appearance.agent); body != nullptr && appearance.size) {
            consider(*body, *appearance.size);
        }
    }
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    std::vector<AgentId> agents(found.size());
    std::transform(found.begin(), found.end(), agents.begin(), [](const auto& item) { return item.second; });
    return agents;
}

std::optional<std::size_t> obstacleAt(const World& world, Vec2 point) {
    for (std::size_t place = world.obstacles().size(); place-- > 0;) {
        const Obstacle& obstacle = world.obstacles()[place];
        const Vec2 centre = obstacle.bounds.centre();
        if (obstacle.contains(point) ||
            (world.bounds().contains(point) && obstacle.contains(centre + world.offset(centre, point)))) {
            return place;
        }
    }
    return std::nullopt;
}

QString describeAgent(const Frame& frame, AgentId agent) {
    const Body* body = frame.bodies.find(agent);
    if (body == nullptr) {
        return {};
    }
    const RunInfo& info = *frame.info;
    QString text = qt(info.names.of(agent)) + ": " + qt(nounFor(info, frame.groupOf(*body))) + " at " +
                   shortNumber(body->position.x) + ", " + shortNumber(body->position.y);
    if (body->following != nobody) {
        text += ", following " + qt(info.names.of(body->following));
    }
    for (const Cover& cover : frame.covers) {
        if (cover.target == agent) {
            text += QString(", covered by %1 of %2").arg(cover.covering).arg(cover.k);
        }
    }
    return body->active ? text : text + ", inactive";
}

} // namespace antenna::gui
