#include "core/page/frames.hpp"

#include "core/history/presentation.hpp"

#include <set>

namespace antenna::page {
namespace {

Json groupsJson(const RunInfo& info, const Lattice& lattice) {
    Json groups = Json::array();
    for (const Group& group : info.groups) {
        Json radii = Json::array();
        for (const Radius& radius : group.look.radii) {
            radii.push_back({{"name", (group.kind == Kind::Follower ? "" : nounFor(info, group) + " ") +
                                          wordsFor(radius)},
                             {"length", lattice.of(radius.length)},
                             {"angle", radius.angle},
                             {"blocked", radius.name == "sense"},
                             {"shown", radius.name == "sense" && group.kind == Kind::Follower}});
        }
        groups.push_back({{"noun", nounFor(info, group)},
                          {"named", group.kind <= Kind::Follower || group.look.glyph == Glyph::Queen},
                          {"glyph", group.look.glyph},
                          {"colour", group.look.colour},
                          {"radius", lattice.of(group.abilities.radius)},
                          {"radii", radii}});
    }
    return groups;
}

Json shapesJson(std::span<const Shape> shapes, const Lattice& lattice) {
    Json list = Json::array();
    for (const Shape& shape : shapes) {
        list.push_back({{"type", shape.type},
                        {"points", lattice.of(shape.points)},
                        {"radius", lattice.of(shape.radius)},
                        {"colour", shape.colour},
                        {"label", shape.label}});
    }
    return list;
}

/// A hexadecimal digit a cell, on a logarithmic scale: a trail is far thinner than its source.
Json fieldsJson(std::span<const Field> fields, const Lattice& lattice) {
    constexpr float range = 400;
    Json list = Json::array();
    for (const Field& field : fields) {
        float strongest = 0;
        for (const float value : field.values) {
            strongest = std::isfinite(value) ? std::max(strongest, value) : strongest;
        }
        std::string cells;
        for (const float value : field.values) {
            const float share = value > 0 && strongest > 0 ? std::min(1.0F, value / strongest) : 0;
            cells += "0123456789abcdef"[std::lround(15 * std::log1p(share * range) / std::log1p(range))];
        }
        list.push_back({{"name", field.name},
                        {"colour", field.colour},
                        {"box", lattice.of(std::array{field.bounds.low, field.bounds.high})},
                        {"columns", field.columns},
                        {"cells", cells}});
    }
    return list;
}

} // namespace

Json Lattice::of(std::span<const Vec2> points) const {
    Json numbers = Json::array();
    for (const Vec2 point : points) {
        numbers.push_back(of(point.x - low.x));
        numbers.push_back(of(point.y - low.y));
    }
    return numbers;
}

Json obstaclesJson(const World& world) {
    const Lattice lattice(world);
    Json list = Json::array();
    for (const Obstacle& obstacle : world.obstacles()) {
        const auto [low, high] = obstacle.bounds;
        Rings rings{{low, {high.x, low.y}, high, {low.x, high.y}}};
        if (obstacle.shape == Obstacle::Shape::Circle) {
            rings.front().clear();
            for (int degrees = 0; degrees < 360; degrees += 10) {
                rings.front().push_back(obstacle.bounds.centre() + direction(degrees) * obstacle.radius());
            }
        }
        Json& outline = list.emplace_back(Json::array());
        for (const std::vector<Vec2>& ring :
             obstacle.shape == Obstacle::Shape::Polygon ? obstacle.rings() : rings) {
            outline.push_back(lattice.of(ring));
        }
    }
    return list;
}

Json FrameWriter::next(const Frame& frame) {
    constexpr int ticksBetweenFields = 8;
    const Lattice lattice(frame.info->world);
    Json parts = Json::object();
    addBodies(frame, parts);
    Json covers = Json::array();
    for (const Cover& cover : frame.covers) {
        covers.push_back({cover.target, cover.k, cover.covering});
    }
    parts["covers"] = std::move(covers);
    parts["groups"] = groupsJson(*frame.info, lattice);
    parts["obstacles"] = frame.info->world.obstacles().size();
    parts["shapes"] = shapesJson(frame.scenery.shapes, lattice);
    if (count_++ % ticksBetweenFields == 0) {
        parts["fields"] = fieldsJson(frame.scenery.fields, lattice);
    }
    Json changed = Json::object();
    for (const auto& [key, part] : parts.items()) {
        if (last_[key] != part) {
            changed[key] = last_[key] = part;
        }
    }
    return changed;
}

void FrameWriter::addBodies(const Frame& frame, Json& parts) {
    const Lattice lattice(frame.info->world);
    std::map<AgentId, Appearance> appearances;
    for (const Appearance& appearance : frame.scenery.appearances) {
        appearances[appearance.agent] = appearance;
    }
    std::set<AgentId> covering;
    for (const Sighting& sighting : frame.sightings) {
        covering.insert(sighting.covers ? sighting.follower : nobody);
    }
    const std::array names{"id",      "group",     "x",      "y",    "facing",
                           "heading", "following", "colour", "size", "flags"};
    std::array<std::vector<std::int64_t>, names.size()> columns;
    AgentId lastId = 0;
    for (const Body* body : frame.bodies.inIdOrder()) {
        const Group& group = frame.groupOf(*body);
        const Appearance own = appearances[body->id];
        const std::pair place(lattice.of(body->position.x - lattice.low.x),
                              lattice.of(body->position.y - lattice.low.y));
        const auto before = std::exchange(places_[body->id], place);
        const std::array<std::int64_t, names.size()> row{
            body->id - std::exchange(lastId, body->id),
            body->group,
            place.first - before.first,
            place.second - before.second,
            std::lround(angleOf(body->facing) / 3),
            group.abilities.radius > 0 ? std::lround(angleOf(body->heading) / 3) : 0,
            frame.bodies.find(body->following) != nullptr ? std::int64_t{body->following} : -1,
            own.colour.value_or(group.look.colour),
            lattice.of(own.size.value_or(group.look.size)),
            (body->active ? 0 : 1) + (covering.contains(body->id) ? 2 : 0) + (own.laden ? 4 : 0) +
                (own.hit ? 8 : 0)};
        for (std::size_t column = 0; column < names.size(); ++column) {
            columns[column].push_back(row[column]);
        }
    }
    for (std::size_t column = 0; column < names.size(); ++column) {
        parts[names[column]] = columns[column];
    }
}

} // namespace antenna::page
