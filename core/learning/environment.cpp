#include "core/learning/environment.hpp"

#include "core/engine/neighbourhood.hpp"
#include "core/import/tracks/tracks.hpp"
#include "core/run/run.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace antenna::learning {
namespace {

/// Observations are 32-bit numbers in these units.
void requireUnits(const Json& learners) {
    for (const char* key : {"sense_radius", "speed"}) {
        if (learners[key] > 0 && learners[key] < 1 / limits::length) {
            throw InputError(
                Problem{.path = key, .text = "must be 0, or at least 1e-9, for a follower that learns"});
        }
    }
}

} // namespace

Roster Roster::of(const Scenario& scenario, const std::string& strategy) {
    Roster roster;
    for (const Scenario::Group& group : scenario.groups()) {
        const bool inTime = group.event == nullptr || (*group.event)["tick"] < scenario.settings().ticks;
        for (AgentId id = group.first; inTime && id < group.first + group.count; ++id) {
            if (group.section->name == "targets") {
                roster.targets.push_back(scenario.names().of(id));
            } else if (group.section->name == "followers") {
                if ((*group.keys)["strategy"]["type"] == strategy) {
                    requireUnits(*group.keys);
                    roster.learners.push_back(static_cast<std::uint32_t>(roster.followers.size()));
                }
                roster.followers.push_back(scenario.names().of(id));
            }
        }
    }
    return roster;
}

struct Environment::Episode {
    std::unique_ptr<Run> run;
    /// Between steps a run stands between the halves of a tick.
    Turn* turn = nullptr;
    /// Null until the first group of them arrives.
    Learners* learners = nullptr;
    std::string result;
};

namespace {

template <class Item>
std::span<Item> shareOfWorld(std::span<Item> table, std::size_t world, std::size_t worlds) {
    const std::size_t size = table.size() / worlds;
    return table.subspan(world * size, size);
}

} // namespace

Environment::Environment(const Scenario& scenario, EnvironmentOptions options)
    : options_(std::move(options)), scenario_(scenario), roster_(Roster::of(scenario, options_.strategy)),
      workers_(options_.resources.threads) {
    if (roster_.learners.empty()) {
        scenario_ = scenario.with({.strategy = options_.strategy});
        roster_ = Roster::of(scenario_, options_.strategy);
    }
    if (roster_.learners.empty() || scenario_.settings().ticks == 0) {
        throw InputError(Problem{.source = scenario.source().name,
                                 .text = "learning needs at least one follower and one tick"});
    }
    columns_.assign(roster_.followers.size(), Learners::noRow);
    for (std::size_t column = 0; column < roster_.learners.size(); ++column) {
        columns_[roster_.learners[column]] = column;
    }
}

Environment::~Environment() = default;

void Environment::reset(std::uint64_t seed, const View& view) {
    Resources each = options_.resources;
    each.threads = static_cast<unsigned>(std::max<std::size_t>(1, workers_.threads() / options_.worlds));
    episodes_.resize(options_.worlds);
    forEachWorld([&](std::size_t world) {
        episodes_[world] = {};
        episodes_[world].run = std::make_unique<Run>(scenario_.withSeed(seed + world), each);
        look(world, view);
    });
}

void Environment::step(const Actions& actions, std::span<float> rewards, const View& view) {
    requireBegun();
    if (done()) {
        throw std::logic_error("the episode has ended: call reset()");
    }
    const std::size_t learners = roster_.learners.size();
    actions.check(options_.worlds * learners, options_.sizes,
                  [&](std::size_t row) { return fmt::format("{}, {}", row / learners, row % learners); });

    forEachWorld([&](std::size_t world) {
        const auto own = [&](auto table) { return shareOfWorld(table, world, options_.worlds); };
        Episode& episode = episodes_[world];
        if (episode.learners != nullptr) {
            episode.learners->act(*episode.turn, {own(actions.move), own(actions.face), own(actions.follow),
                                                  own(actions.message), own(actions.send)});
        }
        pay(episode, episode.run->act(), own(rewards));
        if (episode.run->done()) {
            // Before the last look, which delivers mail that the run itself leaves in flight.
            episode.result = jsonText(episode.run->result());
        }
        look(world, view);
    });
}

