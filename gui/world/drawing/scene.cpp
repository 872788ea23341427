#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/theme/theme.hpp"

#include <QPainter>

namespace antenna::gui {
namespace {

constexpr double largestMarker = 7.5;
constexpr double largestGlyph = 4000;
constexpr std::size_t mostAgentsAvoided = 200;

/// For each slot of the frame, the item that is about that agent. Empty if there are no items.
template <class Item>
std::vector<const Item*> bySlot(const Frame& frame, const std::vector<Item>& items, AgentId Item::* agent) {
    std::vector<const Item*> found(items.empty() ? 0 : frame.bodies.size());
    for (const Item& item : items) {
        if (const Slot slot = frame.bodies.slotOf(item.*agent); slot != noSlot) {
            found[slot] = &item;
        }
    }
    return found;
}

} // namespace

Positions positionsOf(const Frame& frame) {
    Positions positions(frame.info->names.size());
    for (const Body& body : frame.bodies) {
        positions[body.id] = body.position;
    }
    return positions;
}

double markerSize(const Frame& frame, const Camera& camera) {
    const Vec2 size = frame.info->world.size() * camera.scale;
    const double spacing =
        std::sqrt(size.x * size.y / std::max(1.0, static_cast<double>(frame.bodies.size())));
    // A small picture of a world has smaller marks.
    return std::clamp(spacing * 0.24, 0.9, std::clamp(std::max(size.x, size.y) / 60, 5.5, largestMarker));
}

double glyphSize(Glyph glyph, double size, const Camera& camera, double marker) {
    if (!(size > 0)) {
        return marker;
    }
    // A crumb's size is its amount, so it may shrink further than a creature.
    const double least = std::min(marker, glyph == Glyph::Crumb ? 1.5 : 6.0);
    return std::clamp(size * camera.scale, least, largestGlyph);
}

PaintContext::PaintContext(QPainter& painter, const Scene& subject)
    : scene(subject), frame(subject.frame), world(frame.info->world), camera(subject.camera),
      visible(camera.visible()), canvas(painter, {{}, camera.size}), marker(markerSize(frame, camera)) {
    gatherSprites();
    if (sprites.size() <= mostAgentsAvoided) {
        for (const Sprite& sprite : sprites) {
            const double half = sprite.size * (sprite.cover != nullptr ? 1.2 : 0.6);
            taken_.emplace_back(sprite.at - QPointF(half, half), QSizeF(2 * half, 2 * half));
        }
    }
}

void PaintContext::gatherSprites() {
    const auto appearances = bySlot(frame, frame.scenery.appearances, &Appearance::agent);
    const auto covers =
        scene.layers.has("cover") ? bySlot(frame, frame.covers, &Cover::target) : std::vector<const Cover*>();
    // Neighbours mostly share a colour, and fitting one to the theme is not free.
    std::pair<Colour, QRgb> latest{0, theme().of(0).rgb()};
    sprites.reserve(frame.bodies.size());
    for (std::size_t slot = 0; slot < frame.bodies.size(); ++slot) {
        const Body& body = frame.bodies[slot];
        const Look& look = frame.groupOf(body).look;
        const Appearance* own = appearances.empty() ? nullptr : appearances[slot];
        const Cover* cover = covers.empty() ? nullptr : covers[slot];
        // A smaller disc would be lost, so it keeps its marker.
        constexpr double smallestDisc = 2.5;
        const double radius = frame.groupOf(body).abilities.radius * camera.scale;
        const double size =
            radius >= smallestDisc
                ? radius
                : glyphSize(look.glyph, own != nullptr && own->size ? *own->size : look.size, camera, marker);
        forEachSpot(body.position, 2 * size, [&](QPointF at) {
            const Colour colour = own != nullptr && own->colour ? *own->colour : look.colour;
            if (colour != latest.first) {
                latest = {colour, theme().of(colour).rgb()};
            }
            const QRgb shown = cover != nullptr ? theme().ofCover(*cover).rgb() : latest.second;
            sprites.push_back({&body, own, cover, at, size, body.active ? shown : faded(shown, 0.3),
                               radius >= smallestDisc});
        });
    }
}

void PaintContext::label(QPointF at, double clearance, const QString& text, const QColor& colour,
                         bool needed) {
    QPainter& painter = canvas.painter();
    const QFontMetricsF metrics(painter.font());
    const QString shown = metrics.elidedText(text.simplified(), Qt::ElideRight, 220);
    const QSizeF size(metrics.horizontalAdvance(shown) + 5, metrics.height());
    const double off = clearance * 0.75;
    const std::array places{QRectF(at + QPointF(off, -off - size.height()), size),
                            QRectF(at + QPointF(off, off), size),
                            QRectF(at + QPointF(-off - size.width(), -off - size.height()), size),
                            QRectF(at + QPointF(-off - size.width(), off), size)};
    const auto* place = std::find_if(places.begin(), places.end(), [&](const QRectF& box) {
        return canvas.clip().contains(box) &&
               std::none_of(taken_.begin(), taken_.end(),
                            [&](const QRectF& other) { return other.intersects(box); });
    });
    if (place == places.end() && !needed) {
        return;
    }
    const QRectF box = place == places.end() ? places[0] : *place;
    taken_.push_back(box);
    if (needed) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(theme().paper, 0.9));
        painter.drawRoundedRect(box, 3, 3);
    }
    painter.setPen(colour);
    painter.drawText(box.topLeft() + QPointF(2.5, metrics.ascent()), shown);
}

void paintScene(QPainter& painter, const Scene& scene) {
    painter.save();
    PaintContext context(painter, scene);
    const QRectF view({}, scene.camera.size);
    const QRectF inside = scene.camera.toPixels(context.world.bounds());
    paintGround(context);
    context.canvas.setClip(inside);
    if (scene.layers.has("fields")) {
        paintFields(context);
    }
    paintRadii(context);
    paintObstacles(context);
    if (scene.layers.has("trails")) {
        paintTrails(context);
    }
    if (scene.layers.has("scenery")) {
        paintShapes(context, scene.frame.scenery.shapes);
    }
    // An agent that touches a wall is drawn whole.
    context.canvas.setClip(context.world.wraps() ? inside : view);
    if (scene.layers.has("links")) {
        paintLinks(context);
    }
    paintMessages(context);
    paintAgents(context);
    if (scene.layers.has("heaps")) {
        paintHeaps(context);
    }
    paintChosenMessage(context);
    paintSelection(context);
    if (scene.layers.has("accounts") && scene.account != nullptr) {
        paintShapes(context, scene.account->shapes);
    }
    context.canvas.setClip(view);
    if (scene.layers.has("names")) {
        paintNames(context);
    }
    if (scene.layers.has("legend")) {
        paintScaleBar(context);
    }
    painter.restore();
}

} // namespace antenna::gui
