#include "gui/widgets/theme/icons.hpp"

#include "gui/widgets/theme/theme.hpp"

#include <QIconEngine>
#include <QPainter>

#include <map>

namespace antenna::gui {
namespace {

class DrawnIconEngine final : public QIconEngine {
public:
    explicit DrawnIconEngine(std::function<void(QPainter&)> draw) : draw_(std::move(draw)) {}

    QIconEngine* clone() const override { return new DrawnIconEngine(draw_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const QColor ink = state == QIcon::On ? theme().accent : blend(theme().ink, theme().window, 0.15);
        const double side = std::min(rect.width(), rect.height());
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->translate(QRectF(rect).center() - QPointF(side, side) / 2);
        painter->scale(side / 24, side / 24);
        painter->setPen(QPen(mode == QIcon::Disabled ? blend(ink, theme().window, 0.62) : ink, 1.8,
                             Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter->setBrush(Qt::NoBrush);
        draw_(*painter);
        painter->restore();
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap result(size);
        result.fill(Qt::transparent);
        QPainter painter(&result);
        paint(&painter, {{}, size}, mode, state);
        return result;
    }

private:
    std::function<void(QPainter&)> draw_;
};

/// An icon as data, on the square of 24.
struct Sketch {
    struct Arc {
        QPointF centre;
        double radius;
        int from = 0;
        int sweep = 360;
    };

    std::vector<QPolygonF> lines;
    std::vector<QPolygonF> solids;
    std::vector<Arc> arcs;
    std::vector<QPointF> dots;
};

QPolygonF boxOf(double left, double top, double right, double bottom) {
    return QRectF(QPointF(left, top), QPointF(right, bottom));
}

const std::map<Icon, Sketch>& sketches() {
    // clang-format off
    static const std::map<Icon, Sketch> all{
        {Icon::Open, {.lines = {{{3, 19}, {3, 5}, {9, 5}, {11, 7.5}, {19, 7.5}, {19, 11}},
                                {{3, 19}, {6.5, 11}, {22, 11}, {18.5, 19}, {3, 19}}}}},
        {Icon::Save, {.lines = {{{4, 4}, {16, 4}, {20, 8}, {20, 20}, {4, 20}, {4, 4}},
                                {{8, 20}, {8, 13}, {16, 13}, {16, 20}}, {{8, 4}, {8, 8.5}, {14, 8.5}}}}},
        {Icon::Gallery, {.lines = {boxOf(4, 4, 10, 10), boxOf(14, 4, 20, 10), boxOf(4, 14, 10, 20),
                                   boxOf(14, 14, 20, 20)}}},
        {Icon::Export, {.lines = {{{4, 14}, {4, 20}, {20, 20}, {20, 14}}, {{12, 15}, {12, 4}},
                                  {{8, 8}, {12, 4}, {16, 8}}}}},
        {Icon::Play, {.solids = {{{7, 5}, {19, 12}, {7, 19}}}}},
        {Icon::Pause, {.solids = {boxOf(7, 5.5, 9.5, 18.5), boxOf(14.5, 5.5, 17, 18.5)}}},
        {Icon::Step, {.lines = {{{3.5, 12}, {11.5, 12}}, {{7.5, 8}, {7.5, 16}}, {{15, 9}, {18.5, 6}, {18.5, 18}}}}},
        {Icon::Back, {.lines = {{{4, 12}, {11, 12}}, {{14.5, 9}, {18, 6}, {18, 18}}}}},
        {Icon::Endless, {.lines = {{{9.3, 9.2}, {14.7, 14.8}}, {{9.3, 14.8}, {14.7, 9.2}}},
                         .arcs = {{{6.5, 12}, 4, 45, 270}, {{17.5, 12}, 4, 135, -270}}}},
        {Icon::Compare, {.lines = {boxOf(3, 5, 10, 19), boxOf(14, 5, 21, 19)}}},
        {Icon::Restart, {.lines = {{{4.5, 4}, {4.5, 9}, {9.5, 9}}}, .arcs = {{{12, 12}, 7.8, 155, -320}}}},
        {Icon::Dice, {.lines = {boxOf(4, 4, 20, 20)}, .dots = {{8.5, 8.5}, {12, 12}, {15.5, 15.5}}}},
        {Icon::Fit, {.lines = {{{4, 9}, {4, 4}, {9, 4}}, {{15, 4}, {20, 4}, {20, 9}},
                               {{20, 15}, {20, 20}, {15, 20}}, {{9, 20}, {4, 20}, {4, 15}}}}},
        {Icon::ZoomIn, {.lines = {{{15.5, 15.5}, {20, 20}}, {{8, 10.5}, {13, 10.5}}, {{10.5, 8}, {10.5, 13}}},
                        .arcs = {{{10.5, 10.5}, 6.5}}}},
        {Icon::ZoomOut, {.lines = {{{15.5, 15.5}, {20, 20}}, {{8, 10.5}, {13, 10.5}}},
                         .arcs = {{{10.5, 10.5}, 6.5}}}},
        {Icon::Follow, {.lines = {{{12, 2.5}, {12, 6}}, {{12, 18}, {12, 21.5}}, {{2.5, 12}, {6, 12}},
                                  {{18, 12}, {21.5, 12}}},
                        .arcs = {{{12, 12}, 6.5}}, .dots = {{12, 12}}}},
        {Icon::Layers, {.lines = {{{12, 3.5}, {21, 8}, {12, 12.5}, {3, 8}, {12, 3.5}},
                                  {{3, 12}, {12, 16.5}, {21, 12}}, {{3, 16}, {12, 20.5}, {21, 16}}}}},
        {Icon::Undo, {.lines = {{{8.5, 4.5}, {4, 9}, {8.5, 13.5}}, {{4, 9}, {15, 9}}, {{15, 19}, {10, 19}}},
                      .arcs = {{{15, 14}, 5, 90, -180}}}},
        {Icon::Redo, {.lines = {{{15.5, 4.5}, {20, 9}, {15.5, 13.5}}, {{20, 9}, {9, 9}}, {{9, 19}, {14, 19}}},
                      .arcs = {{{9, 14}, 5, 90, 180}}}},
        {Icon::Pointer, {.lines = {{{6, 4}, {19, 11.5}, {13, 13.5}, {10, 19.5}, {6, 4}}}}},
        {Icon::Pencil, {.lines = {{{4, 20}, {5, 15}, {16, 4}, {20, 8}, {9, 19}, {4, 20}},
                                  {{13.5, 6.5}, {17.5, 10.5}}}}},
        {Icon::Plus, {.lines = {{{12, 5}, {12, 19}}, {{5, 12}, {19, 12}}}}},
        {Icon::Trash, {.lines = {{{4, 7}, {20, 7}}, {{6, 7}, {7, 20}, {17, 20}, {18, 7}},
                                 {{9, 7}, {9.5, 4}, {14.5, 4}, {15, 7}}, {{12, 11}, {12, 16}}}}},
        {Icon::Close, {.lines = {{{7, 7}, {17, 17}}, {{17, 7}, {7, 17}}}}},
        {Icon::Antenna, {.lines = {{{8, 21}, {12, 10}, {16, 21}}},
                         .arcs = {{{12, 9}, 5, -40, 80}, {{12, 9}, 5, 140, 80}, {{12, 9}, 9, -40, 80},
                                  {{12, 9}, 9, 140, 80}},
                         .dots = {{12, 9}}}},
    };
    // clang-format on
    return all;
}

void paintSketch(QPainter& painter, const Sketch& sketch) {
    for (const QPolygonF& line : sketch.lines) {
        painter.drawPolyline(line);
    }
    for (const Sketch::Arc& arc : sketch.arcs) {
        const QPointF corner(arc.radius, arc.radius);
        painter.drawArc(QRectF(arc.centre - corner, arc.centre + corner), arc.from * 16, arc.sweep * 16);
    }
    painter.setBrush(painter.pen().color());
    for (const QPolygonF& solid : sketch.solids) {
        painter.drawPolygon(solid);
    }
    for (const QPointF dot : sketch.dots) {
        painter.drawEllipse(dot, 0.5, 0.5);
    }
}

} // namespace

QIcon drawnIcon(std::function<void(QPainter&)> draw) {
    return QIcon(new DrawnIconEngine(std::move(draw)));
}

QIcon icon(Icon which) {
    return drawnIcon([which](QPainter& painter) { paintSketch(painter, sketches().at(which)); });
}

} // namespace antenna::gui
