#include "core/import/maps/cells.hpp"

#include <boost/polygon/polygon.hpp>

namespace antenna::maps {

std::vector<std::vector<std::vector<Vec2>>> outlinesOf(std::span<const Box> boxes) {
    namespace bp = boost::polygon;
    bp::polygon_90_set_data<int> set;
    for (const auto& [low, high] : boxes) {
        set.insert(bp::rectangle_data<int>(static_cast<int>(low.x), static_cast<int>(low.y),
                                           static_cast<int>(high.x), static_cast<int>(high.y)));
    }
    std::vector<bp::polygon_90_with_holes_data<int>> shapes;
    set.get(shapes);

    const auto ringOf = [](const auto& loop) {
        std::vector<Vec2> ring;
        for (auto point = loop.begin(); point != loop.end(); ++point) {
            ring.push_back({1.0 * (*point).x(), 1.0 * (*point).y()});
        }
        return ring;
    };
    std::vector<std::vector<std::vector<Vec2>>> polygons;
    for (const auto& shape : shapes) {
        polygons.push_back({ringOf(shape)});
        std::transform(shape.begin_holes(), shape.end_holes(), std::back_inserter(polygons.back()), ringOf);
    }
    return polygons;
}

} // namespace antenna::maps
