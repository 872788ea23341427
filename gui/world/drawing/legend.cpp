#include "gui/world/drawing/legend.hpp"

#include "gui/widgets/theme/theme.hpp"
#include "gui/widgets/theme/words.hpp"
#include "gui/world/drawing/paint_context.hpp"

#include <QPainter>

#include <algorithm>
#include <map>
#include <set>
#include <string>

namespace antenna::gui {
namespace {

constexpr double swatchWidth = 22;
constexpr double keySpacing = 12;
constexpr double legendMargin = 6;
constexpr std::size_t mostLegendRows = 3;

using LegendKey = Legend::Key;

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

/// Castes differ most in size, so their keys keep some of that.
double keySizeOf(Glyph glyph) {
    return glyph == Glyph::Crumb ? 4.5 : glyph == Glyph::Queen ? 7.5 : glyph == Glyph::Ant ? 5.5 : 6.5;
}

void addAgentKeys(std::vector<LegendKey>& keys, const RunInfo& info, const Layers& layers) {
    // A kind whose groups differ in colour is shown in none of them.
    std::map<std::pair<Kind, std::string>, std::pair<Glyph, std::optional<Colour>>> kinds;
    for (const Group& group : info.groups) {
        auto& colour =
            kinds.try_emplace({group.kind, nounFor(info, group)}, group.look.glyph, group.look.colour)
                .first->second.second;
        colour = colour == group.look.colour && colour != colours::grey ? colour : std::nullopt;
    }
    for (const auto& [kind, look] : kinds) {
        if (kind.first == Kind::Target && layers.has("cover")) {
            keys.insert(keys.end(),
                        {coverKey("target under K", 1), coverKey("at K", 2), coverKey("over K", 3)});
            continue;
        }
        const QColor colour = look.second ? theme().of(*look.second) : theme().ink;
        keys.push_back({qt(kind.second), [glyph = look.first, colour](QPainter& painter, QPointF at) {
                            paintGlyph(painter, glyph, at, {1, 0}, keySizeOf(glyph), colour);
                        }});
    }
}

void addRadiusKeys(std::vector<LegendKey>& keys, const RunInfo& info, const Layers& layers) {
    std::set<std::string> done;
    for (const Group& group : info.groups) {
        for (const Radius& radius : group.look.radii) {
            if (const std::string key = radiusKey(info, group, radius);
                !layers.has(key) || !done.insert(key).second) {
                continue;
            }
            const std::string owner = group.kind == Kind::Follower ? "" : nounFor(info, group) + " ";
            keys.push_back({qt(owner + wordsFor(radius)),
                            [colour = theme().of(group.look.colour),
                             first = &radius == group.look.radii.data()](QPainter& painter, QPointF at) {
                                painter.setPen(
                                    QPen(withAlpha(colour, 0.7), 1, first ? Qt::SolidLine : Qt::DashLine));
                                painter.setBrush(withAlpha(colour, first ? 0.1 : 0));
                                painter.drawEllipse(at, 7, 7);
                            }});
        }
    }
}

std::vector<LegendKey> legendKeys(const Frame& frame, const Layers& layers) {
    const RunInfo& info = *frame.info;
    const bool followers = std::ranges::count(info.groups, Kind::Follower, &Group::kind) > 0;
    std::vector<LegendKey> keys;
    addAgentKeys(keys, info, layers);
    // So few can be told apart, and a lesson's legend then keeps to one row.
    if (layers.has("heaps") && frame.followers > 3) {
        keys.push_back({"on one spot", [](QPainter& painter, QPointF at) {
                            paintCount(painter, at, 2, theme().of(colours::blue));
                        }});
    }
    addRadiusKeys(keys, info, layers);
    if (layers.has("links") && followers) {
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

} // namespace

Legend::Legend(const std::vector<const Frame*>& frames, const Layers& layers, const QFont& font, double width)
    : width_(width), rowHeight_(std::ceil(QFontMetricsF(font).height()) + 5) {
    const QFontMetricsF metrics(font);
    std::set<QString> listed;
    double used = 0;
    for (const Frame* frame : frames) {
        for (Key& key : layers.has("legend") ? legendKeys(*frame, layers) : std::vector<Key>()) {
            key.text = metrics.elidedText(key.text.simplified(), Qt::ElideRight, 180);
            key.width = swatchWidth + metrics.horizontalAdvance(key.text) + keySpacing;
            const bool fits = !rows_.empty() && used + key.width <= width;
            if (!listed.insert(key.text).second || (!fits && rows_.size() == mostLegendRows)) {
                continue;
            }
            if (!fits) {
                rows_.emplace_back();
                used = 0;
            }
            used += key.width;
            rows_.back().push_back(std::move(key));
        }
    }
}

double Legend::height() const {
    return rows_.empty() ? 0 : static_cast<double>(rows_.size()) * rowHeight_ + legendMargin;
}

void Legend::paint(QPainter& painter, double top) const {
    painter.save();
    painter.fillRect(QRectF(0, top, width_, height()), theme().window);
    painter.setRenderHint(QPainter::Antialiasing);
    const QFontMetricsF metrics(painter.font());
    double middle = top + rowHeight_ / 2 + 1;
    for (const auto& row : rows_) {
        double x = (width_ + keySpacing) / 2;
        for (const Key& key : row) {
            x -= key.width / 2;
        }
        for (const Key& key : row) {
            key.draw(painter, {x + 8, middle});
            painter.setPen(theme().faintInk);
            painter.drawText(QPointF(x + swatchWidth, middle + metrics.ascent() - metrics.height() / 2),
                             key.text);
            x += key.width;
        }
        middle += rowHeight_;
    }
    painter.restore();
}

} // namespace antenna::gui
