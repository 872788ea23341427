#pragma once

#include "core/engine/frame.hpp"

#include <QColor>

class QStyle;

namespace antenna::gui {

/// The window's colours. Read them when painting: a change of theme sets the application's palette,
/// which repaints every widget and sends each a QEvent::PaletteChange.
struct Theme {
    bool dark = false;
    /// Behind the docks and round the world.
    QColor window;
    /// Behind the world, plots and lists.
    QColor paper;
    QColor ink;
    /// Axis labels and hints.
    QColor faintInk;
    /// Grid lines and borders.
    QColor rule;
    QColor obstacle;
    /// The selection, links and the shown tick.
    QColor accent;
    /// A target with fewer than, exactly and more than K followers. `under` also marks gaps and errors.
    QColor under;
    QColor exact;
    QColor over;

    QColor ofCover(const Cover& cover) const;
    /// The type's own, or else one by its name, which gives way to an earlier type of that colour.
    QColor ofMessage(const RunInfo& info, MessageTypeId type) const;
    QColor ofWalls() const;
    /// For the n-th of any list of things; colours repeat after seven.
    QColor ofSeries(std::size_t index) const;
    /// A model's colour, made lighter or darker if it would not show on `paper`.
    QColor of(Colour colour) const;
};

const Theme& theme();
/// Gives the application its style, palette and theme().
void applyTheme(bool dark);

QColor withAlpha(QColor colour, double alpha);
/// `share` 0 gives `from`, and 1 gives `to`.
QColor blend(const QColor& from, const QColor& to, double share);

/// Qt's Fusion style, which follows the palette on every desktop, without its bevels and gradients.
QStyle* makeFlatStyle();

} // namespace antenna::gui
