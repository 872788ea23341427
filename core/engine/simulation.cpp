#include "core/engine/simulation.hpp"

#include "core/base/hash.hpp"
#include "core/base/text.hpp"
#include "core/engine/account.hpp"
#include "core/engine/coverage_pass.hpp"
#include "core/engine/movement.hpp"
#include "core/engine/neighbourhood.hpp"
#include "core/engine/perception_pass.hpp"
#include "core/engine/robots.hpp"
#include "core/network/bus.hpp"

#include <fmt/core.h>

namespace antenna {

struct Simulation::Parts {
    Parts(World world, std::uint64_t seed, Tick warmup, const Resources& resources)
        : state(std::move(world), seed, warmup, MemoryLimit(resources.maxMemory)), workers(resources.threads),
          bus(seed, workers, state.memory()),
          sensors(workers.threads(), Sensor(state, neighbourhood, inSight)),
          phaseTimes(resources.phaseTimes) {
        state.perception_ = &perception;
    }

    WorldState state;
    Workers workers;
    Neighbourhood neighbourhood{state};
    Bus bus;
    TargetsInSight inSight;
    std::vector<Sensor> sensors;
    CoveragePass coveragePass;
    PerceptionPass perception;
    SteeringPass steering;
    Batteries batteries;
    std::vector<Intent> intents;
    Detail detail;
    std::optional<Turn> turn;
    PhaseTimes* phaseTimes;

    void end(Phase phase) const {
        if (phaseTimes != nullptr) {
            phaseTimes->end(phase);
        }
    }

