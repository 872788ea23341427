#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>

#include <algorithm>

namespace antenna::gui {
namespace {

constexpr std::size_t mostSmoothAgents = 200;
constexpr std::size_t mostSmoothTrailSteps = 8000;
constexpr std::size_t mostAgentsWithTrails = 1500;
constexpr std::size_t mostNames = 60;
/// In square pixels of the world.
constexpr double roomForAName = 4000;
constexpr int mostCoverArcs = 12;

double coverRadius(double size) {
    return size * 1.65;
}

void paintHit(PaintContext& context, const PaintContext::Sprite& sprite) {
    constexpr int rays = 8;
    const double inner = sprite.size + 2;
    for (int ray = 0; ray < rays; ++ray) {
        const QPointF way = onScreen(direction(360.0 * ray / rays + 20 * (context.frame.tick % 2)));
        context.canvas.line(sprite.at + way * inner, sprite.at + way * (inner + (ray % 2 == 0 ? 6 : 3.5)),
                            faded(theme().under.rgb(), 0.85), 1.3);
    }
}

/// A disc to scale, with a line to its front.
void paintBody(PaintContext& context, const PaintContext::Sprite& sprite, double radius) {
    context.canvas.circle(sprite.at, radius, sprite.colour,
                          faded(sprite.colour, 0.3 * qAlpha(sprite.colour) / 255));
    context.canvas.line(sprite.at, sprite.at + onScreen(sprite.body->heading) * radius, sprite.colour, 2);
}

void paintSprite(PaintContext& context, const PaintContext::Sprite& sprite, QRgb edge) {
    Canvas& canvas = context.canvas;
    const QPointF front = onScreen(sprite.body->facing);
    if (sprite.cover != nullptr && sprite.size >= 3) {
        if (canvas.hasty()) {
            canvas.circle(sprite.at, coverRadius(sprite.size), sprite.colour);
        } else {
            paintCoverRing(canvas.painter(), sprite.at, coverRadius(sprite.size), *sprite.cover);
        }
    }
    const double size = sprite.cover != nullptr && sprite.size >= 3 ? sprite.size * 0.8 : sprite.size;
    if (sprite.toScale) {
        paintBody(context, sprite, sprite.size);
    } else {
        canvas.glyph(context.frame.groupOf(*sprite.body).look.glyph, sprite.at, front, size, sprite.colour,
                     edge);
    }
    if (sprite.appearance != nullptr && sprite.appearance->laden) {
        canvas.glyph(Glyph::Crumb, sprite.at + front * (size * 1.2), front, std::max(1.0, size * 0.42),
                     theme().exact.rgb());
    }
    if (sprite.appearance != nullptr && sprite.appearance->hit) {
        paintHit(context, sprite);
    }
}

/// Food lies under those who come for it, and a target shows over the followers that sit on it.
int storeyOf(const PaintContext& context, const Body& body) {
    return body.kind == Kind::Target ? 2 : context.frame.groupOf(body).look.glyph == Glyph::Crumb ? 0 : 1;
}

bool isSelected(const PaintContext& context, AgentId agent) {
    const auto& selected = context.scene.selected;
    return std::find(selected.begin(), selected.end(), agent) != selected.end();
}

} // namespace

void paintCoverRing(QPainter& painter, QPointF at, double radius, const Cover& cover) {
    const QColor colour = theme().ofCover(cover);
    const QRectF box(at.x() - radius, at.y() - radius, 2 * radius, 2 * radius);
    const int arcs = std::clamp(cover.k, 1, mostCoverArcs);
    const double bold = static_cast<double>(cover.covering) * arcs / std::max(1, cover.k);
    const double span = 360.0 / arcs;
    const double gap = arcs > 1 ? std::min(26.0, span / 3) : 0;
    painter.setBrush(Qt::NoBrush);
    for (int arc = 0; arc < arcs; ++arc) {
        const bool filled = arc + 1 <= bold;
        painter.setPen(QPen(withAlpha(colour, filled ? 1 : 0.7), filled ? radius * 0.23 : 1, Qt::SolidLine,
                            Qt::FlatCap));
        painter.drawArc(box, qRound((90 - arc * span - gap / 2) * 16), qRound((gap - span) * 16));
    }
    if (cover.covering > cover.k) {
        painter.setPen(QPen(colour, 1));
        painter.drawEllipse(at, radius * 1.3, radius * 1.3);
    }
}

void paintTrails(PaintContext& context) {
    const std::vector<const Positions*>& past = context.scene.past;
    const bool everyone = context.sprites.size() <= mostAgentsWithTrails;
    context.canvas.setHasty(everyone && context.sprites.size() * past.size() > mostSmoothTrailSteps);
    const bool fading = context.scene.layers.trailTicks != Layers::permanentTrail;
    const Body* previous = nullptr;
    for (const PaintContext::Sprite& sprite : context.sprites) {
        const bool selected = isSelected(context, sprite.body->id);
        if (std::exchange(previous, sprite.body) == sprite.body || !(everyone || selected)) {
            continue;
        }
        const double strength = (selected ? 0.9 : 0.4) * qAlpha(sprite.colour) / 255;
        Vec2 later = sprite.body->position;
        for (std::size_t age = 0; age < past.size(); ++age) {
            const Positions& positions = *past[age];
            if (sprite.body->id >= positions.size() || !positions[sprite.body->id]) {
                break;
            }
            const Vec2 earlier = *positions[sprite.body->id];
            const double freshness =
                fading ? 1 - static_cast<double>(age) / static_cast<double>(past.size()) : 0.7;
            if (earlier != later) {
                context.forEachSpan(later, earlier, [&](QPointF from, QPointF to) {
                    context.canvas.line(from, to, faded(sprite.colour, strength * freshness), 1.5);
                });
            }
            later = earlier;
        }
    }
}

void paintAgents(PaintContext& context) {
    context.canvas.setHasty(context.sprites.size() > mostSmoothAgents);
    const QRgb edge = theme().paper.rgb();
    for (int storey = 0; storey < 3; ++storey) {
        for (const PaintContext::Sprite& sprite : context.sprites) {
            if (storeyOf(context, *sprite.body) == storey) {
                paintSprite(context, sprite, edge);
            }
        }
    }
}

void paintSelection(PaintContext& context) {
    if (context.scene.selected.empty() && context.scene.gapTarget == nobody) {
        return;
    }
    QPainter& painter = context.canvas.painter();
    for (const PaintContext::Sprite& sprite : context.sprites) {
        const bool selected = isSelected(context, sprite.body->id);
        if (!selected && sprite.body->id != context.scene.gapTarget) {
            continue;
        }
        const double radius = sprite.size * (sprite.cover != nullptr ? 2 : 1.3) + 4;
        const QColor colour = selected ? theme().accent : theme().under;
        painter.setBrush(Qt::NoBrush);
        painter.setPen(QPen(withAlpha(colour, 0.22), 6));
        painter.drawEllipse(sprite.at, radius + 2, radius + 2);
        painter.setPen(QPen(colour, 1.5));
        painter.drawEllipse(sprite.at, radius, radius);
        // Again, in case it lies under others.
        context.canvas.setHasty(false);
        paintSprite(context, sprite, theme().paper.rgb());
        context.label(sprite.at, radius + 3, qt(context.frame.info->names.of(sprite.body->id)), colour, true);
    }
}

void paintNames(PaintContext& context) {
    // A colony goes by its queen's name.
    const auto isQueen = [&](const PaintContext::Sprite& sprite) {
        return context.frame.groupOf(*sprite.body).look.glyph == Glyph::Queen;
    };
    if (static_cast<std::size_t>(std::ranges::count_if(context.sprites, isQueen)) <= mostNames) {
        for (const PaintContext::Sprite& sprite : context.sprites) {
            if (isQueen(sprite) && !isSelected(context, sprite.body->id)) {
                context.label(sprite.at, sprite.size + 2, qt(context.frame.info->names.of(sprite.body->id)),
                              theme().ink, true);
            }
        }
    }
    // Of the rest, only these two kinds talk, and so are spoken of by name.
    for (const Kind kind : {Kind::Target, Kind::Follower}) {
        const auto named =
            std::count_if(context.sprites.begin(), context.sprites.end(),
                          [&](const PaintContext::Sprite& sprite) { return sprite.body->kind <= kind; });
        const Vec2 pixels = context.world.size() * context.camera.scale;
        if (static_cast<std::size_t>(named) > mostNames ||
            pixels.x * pixels.y < roomForAName * static_cast<double>(named)) {
            return;
        }
        for (const PaintContext::Sprite& sprite : context.sprites) {
            const AgentId agent = sprite.body->id;
            if (sprite.body->kind == kind && !isSelected(context, agent) &&
                agent != context.scene.gapTarget &&
                context.camera.toPixel(sprite.body->position) == sprite.at) {
                context.label(sprite.at, kind == Kind::Target ? coverRadius(sprite.size) + 2 : sprite.size,
                              qt(context.frame.info->names.of(agent)),
                              kind == Kind::Target ? theme().ink : theme().faintInk);
            }
        }
    }
}

} // namespace antenna::gui
