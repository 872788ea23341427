#include "agents/forager/gates.hpp"

#include "core/base/error.hpp"
#include "core/base/types.hpp"

#include <nlohmann/json.hpp>

namespace antenna {

bool Gate::crossedBy(Vec2 end, Vec2 move, const World& world) const {
    const Vec2 half = (to - from) / 2;
    const Vec2 after = world.offset(from + half, end);
    const Vec2 before = after - move;
    const bool changesSide = (cross(half, before) > 0) != (cross(half, after) > 0);
    return changesSide && std::abs(cross(after, move)) <= std::abs(cross(half, move));
}

Json normaliseGates(const Json& gates) {
    if (!gates.is_object()) {
        throw InputError(R"(must name each gate's line, as in {"north": [0, 50, 20, 50]})");
    }
    const auto isLength = [](const Json& value) {
        return value.is_number() && std::abs(value.get<double>()) <= limits::length;
    };
    for (const auto& [name, line] : gates.items()) {
        if (!line.is_array() || line.size() != 4 || !std::all_of(line.begin(), line.end(), isLength)) {
            throw InputError(Problem{.path = name, .text = "must be a line, [x0, y0, x1, y1]"});
        }
        if (line[0] == line[2] && line[1] == line[3]) {
            throw InputError(Problem{.path = name, .text = "the line's ends must differ"});
        }
    }
    return gates;
}

std::vector<Gate> gatesFrom(const Json& checked) {
    std::vector<Gate> gates;
    for (const auto& [name, line] : checked.items()) {
        const auto ends = line.get<std::array<double, 4>>();
        gates.push_back({name, {ends[0], ends[1]}, {ends[2], ends[3]}});
    }
    return gates;
}

} // namespace antenna
