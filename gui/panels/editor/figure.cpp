#include "gui/panels/editor/figure.hpp"

#include "gui/widgets/forms/value_text.hpp"
#include "gui/widgets/theme/theme.hpp"

#include <QPainter>

namespace antenna::gui {
namespace {

double lengthOf(const Json& value) {
    return value.is_string() ? bareNumber(value.get<std::string>(), Dimension::Length, usualTickSeconds)
                             : value.get<double>();
}

Vec2 pointAt(const Json& numbers, std::size_t first = 0) {
    return {lengthOf(numbers[first]), lengthOf(numbers[first + 1])};
}

} // namespace

std::vector<Vec2> Figure::handles() const {
    if (shape == Shape::Box) {
        return {points[0], points[1], {points[0].x, points[1].y}, {points[1].x, points[0].y}};
    }
    return shape == Shape::Circle ? std::vector{points[1]} : points;
}

void Figure::moveHandle(std::size_t handle, Vec2 to) {
    if (shape == Shape::Box && handle >= 2) {
        points[handle - 2].x = to.x;
        points[3 - handle].y = to.y;
    } else {
        points[shape == Shape::Circle ? 1 : handle] = to;
    }
}

void Figure::moveBy(Vec2 offset) {
    for (Vec2& point : points) {
        point += offset;
    }
}

Json Figure::value(double precision) const {
    // Fine enough to keep what was written, and coarse enough to drop the last bits of a sum.
    const auto tidy = [](double number) { return jsonNumber(rounded(number, 1e-9)); };
    const auto pair = [&](Vec2 point) { return Json::array({tidy(point.x), tidy(point.y)}); };
    Json numbers = Json::array();
    switch (shape) {
    case Shape::Point:
        return pair(points[0]);
    case Shape::Path:
    case Shape::Polygon:
        std::ranges::transform(points, std::back_inserter(numbers), pair);
        return numbers;
    case Shape::Box: {
        const Box box = Box{points[0], points[0]}.including(points[1]);
        return Json::array({tidy(box.low.x), tidy(box.low.y), tidy(box.high.x), tidy(box.high.y)});
    }
    case Shape::Circle:
        break;
    }
    const Vec2 spoke = points[1] - points[0];
    numbers = pair(points[0]);
    numbers.push_back(tidy(spoke.y == 0 ? std::abs(spoke.x) : rounded(length(spoke), precision)));
    return numbers;
}

void Figure::paint(QPainter& painter, const Camera& camera) const {
    QPolygonF pixels;
    for (const Vec2 point : points) {
        pixels.push_back(camera.toPixel(point));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 1.5, shape == Shape::Path ? Qt::DashLine : Qt::SolidLine));
    painter.setBrush(withAlpha(theme().accent, 0.1));
    if (shape == Shape::Box) {
        painter.drawRect(QRectF(pixels[0], pixels[1]).normalized());
    } else if (shape == Shape::Circle) {
        const double radius = QLineF(pixels[0], pixels[1]).length();
        painter.drawEllipse(pixels[0], radius, radius);
    } else if (shape == Shape::Path) {
        painter.drawPolyline(pixels);
    } else if (shape == Shape::Polygon) {
        painter.drawPolygon(pixels);
    }
    painter.setPen(QPen(theme().accent, 1.5));
    painter.setBrush(shape == Shape::Point ? QBrush() : QBrush(theme().paper));
    const double half = shape == Shape::Point ? 7 : 3.5;
    for (const Vec2 handle : handles()) {
        painter.drawRect(QRectF(camera.toPixel(handle) - QPointF(half, half), QSizeF(2 * half, 2 * half)));
    }
}

std::vector<Figure> figuresOf(const Part& part, const Catalogue& catalogue, const Json& document) {
    std::vector<Figure> figures;
    if (!part.index) {
        return figures;
    }
    for (const FormEntry& entry :
         entriesOf(keysOf(part, catalogue, document), catalogue, part.in(document))) {
        const Json& value = entry.written;
        if (!value.is_array() || value.empty()) {
            continue;
        }
        if (entry.parameter.type == Parameter::Type::Point) {
            figures.push_back({Figure::Shape::Point, entry.path, {pointAt(value)}});
        } else if (entry.parameter.type == Parameter::Type::Box) {
            figures.push_back({Figure::Shape::Box, entry.path, {pointAt(value), pointAt(value, 2)}});
        } else if (entry.parameter.type == Parameter::Type::Points) {
            figures.push_back(
                {part.path == Part::obstacles().path ? Figure::Shape::Polygon : Figure::Shape::Path,
                 entry.path});
            for (const Json& point : value) {
                figures.back().points.push_back(pointAt(point));
            }
        } else if (entry.parameter.name == "circle") {
            const Vec2 centre = pointAt(value);
            figures.push_back(
                {Figure::Shape::Circle, entry.path, {centre, centre + Vec2{lengthOf(value[2]), 0}}});
        }
    }
    return figures;
}

} // namespace antenna::gui
