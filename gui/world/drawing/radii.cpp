#include "core/engine/run_info.hpp"
#include "core/space/clipping.hpp"
#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/paint_context.hpp"

#include <QPainter>

namespace antenna::gui {
namespace {

/// The outline of what an agent sees within a radius, as offsets from it, right to about `precision`.
/// Empty if no obstacle cuts its view.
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

// All in pixels: what QPainter can stroke and fill, and what a Raster can, in a few milliseconds.
constexpr double smoothOutlineBudget = 40'000;
constexpr double fillBudget = 3'000'000;
constexpr double hastyOutlineBudget = 1'200'000;
constexpr double smallestVisibleRadius = 2.5;

struct Reach {
    const Body* body;
    const Radius* radius;
    QPointF centre;
};

/// A group's first radius is solid and filled; the others are told apart by their dashes.
Qt::PenStyle styleOf(const Look& look, const Radius& radius) {
    constexpr std::array dashes{Qt::DashLine, Qt::DashDotLine, Qt::DashDotDotLine};
    const auto place = static_cast<std::size_t>(&radius - look.radii.data());
    return place == 0 ? Qt::SolidLine : dashes[(place - 1) % dashes.size()];
}

/// Sight ends at obstacles, except where there is so much to draw that the canvas is in haste.
void paintReach(PaintContext& context, const Reach& reach, QRgb outline, QRgb fill, Qt::PenStyle style) {
    const auto& [body, radius, centre] = reach;
    const double scale = context.camera.scale;
    std::vector<Vec2> sight;
    if (radius->name == "sense" && !context.world.obstacles().empty() && !context.canvas.hasty()) {
        // Zoomed far in, a pixel's precision would take millions of rays along each wall.
        constexpr double mostPixels = 4000;
        sight =
            outlineOfSight(*body, *radius, context.world, std::max(1 / scale, radius->length / mostPixels));
    }
    if (sight.empty()) {
        context.canvas.sector(centre, radius->length * scale, onScreen(body->facing), radius->angle, outline,
                              fill, style);
        return;
    }
    QPainter& painter = context.canvas.painter();
    painter.setPen(QPen(QColor::fromRgba(outline), 1, style));
    painter.setBrush(qAlpha(fill) > 0 ? QBrush(QColor::fromRgba(fill)) : QBrush());
    std::ranges::for_each(
        sight, [&](Vec2& point) { point = Vec2{centre.x(), centre.y()} + Vec2{point.x, -point.y} * scale; });
    const QRectF room = context.canvas.clip().adjusted(-4, -4, 4, 4);
    for (const std::vector<Vec2>& ring :
         clipping::cutTo({{room.left(), room.top()}, {room.right(), room.bottom()}}, {sight})) {
        QPolygonF pixels;
        std::ranges::for_each(ring, [&](Vec2 point) { pixels << QPointF(point.x, point.y); });
        painter.drawPolygon(pixels);
    }
}

std::vector<Reach> reachesInView(const PaintContext& context) {
    const RunInfo& info = *context.frame.info;
    std::vector<std::vector<const Radius*>> shown(info.groups.size());
    for (std::size_t group = 0; group < shown.size(); ++group) {
        for (const Radius& radius : info.groups[group].look.radii) {
            if (radius.length * context.camera.scale >= smallestVisibleRadius &&
                context.scene.layers.has(radiusKey(info, info.groups[group], radius))) {
                shown[group].push_back(&radius);
            }
        }
    }
    std::vector<Reach> reaches;
    for (const Body& body : context.frame.bodies) {
        for (const Radius* radius : shown[body.group]) {
            context.forEachSpot(body.position, radius->length * context.camera.scale,
                                [&](QPointF centre) { reaches.push_back({&body, radius, centre}); });
        }
    }
    return reaches;
}

void paintRadiiOf(PaintContext& context, const Body& body) {
    const Look& look = context.frame.groupOf(body).look;
    const QColor colour = theme().of(look.colour);
    for (const Radius& radius : look.radii) {
        const double pixels = radius.length * context.camera.scale;
        const Qt::PenStyle style = styleOf(look, radius);
        context.forEachSpot(body.position, pixels, [&](QPointF centre) {
            paintReach(
                context, {&body, &radius, centre}, faded(colour.rgb(), look.radii.size() <= 2 ? 0.7 : 0.45),
                style == Qt::SolidLine && look.radii.size() <= 2 ? faded(colour.rgb(), 0.06) : 0, style);
            if (pixels > 30 && context.scene.selected.size() == 1) {
                const Vec2 way = radius.angle < 360 ? body.facing : direction(60);
                context.label(centre + onScreen(way) * pixels, 1, qt(wordsFor(radius)), colour);
            }
        });
    }
}

} // namespace

void paintRadii(PaintContext& context) {
    const std::vector<Reach> reaches = reachesInView(context);
    const QRectF& view = context.canvas.clip();
    const double viewArea = std::max(1.0, view.width() * view.height());
    double outline = 0;
    double area = 0;
    for (const Reach& reach : reaches) {
        const double pixels = reach.radius->length * context.camera.scale;
        const double sweep = toRadians(std::min(reach.radius->angle, 360.0));
        outline += std::min(sweep * pixels, 2 * (view.width() + view.height())) + 20;
        area += std::min(sweep * pixels * pixels / 2, viewArea);
    }
    context.canvas.setHasty(outline > smoothOutlineBudget);
    // Where outlines would cover the view several times over, a sample of them says as much.
    const auto every = static_cast<AgentId>(outline / hastyOutlineBudget) + 1;
    const double strength = std::clamp(0.12 * viewArea * every / outline, 0.12, 0.28);
    const double fill = area < fillBudget ? std::min(0.035, 0.07 * viewArea / area) : 0;

    std::pair<const Look*, QRgb> latest{nullptr, 0};
    for (const Reach& reach : reaches) {
        if (reach.body->id % every != 0 || !reach.body->active) {
            continue;
        }
        const Look& look = context.frame.groupOf(*reach.body).look;
        if (latest.first != &look) {
            latest = {&look, theme().of(look.colour).rgb()};
        }
        const Qt::PenStyle style = styleOf(look, *reach.radius);
        paintReach(context, reach, faded(latest.second, strength),
                   style == Qt::SolidLine ? faded(latest.second, fill) : 0, style);
    }

    context.canvas.setHasty(false);
    for (const AgentId agent : context.scene.selected) {
        if (const Body* body = context.frame.bodies.find(agent)) {
            paintRadiiOf(context, *body);
        }
    }
}

} // namespace antenna::gui
