#include "core/space/world.hpp"

namespace antenna {
namespace {

double wrapped(double place, double low, double high) {
    if (place >= low && place < high) {
        return place;
    }
    const double rest = std::fmod(place - low, high - low);
    const double result = low + (rest < 0 ? rest + (high - low) : rest);
    // Rounding can land on the far edge, which is the near one.
    return result < high ? result : low;
}

double mirrored(double place, double low, double high) {
    if (place >= low && place <= high) {
        return place;
    }
    return std::min(high, low + std::abs(std::remainder(place - low, 2 * (high - low))));
}

void keepEarlier(std::optional<Contact>& first, const std::optional<Contact>& other) {
    if (other && (!first || other->share < first->share)) {
        first = other;
    }
}

} // namespace

World::World(const Box& bounds, Edges edges, std::vector<Obstacle> obstacles)
    : bounds_(bounds), size_(bounds.size()), edges_(edges), obstacles_(std::move(obstacles)) {
    const int reach = wraps() ? 1 : 0;
    for (const Obstacle& obstacle : obstacles_) {
        for (int column = -reach; column <= reach; ++column) {
            for (int row = -reach; row <= reach; ++row) {
                const Vec2 shift{column * size_.x, row * size_.y};
                const Box image{obstacle.bounds.low + shift, obstacle.bounds.high + shift};
                if (image.overlaps(bounds_.grown(size_ / 2))) {
                    images_.push_back({obstacle.shape, image});
                }
            }
        }
    }
}

Vec2 World::inside(Vec2 point) const {
    const auto fold = wraps() ? wrapped : mirrored;
    return {fold(point.x, bounds_.low.x, bounds_.high.x), fold(point.y, bounds_.low.y, bounds_.high.y)};
}

bool World::inObstacle(Vec2 point) const {
    return std::ranges::any_of(images_, [&](const Obstacle& obstacle) { return obstacle.contains(point); });
}

std::optional<Contact> World::firstObstacle(Vec2 from, Vec2 path) const {
    const Box swept = Box{from, from}.including(from + path);
    std::optional<Contact> first;
    for (const Obstacle& obstacle : images_) {
        if (obstacle.bounds.overlaps(swept)) {
            keepEarlier(first, obstacle.firstContact(from, path));
        }
    }
    return first;
}

int World::obstaclesEntered(Vec2 from, Vec2 path) const {
    std::vector<std::pair<double, double>> stretches;
    for (const Obstacle& obstacle : images_) {
        if (const auto entry = obstacle.firstContact(from, path)) {
            const auto exit = obstacle.firstContact(from + path, -path);
            stretches.emplace_back(entry->share, exit ? 1 - exit->share : 1);
        }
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

std::optional<Contact> World::firstWall(Vec2 from, Vec2 path) const {
    std::optional<Contact> first;
    for (double Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        const double end = from.*axis + path.*axis;
        const double wall = std::clamp(end, bounds_.low.*axis, bounds_.high.*axis);
        if (!wraps() && wall != end) {
            Contact contact{(wall - from.*axis) / path.*axis};
            contact.normal.*axis = wall > end ? 1 : -1;
            keepEarlier(first, contact);
        }
    }
    return first;
}

std::optional<Contact> World::firstBarrier(Vec2 from, Vec2 path) const {
    std::optional<Contact> first = firstWall(from, path);
    keepEarlier(first, firstObstacle(from, path));
    return first;
}

} // namespace antenna
