#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/theme/theme.hpp"

#include <QFontMetricsF>
#include <QPainter>

#include <algorithm>
#include <vector>

namespace antenna::gui {
namespace {

/// In a larger crowd everyone is near someone, and the counts would hide it.
constexpr std::size_t mostAgentsCounted = 300;

} // namespace

QRectF paintCount(QPainter& painter, QPointF at, int count, const QColor& colour) {
    QFont font = painter.font();
    font.setPixelSize(10);
    font.setBold(true);
    const QString text = QString::number(count);
    const double width = std::max(13.0, QFontMetricsF(font).horizontalAdvance(text) + 5);
    const QRectF badge(at.x() - width / 2, at.y() - 6.5, width, 13);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(badge, 6.5, 6.5);
    painter.setFont(font);
    painter.setPen(theme().paper);
    painter.drawText(badge, Qt::AlignCenter | Qt::TextDontClip, text);
    painter.restore();
    return badge;
}

void paintHeaps(PaintContext& context) {
    if (context.sprites.size() > mostAgentsCounted || context.marker < 3) {
        return;
    }
    std::vector<const PaintContext::Sprite*> uncounted;
    for (const PaintContext::Sprite& sprite : context.sprites) {
        if (sprite.body->kind == Kind::Follower) {
            uncounted.push_back(&sprite);
        }
    }
    // A target hides even one follower.
    for (const Kind kind : {Kind::Target, Kind::Follower}) {
        for (const PaintContext::Sprite& top : context.sprites) {
            if (top.body->kind != kind ||
                (kind == Kind::Follower && std::ranges::count(uncounted, &top) == 0)) {
                continue;
            }
            const double reach = top.size * (kind == Kind::Target ? 1.2 : 0.7);
            QRgb colour = 0;
            const auto count =
                static_cast<int>(std::erase_if(uncounted, [&](const PaintContext::Sprite* other) {
                    const QPointF apart = other->at - top.at;
                    const bool under = QPointF::dotProduct(apart, apart) < reach * reach;
                    colour = under ? other->colour : colour;
                    return under;
                }));
            if (count > (kind == Kind::Target ? 0 : 1)) {
                const double off = top.size * (kind == Kind::Target ? 1.25 : 0.6) + 4;
                context.reserve(
                    paintCount(context.canvas.painter(), top.at + QPointF(-off, off), count, colour));
            }
        }
    }
}

} // namespace antenna::gui