bool Environment::done() const {
    return !episodes_.empty() && episodes_.front().run->done();
}

const std::string& Environment::result(std::size_t world) const {
    return episodes_.at(world).result;
}

void Environment::state(std::span<float> table) const {
    requireBegun();
    std::ranges::fill(table, 0);
    for (std::size_t world = 0; world < options_.worlds; ++world) {
        const std::span<float> rows = shareOfWorld(table, world, options_.worlds);
        for (const Body& body : episodes_[world].turn->state.bodies()) {
            const bool isTarget = body.kind == Kind::Target && body.number < roster_.targets.size();
            if (isTarget || (body.kind == Kind::Follower && body.number < roster_.followers.size())) {
                const std::size_t row = body.number + (isTarget ? 0 : roster_.targets.size());
                const std::array<double, stateSize> numbers{body.active ? 1.0 : 0.0, body.position.x,
                                                            body.position.y, body.velocity.x,
                                                            body.velocity.y};
                std::ranges::copy(numbers, rows.subspan(row * stateSize).begin());
            }
        }
    }
}

void Environment::requireBegun() const {
    if (episodes_.empty()) {
        throw std::logic_error("no episode is under way: call reset() first");
    }
}

void Environment::forEachWorld(FunctionRef<void(std::size_t)> task) {
    try {
        workers_.forEach(options_.worlds, [&](std::size_t world, std::size_t /*thread*/) { task(world); });
    } catch (...) {
        episodes_.clear();
        throw;
    }
}

void Environment::look(std::size_t world, const View& view) {
    const auto observations = shareOfWorld(view.observations, world, options_.worlds);
    const auto alive = shareOfWorld(view.alive, world, options_.worlds);
    std::ranges::fill(observations, 0.0F);
    std::ranges::fill(alive, 0);

    Episode& episode = episodes_[world];
    episode.turn = &episode.run->sense();
    const WorldState& now = episode.turn->state;
    episode.learners = episode.learners != nullptr ? episode.learners : learnersOf(now, options_.strategy);
    if (episode.learners == nullptr) {
        return;
    }
    const auto markAlive = [&](std::size_t member) {
        const std::size_t column = columnOf(now.bodies()[episode.learners->members()[member].slot]);
        if (column != Learners::noRow) {
            alive[column] = 1;
        }
        return column;
    };
    episode.learners->observe(*episode.turn, markAlive, observations);
}

void Environment::pay(const Episode& episode, const Frame& frame, std::span<float> rewards) const {
    std::ranges::fill(rewards, 0.0F);
    if (episode.learners == nullptr) {
        return;
    }
    double shared = 0;
    if (options_.reward == Reward::Local) {
        std::vector<AgentId> crowded;
        for (const Cover& cover : frame.covers) {
            if (cover.covering > cover.k) {
                crowded.push_back(cover.target);
            }
        }
        std::ranges::sort(crowded);
        for (const Sighting& sighting : frame.sightings) {
            const std::size_t column = columnOf(*frame.bodies.find(sighting.follower));
            if (sighting.covers && column != Learners::noRow &&
                !std::ranges::binary_search(crowded, sighting.target)) {
                rewards[column] = 1;
            }
        }
    } else if (!frame.covers.empty()) {
        const auto isServed = [](const Cover& cover) { return cover.covering >= cover.k; };
        shared = static_cast<double>(std::ranges::count_if(frame.covers, isServed)) /
                 static_cast<double>(frame.covers.size());
    }
    const auto members = episode.learners->members();
    for (std::size_t member = 0; member < members.size(); ++member) {
        const double cost = options_.byteCost * static_cast<double>(episode.learners->bytesSentBy(member));
        rewards[columnOf(frame.bodies[members[member].slot])] += static_cast<float>(shared - cost);
    }
}

/// The look after the last tick may meet followers that come too late for the roster.
std::size_t Environment::columnOf(const Body& follower) const {
    return follower.number < columns_.size() ? columns_[follower.number] : Learners::noRow;
}

} // namespace antenna::learning
