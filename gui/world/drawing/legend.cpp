#include "gui/world/drawing/paint_context.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QPainter>

#include <map>

namespace antenna::gui {
namespace {

constexpr double swatchWidth = 22;
constexpr double keySpacing = 14;
constexpr double legendMargin = 6;
constexpr std::size_t mostLegendRows = 3;

struct LegendKey {
    QString text;
    /// Draws the swatch about a point.
    std::function<void(QPainter&, QPointF)> draw;
    double width = 0;
};

LegendKey lineKey(QString text, const QColor& colour, Qt::PenStyle style, bool headed) {
    return {std::move(text), [=](QPainter& painter, QPointF at) {
                painter.setPen(QPen(colour, 1.4, style, Qt::FlatCap));
                painter.drawLine(at - QPointF(8, 0), at + QPointF(headed ? 4 : 8, 0));
                if (headed) {
                    paintArrowHead(painter, at + QPointF(8, 0), at, 7, colour);
                }
            }};
}

LegendKey coverKey(QString text, int covering) {
    return {std::move(text), [covering](QPainter& painter, QPointF at) {
                const Cover cover{.k = 2, .covering = covering};
                paintCoverRing(painter, at, 6.5, cover);
                paintGlyph(painter, Glyph::Diamond, at, {1, 0}, 3.5, theme().ofCover(cover));
            }};
}

std::vector<LegendKey> legendKeys(const Frame& frame, const Layers& layers) {
    const RunInfo& info = *frame.info;
    // A kind whose groups differ in colour is shown in none of them.
    std::map<Kind, std::pair<Glyph, std::optional<Colour>>> kinds;
    for (const Group& group : info.groups) {
        auto& colour =
            kinds.try_emplace(group.kind, group.look.glyph, group.look.colour).first->second.second;
        colour = colour == group.look.colour ? colour : std::nullopt;
    }
    std::vector<LegendKey> keys;
    for (const auto& [kind, look] : kinds) {
        if (kind == Kind::Target && layers.has("cover")) {
            keys.insert(keys.end(),
                        {coverKey("target under K", 1), coverKey("at K", 2), coverKey("over K", 3)});
            continue;
        }
        const QColor colour = look.second ? theme().of(*look.second) : theme().ink;
        keys.push_back({qt(info.nameOf(kind)), [glyph = look.first, colour](QPainter& painter, QPointF at) {
                            paintGlyph(painter, glyph, at, {1, 0}, glyph == Glyph::Crumb ? 4.5 : 6.5, colour);
                        }});
    }
    if (layers.has("links") && kinds.contains(Kind::Follower)) {
        keys.push_back(lineKey("covers", theme().faintInk, Qt::SolidLine, false));
        keys.push_back(lineKey("seeks", theme().faintInk, Qt::DashLine, false));
    }
    if (layers.has("messages") || layers.has("broadcasts")) {
        for (MessageTypeId type = 0; type < std::min<std::size_t>(info.messageTypes.size(), 12); ++type) {
            keys.push_back(
                lineKey(qt(info.messageTypes[type]), theme().ofMessage(info, type), Qt::SolidLine, true));
        }
    }
    if (layers.has("fields")) {
        for (const Field& field : frame.scenery.fields) {
            keys.push_back(
                {qt(field.name), [colour = theme().of(field.colour)](QPainter& painter, QPointF at) {
                     painter.fillRect(QRectF(at - QPointF(7, 5), QSizeF(14, 10)), withAlpha(colour, 0.55));
                 }});
        }
    }
    return keys;
}

std::vector<std::vector<LegendKey>> legendRows(const Frame& frame, const Layers& layers, const QFont& font,
                                               double width) {
    const QFontMetricsF metrics(font);
    std::vector<std::vector<LegendKey>> rows;
    double used = 0;
    for (LegendKey& key : legendKeys(frame, layers)) {
        key.text = metrics.elidedText(key.text.simplified(), Qt::ElideRight, 140);
        key.width = swatchWidth + metrics.horizontalAdvance(key.text) + keySpacing;
        if (rows.empty() || used + key.width > width) {
            if (rows.size() == mostLegendRows) {
                break;
            }
            rows.emplace_back();
            used = 0;
        }
        used += key.width;
        rows.back().push_back(std::move(key));
    }
    return rows;
}

double legendRowHeight(const QFont& font) {
    return std::ceil(QFontMetricsF(font).height()) + 6;
}

} // namespace

double legendHeight(const Frame& frame, const Layers& layers, const QFont& font, double width) {
    const auto rows = layers.has("legend") ? legendRows(frame, layers, font, width).size() : 0;
    return rows == 0 ? 0 : static_cast<double>(rows) * legendRowHeight(font) + legendMargin;
}

void paintLegend(QPainter& painter, const QRectF& strip, const Frame& frame, const Layers& layers) {
    if (strip.isEmpty()) {
        return;
    }
    painter.save();
    painter.fillRect(strip, theme().window);
    painter.setRenderHint(QPainter::Antialiasing);
    const QFontMetricsF metrics(painter.font());
    const double height = legendRowHeight(painter.font());
    double middle = strip.top() + height / 2 + 1;
    for (const auto& row : legendRows(frame, layers, painter.font(), strip.width())) {
        double x = strip.center().x() + keySpacing / 2;
        for (const LegendKey& key : row) {
            x -= key.width / 2;
        }
        for (const LegendKey& key : row) {
            key.draw(painter, {x + 9, middle});
            painter.setPen(theme().faintInk);
            painter.drawText(QPointF(x + swatchWidth, middle + metrics.ascent() - metrics.height() / 2),
                             key.text);
            x += key.width;
        }
        middle += height;
    }
    painter.restore();
}

} // namespace antenna::gui
