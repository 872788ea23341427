#pragma once

class QStyle;

namespace antenna::gui {

/// Qt's Fusion style, which follows the palette on every desktop, without its bevels and gradients.
QStyle* makeFlatStyle();

} // namespace antenna::gui
