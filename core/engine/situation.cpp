#include "core/engine/situation.hpp"

#include "core/base/stop.hpp"
#include "core/engine/perception_pass.hpp"
#include "core/engine/sensor.hpp"
#include "core/network/bus.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

[[noreturn]] void refuseDeed(const Body& body, const WorldState& state, std::string_view deed,
                             unsigned number, const char* thing) {
    throw std::runtime_error(fmt::format("tick {}: {}: the strategy asked to {} {}, but there is no such {}",
                                         state.tick(), state.info().names.of(body.id), deed, number, thing));
}

/// An agent that has left may still be named: the strategy cannot know that it has.
void requireKnown(AgentId agent, const char* deed, const Body& body, const WorldState& state) {
    if (agent != nobody && agent >= state.info().names.size()) {
        refuseDeed(body, state, fmt::format("{} agent", deed), agent, "agent");
    }
}

class SimulatedSenses final : public Senses {
public:
    SimulatedSenses(Sensor& sensor, const Body& owner) : sensor_(sensor), owner_(owner) {}

    std::span<const Observation> targets() const override { return sensor_.targets(owner_); }
    std::span<const Observation> followers() const override { return sensor_.followers(owner_); }
    std::span<const Observation> everyone() const override { return sensor_.everyone(owner_); }

private:
    Sensor& sensor_;
    const Body& owner_;
};

class SimulatedRadio final : public Radio {
public:
    SimulatedRadio(const Bus& bus, Outbox& outbox, const Body& owner, const WorldState& state)
        : bus_(bus), outbox_(outbox), owner_(owner), state_(state) {}

    double allowance() const override { return bus_.allowanceOf(owner_.id); }
    double depth() const override { return bus_.depth(); }
    ChannelState channel() const override { return bus_.channelStateOf(owner_.id); }

private:
    Payload post(Message message) override {
        requireKnown(message.to, "send to", owner_, state_);
        if (const auto kind = static_cast<unsigned>(message.audience); kind >= state_.info().kinds.size()) {
            refuseDeed(owner_, state_, "broadcast to kind", kind, "kind");
        }
        message.sent = outbox_.sent;
        message.from = owner_.id;
        if (message.is(Perception::talk)) [[unlikely]] {
            outbox_.postAside(message);
        } else {
            outbox_.post(message);
        }
        return outbox_.messages.back().payload;
    }

    const Bus& bus_;
    Outbox& outbox_;
    const Body& owner_;
    const WorldState& state_;
};

} // namespace

void Turn::visitOne(Slot slot, Purpose purpose, Outbox& outbox, Sensor& sensor, Measures& reported,
                    const auto& visit) {
    const Body& body = state.bodies()[slot];
    const Group& group = state.groupOf(body);
    const SimulatedSenses senses(sensor, body);
    SimulatedRadio radio(*bus_, outbox, body, state);
    outbox.beginTurn(slot);
    const World& world = purpose == Purpose::Motion ? state.worldOf(body).ground() : state.worldOf(body);
    const Inbox inbox = purpose == Purpose::Strategy ? bus_->inbox(slot) : Inbox();
    const SensorFigures& figures = group.abilities.sensor;
    MisledSenses* misled = figures.misleads() ? perception_->sensesOf(body.id) : nullptr;
    Situation situation{state.tick(),
                        misled != nullptr ? misled->self : body,
                        group.abilities,
                        world,
                        misled != nullptr ? *misled : static_cast<const Senses&>(senses),
                        inbox,
                        radio,
                        state.random(purpose, body),
                        group.k,
                        misled != nullptr && figures.anonymous ? &misled->perception : nullptr,
                        &reported};
    if (misled != nullptr) [[unlikely]] {
        if (misled->open(sensor) && situation.perception != nullptr) {
            situation.perception->sense(misled->detect(), situation);
        }
        situation.inbox =
            figures.tracking == Tracking::Elsewhere ? inbox : misled->perception.withoutTalk(inbox);
    }
    visit(situation);
    if (const AgentId followed = intents[slot].follow; followed < firstTrack) {
        requireKnown(followed, "follow", body, state);
    }
}

const Body& Turn::selfOf(Slot slot) const {
    const MisledSenses* misled = perception_->sensesOf(state.bodies()[slot].id);
    return misled != nullptr ? misled->self : state.bodies()[slot];
}

void Turn::forEachSituation(const Population& population, Purpose purpose,
                            FunctionRef<void(std::size_t, Situation&)> visit) {
    const auto members = population.members();
    if (standIn) {
        if (purpose == Purpose::Strategy) {
            (*standIn)([&](Situation& situation) { visit(0, situation); });
        }
        return;
    }
    const auto outboxes = bus_->open(Workers::chunksIn(members.size()));
    std::vector<Measures> laterChunks(outboxes.empty() ? 0 : outboxes.size() - 1);
    workers.forEachChunk(members.size(), [&](const Chunk& chunk) {
        Measures& reported = chunk.index == 0 ? measures : laterChunks[chunk.index - 1];
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            visitOne(members[index].slot, purpose, *outboxes[chunk.index], sensors_[chunk.thread], reported,
                     [&](Situation& situation) { visit(index, situation); });
            if (index % 64 == 63) {
                state.memory().watch();
                stopIfAsked();
            }
        }
    });
    for (Measures& reported : laterChunks) {
        std::ranges::move(reported, std::back_inserter(measures));
    }
}

void Turn::forEachSituation(const Population& population, std::span<const std::size_t> members,
                            FunctionRef<void(std::size_t, Situation&)> visit) {
    if (standIn) {
        forEachSituation(population, Purpose::Strategy, visit);
        return;
    }
    Outbox& outbox = *bus_->open(1).front();
    for (const std::size_t index : members) {
        visitOne(population.members()[index].slot, Purpose::Strategy, outbox, sensors_[0], measures,
                 [&](Situation& situation) { visit(index, situation); });
    }
}

} // namespace antenna