    void addEquipmentTo(Account& account) {
        if (const Body* body = state.bodies().find(account.agent)) {
            const Slot slot = state.bodies().slotOf(body->id);
            addEngineAccount(account, *body, slot < intents.size() ? intents[slot] : Intent(), state, bus,
                             BodyLinks(state, neighbourhood), sensors.front());
            steering.addTo(account, slot, state);
            if (turn) {
                perception.addTo(account, *turn, inSight);
            }
        }
    }
    Traffic* log() { return detail.traffic ? &state.frame_.traffic : nullptr; }
};

namespace {

void namingTheTick(const WorldState& state, FunctionRef<void()> phases) {
    try {
        phases();
    } catch (const OutOfMemory& error) {
        throw OutOfMemory(fmt::format("tick {}: {}", state.tick(), error.what()));
    } catch (const std::bad_alloc&) {
        throw OutOfMemory(fmt::format("tick {}: the system has no more memory for this run", state.tick()));
    }
}

void drawFailures(WorldState& state) {
    if (std::ranges::none_of(state.info().groups, [](const Group& group) { return group.failureRate > 0; })) {
        return;
    }
    for (const Body& body : state.bodies()) {
        if (state.random(Purpose::Failure, body).chance(state.groupOf(body).failureRate)) {
            state.remove(body.id);
        }
    }
}

} // namespace

Simulation::Simulation(World world, std::uint64_t seed, Tick warmup, const Resources& resources)
    : parts_(std::make_unique<Parts>(std::move(world), seed, warmup, resources)) {}

Simulation::~Simulation() = default;

WorldState& Simulation::state() {
    return parts_->state;
}

void Simulation::setNetwork(const NetworkSettings& network) {
    parts_->bus.configure(network);
}

Turn& Simulation::sense(const Detail& detail, FunctionRef<void(Tick)> events) {
    Parts& parts = *parts_;
    parts.detail = detail;
    parts.state.memory().resume();
    namingTheTick(parts.state, [&] {
        parts.end(Phase::Measure);
        move();
        parts.end(Phase::Move);
        begin(events);
        parts.end(Phase::Index);
        if (!parts.neighbourhood.slotsOf(Kind::Follower).empty()) {
            parts.inSight.find(parts.state, !parts.neighbourhood.slotsOf(Kind::Target).empty(), parts.sensors,
                               parts.workers);
        }
        parts.perception.begin(parts.state);
        parts.end(Phase::Sense);
        parts.bus.deliver(parts.state.tick(), parts.log());
        parts.end(Phase::Deliver);
    });
    return parts.turn.emplace(parts.state, parts.workers, parts.neighbourhood, parts.intents, parts.bus,
                              parts.sensors.data(), parts.perception);
}

Frame& Simulation::act() {
    WorldState& state = parts_->state;
    namingTheTick(state, [this] {
        decide();
        describe();
        parts_->state.memory().pauseAndCheck();
    });
    state.frame_.info = state.info_;
    return state.frame_;
}

void Simulation::move() {
    WorldState& state = parts_->state;
    std::vector<Intent>& intents = parts_->intents;
    parts_->workers.forEachChunk(intents.size(), [&](const Chunk& chunk) {
        for (std::size_t slot = chunk.begin; slot < chunk.end; ++slot) {
            Body& body = state.frame_.bodies[slot];
            if (const Step* step = parts_->steering.stepOf(slot)) {
                take(*step, intents[slot].face, body, state.groupOf(body).abilities, state.world());
            } else {
                carryOut(intents[slot], body, state);
            }
            intents[slot] = {};
        }
    });
}

void Simulation::begin(FunctionRef<void(Tick)> events) {
    WorldState& state = parts_->state;
    state.frame_.info = nullptr;
    state.frame_.traffic.sent.clear();
    state.frame_.traffic.settled.clear();
    ++state.frame_.tick;
    events(state.tick());
    bool changed = state.commit();
    // By index, for a population may make another.
    for (std::size_t i = 0; i < state.populations_.size(); ++i) { // NOLINT(modernize-loop-convert)
        state.populations_[i].second->prepare(state);
    }
    drawFailures(state);
    changed = state.commit() || changed;
    changed = state.gatherNeighbours() || changed;
    if (changed) {
        std::vector<AgentId> owners(state.bodies().size());
        std::ranges::transform(state.bodies(), owners.begin(), &Body::id);
        parts_->bus.readdress(std::move(owners), state.bodies().slotsById());
    }
    parts_->neighbourhood.refresh(changed, parts_->workers);
    parts_->intents.resize(state.bodies().size());
}

void Simulation::decide() {
    Parts& parts = *parts_;
    WorldState& state = parts.state;
    Frame& frame = state.frame_;
    for (const auto& [name, population] : state.populations_) {
        population->decide(*parts.turn);
    }
    frame.measures = std::move(parts.turn->measures);
    parts.perception.score(*parts.turn, parts.inSight);
    parts.end(Phase::Decide);
    frame.digest = parts.bus.route(BodyLinks(state, parts.neighbourhood), parts.log(), parts.detail.payloads);
    frame.bytesSent = parts.bus.bytesSent();
    for (MessageTypeId id = 0; id < parts.bus.typeNames().size(); ++id) {
        const std::string& name = parts.bus.typeNames()[id];
        const MessageLook& look = parts.bus.type(id).look;
        if (id == state.info().messageTypes.size()) {
            state.editInfo().messageTypes.push_back(name);
            state.editInfo().messageLooks[name] = look;
        } else if (look.claimed && !state.info().claims(name)) {
            state.editInfo().messageLooks[name] = look;
        }
    }
    parts.end(Phase::Route);
    const double steered = parts.steering.plan(*parts.turn);
    parts.end(Phase::Move);
    parts.coveragePass.take(frame, *parts.turn, parts.inSight);
    frame.followerDistance += steered;
    parts.batteries.drain(state, parts.bus);

    for (std::size_t i = 0; i < state.populations_.size(); ++i) { // NOLINT(modernize-loop-convert)
        state.populations_[i].second->resolve(state);
    }
    for (const double reading : frame.readings) {
        frame.digest = mixed(frame.digest, std::isnan(reading) ? 0 : bitsOf(reading));
    }
}

void Simulation::describe() {
    const Detail& detail = parts_->detail;
    WorldState& state = parts_->state;
    Frame& frame = state.frame_;
    frame.scenery = {};
    frame.detections.clear();
    frame.estimates.clear();
    if (detail.points) {
        parts_->perception.describe(frame);
    }
    frame.accounts.assign(detail.accounts ? frame.bodies.size() : 0, {});
    for (const auto& [name, population] : state.populations_) {
        if (detail.scenery) {
            population->describe(state, frame.scenery);
        }
        const auto members = detail.accounts ? population->members() : std::span<const Member>();
        for (std::size_t i = 0; i < members.size(); ++i) {
            frame.accounts[members[i].slot].agent = members[i].id;
            population->account(i, state, frame.accounts[members[i].slot]);
        }
    }
    for (Account& account : frame.accounts) {
        parts_->addEquipmentTo(account);
    }
    std::erase_if(frame.accounts, [](const Account& account) {
        return account.entries.empty() && account.shapes.empty() && account.reasons.empty();
    });
    std::ranges::sort(frame.accounts, {}, &Account::agent);
}

void Simulation::beginAlone(AgentId agent, Tick tick, FunctionRef<void(Tick)> events) {
    WorldState& state = parts_->state;
    state.alone_ = agent;
    state.frame_.tick = tick;
    events(tick);
    state.commit();
}

Decision Simulation::decideAlone(const Body& self, StandIn situation) {
    Parts& parts = *parts_;
    parts.state.frame_.bodies[0] = self;
    parts.intents.assign(1, {});
    Turn turn(parts.state, parts.workers, parts.neighbourhood, parts.intents, parts.bus, parts.sensors.data(),
              parts.perception);
    turn.standIn = situation;
    for (const auto& [name, population] : parts.state.populations_) {
        if (!population->members().empty()) {
            population->decide(turn);
        }
    }
    parts.state.frame_.bodies[0].following = parts.intents.front().follow;
    return parts.intents.front();
}

Account Simulation::account(AgentId agent) const {
    Account account = ownAccount(agent);
    parts_->addEquipmentTo(account);
    return account;
}

Account Simulation::ownAccount(AgentId agent) const {
    Account account{agent};
    for (const auto& [name, population] : parts_->state.populations_) {
        const auto members = population->members();
        if (const auto found = std::ranges::find(members, agent, &Member::id); found != members.end()) {
            population->account(static_cast<std::size_t>(found - members.begin()), parts_->state, account);
        }
    }
    return account;
}

std::vector<Tally> Simulation::tallies(std::vector<Settlement>* unsettled) const {
    return parts_->bus.tallies(unsettled);
}

std::vector<std::string> Simulation::warnings() const {
    std::vector<std::string> warnings;
    if (const auto& message = parts_->bus.oversized()) {
        const RunInfo& info = parts_->state.info();
        warnings.push_back(fmt::format(
            "tick {}: {}'s {} takes {} bytes, more than network.{}, so it can never go", message->sent,
            info.names.of(message->from), inQuotes(info.messageTypes[message->type]), message->bytes,
            message->outcome == Outcome::TooLarge ? "mtu" : "budget_depth"));
    }
    if (const double heldUp = parts_->coveragePass.heldUpShare(); heldUp > 0.1) {
        const bool straight = std::ranges::any_of(parts_->state.info().groups, [](const Group& group) {
            return group.kind == Kind::Follower && group.abilities.navigation == Navigation::Straight;
        });
        warnings.push_back(fmt::format(
            "followers spent {}% of their ticks held up by obstacles; {}", static_cast<int>(100 * heldUp),
            straight ? R"(give them "navigation": "shortest")"
                     : R"("navigation" helps only a strategy that heads for a point)"));
    }
    return warnings;
}

void Simulation::report(std::vector<Metric>& metrics, Json& result) const {
    parts_->perception.report(metrics);
    parts_->steering.report(metrics);
    parts_->batteries.report(metrics);
    for (const auto& [name, population] : parts_->state.populations_) {
        population->report(parts_->state, metrics, result);
    }
}

} // namespace antenna
