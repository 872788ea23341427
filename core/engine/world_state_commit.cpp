#include "core/engine/world_state.hpp"

#include "core/engine/body_order.hpp"
#include "core/space/ways/navigator.hpp"

// How the world state keeps its table of bodies, and the populations' members, in step.
namespace antenna {
namespace {

void leaveObstacles(Body& body, const World& world) {
    if (world.inObstacle(body.position)) {
        body.position = world.inside(world.navigator().clearPoint(body.position));
    }
}

/// Smaller tables fit in a processor's cache in any order, and stay in order of arrival.
constexpr std::size_t largeTable = 4096;

} // namespace

bool WorldState::commit() {
    const bool changes = !departures_.empty() || !arrivals_.empty();
    if (!departures_.empty()) {
        commitDepartures();
    }
    if (!arrivals_.empty()) {
        commitArrivals();
    }
    return changes;
}

void WorldState::commitDepartures() {
    std::ranges::sort(departures_);
    std::vector<Body> rows = frame_.bodies.release();
    std::erase_if(rows, [&](const Body& body) { return std::ranges::binary_search(departures_, body.id); });
    frame_.bodies.assign(std::move(rows));
    departures_.clear();
    for (const auto& [name, population] : populations_) {
        refreshMembers(*population, false);
    }
}

void WorldState::addObstacle(const Obstacle& obstacle) {
    world_ = world_.with(obstacle);
    editInfo().world = world_;
    obstacleAdded_ = true;
    for (Slot slot = 0; slot < bodies().size(); ++slot) {
        leaveObstacles(frame_.bodies[slot], world_);
    }
}

void WorldState::commitArrivals() {
    // A population may add agents as it admits others; those wait for the next commit.
    std::vector<Body> arrivals = std::exchange(arrivals_, {});
    const std::vector<bool> placed = std::exchange(arrivalsPlaced_, {});
    std::size_t admitted = 0;
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        Body body = arrivals[i];
        if (removed_[body.id]) {
            continue;
        }
        Entrance entrance{groupOf(body).abilities, world_, placed[i], random(Purpose::Birth, body)};
        for (const auto [population, row] : assignments_[body.group]) {
            population->members_.push_back({body.id, static_cast<Slot>(bodies().size() + admitted), row});
            population->admit(row, body, entrance);
        }
        if (obstacleAdded_) {
            leaveObstacles(body, world_);
        }
        arrivals[admitted++] = body;
    }
    arrivals.resize(admitted);

    std::vector<Body> rows = frame_.bodies.release();
    if (rows.empty()) {
        rows = std::move(arrivals);
    } else {
        memory_.reserve(rows, rows.size() + admitted, "so many agents");
        rows.insert(rows.end(), arrivals.begin(), arrivals.end());
    }
    frame_.bodies.assign(std::move(rows));
}

bool WorldState::gatherNeighbours() {
    constexpr Tick interval = 128;
    if (bodies().size() <= largeTable || tick() % interval != 0) {
        return false;
    }
    sortByPlace(frame_.bodies, world_);

    // Only its own size decides whether a population follows suit. The order of its sums, and so its
    // members' paths, must not depend on how many others there are.
    for (const auto& [name, population] : populations_) {
        refreshMembers(*population, population->members_.size() > largeTable);
    }
    return true;
}

void WorldState::refreshMembers(Population& population, bool sort) {
    std::vector<Member>& members = population.members_;
    std::vector<std::uint32_t> order;
    order.reserve(members.size());
    for (std::uint32_t i = 0; i < members.size(); ++i) {
        members[i].slot = bodies().slotOf(members[i].id);
        if (members[i].slot != noSlot) {
            order.push_back(i);
        }
    }
    if (sort) {
        std::vector<std::uint32_t> memberAt(bodies().size(), nobody);
        for (const std::uint32_t i : order) {
            memberAt[members[i].slot] = i;
        }
        std::erase(memberAt, nobody);
        order = std::move(memberAt);
    }
    if (sort || order.size() < members.size()) {
        reorder(members, order);
        population.rearrange(order);
    }
}

} // namespace antenna
