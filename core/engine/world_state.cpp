#include "core/engine/world_state.hpp"

#include "core/base/text.hpp"
#include "core/engine/bodies.hpp"
#include "core/engine/perception_pass.hpp"
#include "core/engine/placement.hpp"
#include "core/space/ways/navigator.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

/// Smaller tables fit in a processor's cache in any order, and stay in order of arrival.
constexpr std::size_t largeTable = 4096;

} // namespace

WorldState::WorldState(World world, std::uint64_t seed, Tick warmup, MemoryLimit memory)
    : world_(std::move(world)), seed_(seed), memory_(std::move(memory)),
      info_(std::make_shared<RunInfo>(RunInfo{world_, warmup})) {}

RunInfo& WorldState::editInfo() {
    // Copying the pointer, unlike use_count() alone, synchronises with a thread that just dropped a frame.
    if (std::shared_ptr(info_).use_count() > 2) {
        info_ = std::make_shared<RunInfo>(*info_);
    }
    ++info_->revision;
    return *info_;
}

Telling WorldState::tellingOf(Slot slot) const {
    const Body& body = bodies()[slot];
    const MisledSenses* misled = perception_->sensesOf(body.id);
    return {tick(), misled != nullptr ? misled->self : body, groupOf(body).abilities, worldOf(body),
            info_->names};
}

Group& WorldState::editGroup(GroupId group) {
    RunInfo& info = editInfo();
    info.groups[group].revision = info.revision;
    return info.groups[group];
}

Population& WorldState::population(std::string_view key,
                                   const std::function<std::unique_ptr<Population>()>& make) {
    Population* known = findPopulation(key);
    return known != nullptr ? *known : *populations_.emplace_back(key, make()).second;
}

Population* WorldState::findPopulation(std::string_view key) const {
    const auto found =
        std::ranges::find_if(populations_, [&](const auto& entry) { return entry.first == key; });
    return found == populations_.end() ? nullptr : found->second.get();
}

Kind WorldState::kind(std::string_view name) {
    const auto index = std::ranges::find(info_->kinds, name) - info_->kinds.begin();
    if (index == std::ssize(info_->kinds)) {
        editInfo().kinds.emplace_back(name);
    }
    return static_cast<Kind>(index);
}

GroupId WorldState::addGroup(Group group) {
    editInfo().groups.push_back(std::move(group));
    info_->groups.back().revision = info_->revision;
    assignments_.emplace_back();
    return static_cast<GroupId>(assignments_.size() - 1);
}

std::size_t WorldState::assign(GroupId group, Population& population, const Json& settings) {
    auto& assignments = assignments_[group];
    const auto known = std::ranges::find(assignments, &population, &Assignment::population);
    const std::uint32_t row = known != assignments.end()
                                  ? known->row
                                  : assignments.emplace_back(Assignment{&population, population.rows_++}).row;
    population.configure(row, settings);
    return row;
}

Body WorldState::create(GroupId group, AgentId id) {
    const Kind kind = info_->groups[group].kind;
    const auto index = static_cast<std::size_t>(kind);
    createdOfKind_.resize(std::max(createdOfKind_.size(), index + 1));
    removed_.resize(info_->names.size());
    return {.id = id, .group = group, .number = createdOfKind_[index]++, .kind = kind};
}

AgentId WorldState::spawn(GroupId group, Vec2 position, Vec2 heading) {
    if (bodies().size() + arrivals_.size() >= limits::agents) {
        throw std::runtime_error(
            fmt::format("a birth would pass the limit of {}", counted(limits::agents, "agent")));
    }
    RunInfo& info = editInfo();
    Body body = create(group, info.names.addNumbered(info.groups[group].stem, 1));
    body.position = position;
    body.heading = heading;
    body.facing = heading;
    enter(body);
    return body.id;
}

void WorldState::expect(std::size_t arrivals) {
    constexpr std::uint64_t leastBytesPerAgent = 200;
    memory_.require(arrivals * leastBytesPerAgent, "so many agents");
    memory_.reserve(arrivals_, arrivals_.size() + arrivals, "so many agents");
}

void WorldState::enter(const Body& body, bool placed) {
    memory_.reserve(arrivals_, arrivals_.size() + 1, "so many agents");
    arrivals_.push_back(body);
    arrivalsPlaced_.push_back(placed);
}

void WorldState::leave(AgentId id) {
    departures_.push_back(id);
}

void WorldState::remove(AgentId id) {
    removed_[id] = true;
    leave(id);
}

std::size_t WorldState::gauge(const Gauge& gauge) {
    const auto index = static_cast<std::size_t>(std::ranges::find(info_->gauges, gauge.name, &Gauge::name) -
                                                info_->gauges.begin());
    if (index == info_->gauges.size()) {
        editInfo().gauges.push_back(gauge);
        frame_.readings.push_back(std::numeric_limits<double>::quiet_NaN());
    }
    return index;
}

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

bool WorldState::leaveObstacles(Body& body) const {
    const World& world = groupOf(body).recorded ? world_ : worldOf(body).ground();
    const Vec2 place = world.wraps() ? body.position : nearestIn(world.bounds(), body.position);
    const Abilities& can = groupOf(body).abilities;
    // A wheeled point needs to be off an outline too, to tell its sides apart.
    const bool blocked = world.inObstacle(place) ||
                         (can.drive == Drive::Differential && can.radius == 0 && !world.obstacles().empty());
    const Vec2 open = blocked ? world.inside(world.navigator().clearPoint(place)) : place;
    return std::exchange(body.position, open) != open;
}

void WorldState::addObstacle(const Obstacle& obstacle) {
    world_ = world_.with(obstacle);
    editInfo().world = world_;
    obstacleAdded_ = true;
    for (auto& [radius, world] : discWorlds_) {
        world = world_.forDisc(radius);
    }
    std::vector<Body*> moved;
    for (Slot slot = 0; slot < bodies().size(); ++slot) {
        if (leaveObstacles(frame_.bodies[slot])) {
            moved.push_back(&frame_.bodies[slot]);
        }
    }
    setApart(moved, *this);
}

void WorldState::commitArrivals() {
    // A population may add agents as it admits others; those wait for the next commit.
    std::vector<Body> arrivals = std::exchange(arrivals_, {});
    const std::vector<bool> placed = std::exchange(arrivalsPlaced_, {});
    std::size_t admitted = 0;
    for (std::size_t i = 0; i < arrivals.size(); ++i) {
        Body body = arrivals[i];
        if (removed_[body.id] || body.id != alone_.value_or(body.id)) {
            continue;
        }
        const Abilities& abilities = groupOf(body).abilities;
        if (abilities.radius > 0 && !discWorlds_.contains(abilities.radius)) {
            discWorlds_.emplace(abilities.radius, world_.forDisc(abilities.radius));
        }
        Entrance entrance{abilities, worldOf(body).ground(), placed[i], random(Purpose::Birth, body)};
        for (const auto [population, row] : assignments_[body.group]) {
            population->members_.push_back({body.id, static_cast<Slot>(bodies().size() + admitted), row});
            population->admit(row, body, entrance);
        }
        if (obstacleAdded_ || abilities.radius > 0 || abilities.drive == Drive::Differential) {
            leaveObstacles(body);
        }
        arrivals[admitted++] = body;
    }
    arrivals.resize(admitted);
    if (!discWorlds_.empty()) {
        std::vector<Body*> newcomers(admitted);
        std::ranges::transform(arrivals, newcomers.begin(), [](Body& body) { return &body; });
        setApart(newcomers, *this);
    }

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
