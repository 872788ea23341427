#pragma once

#include "core/engine/frame.hpp"
#include "gui/world/drawing/layers.hpp"

#include <QFont>
#include <QPointF>
#include <QString>

#include <functional>
#include <vector>

class QPainter;

namespace antenna::gui {

/// The strip under the worlds that says what their marks mean.
class Legend {
public:
    struct Key {
        QString text;
        /// Draws the swatch about a point.
        std::function<void(QPainter&, QPointF)> draw;
        double width = 0;
    };

    /// It has the keys of all the frames, each once.
    Legend(const std::vector<const Frame*>& frames, const Layers& layers, const QFont& font, double width);

    double height() const;
    void paint(QPainter& painter, double top) const;

private:
    std::vector<std::vector<Key>> rows_;
    double width_;
    double rowHeight_;
};

} // namespace antenna::gui
