#include "core/space/obstacle_index.hpp"

#include "core/space/pinches.hpp"
#include "core/space/polygon.hpp"

namespace antenna {
namespace {

std::optional<Contact> pinchContact(Vec2 offset, double radius, Vec2 path) {
    const double whole = length(path);
    const double before = dot(offset, path) / whole - radius;
    if (before > 0 && before < whole && std::abs(cross(path, offset)) < radius * whole) {
        return Contact{before / whole, -path / whole};
    }
    return std::nullopt;
}

} // namespace

ObstacleIndex::ObstacleIndex(const Box& bounds, bool walled)
    : walls_(walled ? std::optional(bounds) : std::nullopt),
      pinchRadius_(length(bounds.size()) * 1e-12 + length(bounds.centre()) * 1e-14) {}

void ObstacleIndex::add(std::vector<Obstacle> obstacles) {
    if (obstacles.empty()) {
        return;
    }
    Box changed = obstacles.front().bounds;
    for (const Obstacle& obstacle : obstacles) {
        changed = changed.joinedWith(obstacle.bounds);
    }
    obstacles_.add(std::move(obstacles));

    const Vec2 reach{pinchRadius_, pinchRadius_};
    std::vector<Pinch> added;
    for (const Vec2 point : findPinches(*this, changed.grown(reach), walls_, pinchRadius_ / 2)) {
        bool known = false;
        pinches_.search({point, point}, [&](const Pinch& pinch) { known = known || pinch.point == point; });
        if (!known) {
            added.push_back({point, Box{point, point}.grown(reach)});
        }
    }
    pinches_.add(std::move(added));
}

bool ObstacleIndex::contains(Vec2 point) const {
    bool inside = false;
    forEachNear({point, point},
                [&](const Obstacle& obstacle) { inside = inside || obstacle.contains(point); });
    return inside;
}

std::optional<Contact> ObstacleIndex::contact(Vec2 from, Vec2 path, bool fromOutside) const {
    PathFilter filter(from, path);
    std::optional<Contact> first;
    std::size_t met = 0;
    // On a tie the obstacle that is listed first counts, whatever the tree's order.
    const auto keep = [&](const std::optional<Contact>& contact, std::size_t index) {
        if (contact && (!first || std::pair(contact->share, index) < std::pair(first->share, met))) {
            first = contact;
            met = index;
            filter.endAt(contact->share);
        }
    };
    obstacles_.search(from, filter, [&](const Obstacle& obstacle, std::size_t index) {
        keep(fromOutside && obstacle.sides ? obstacle.sides->firstEntry(from, path)
                                           : obstacle.firstContact(from, path),
             index);
    });
    if (path != Vec2{}) {
        pinches_.search(from, filter, [&](const Pinch& pinch, std::size_t index) {
            keep(pinchContact(pinch.point - from, pinchRadius_, path), obstacles_.size() + index);
        });
    }
    return first;
}

int ObstacleIndex::entries(Vec2 from, Vec2 path) const {
    thread_local std::vector<std::pair<double, double>> stretches;
    stretches.clear();
    const PathFilter filter(from, path);
    obstacles_.search(from, filter, [&](const Obstacle& obstacle, std::size_t /*index*/) {
        if (obstacle.shape == Obstacle::Shape::Polygon) {
            obstacle.sides->addStretches(from, path, stretches);
        } else if (const auto entry = obstacle.firstContact(from, path)) {
            const auto exit = obstacle.firstContact(from + path, -path);
            stretches.emplace_back(entry->share, exit ? 1 - exit->share : 1);
        }
    });
    if (path != Vec2{}) {
        pinches_.search(from, filter, [&](const Pinch& pinch, std::size_t /*index*/) {
            if (const auto contact = pinchContact(pinch.point - from, pinchRadius_, path)) {
                stretches.emplace_back(contact->share, contact->share + 2 * pinchRadius_ / length(path));
            }
        });
    }
    std::ranges::sort(stretches);
    int entered = 0;
    double left = -1;
    for (const auto& [entry, exit] : stretches) {
        entered += entry > left + 1e-9 ? 1 : 0;
        left = std::max(left, exit);
    }
    return entered;
}

} // namespace antenna
