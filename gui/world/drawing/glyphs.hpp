#pragma once

#include "core/engine/run_info.hpp"

#include <QColor>
#include <QPointF>

class QPainter;

namespace antenna::gui {

/// No glyph reaches farther from its centre than this many times its size.
inline constexpr double glyphExtent = 1.5;

bool hasFront(Glyph glyph);

/// `front` is a unit vector on the screen, and `size` half the glyph's length. A valid `edge` outlines it.
void paintGlyph(QPainter& painter, Glyph glyph, QPointF at, QPointF front, double size, const QColor& colour,
                const QColor& edge = {});

} // namespace antenna::gui
