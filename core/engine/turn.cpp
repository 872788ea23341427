#include "core/engine/turn.hpp"

#include "core/base/stop.hpp"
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

} // namespace

void Turn::forEachSituation(const Population& population, Purpose purpose,
                            FunctionRef<void(std::size_t, Situation&)> visit) {
    const auto members = population.members();
    const auto outboxes = bus_->open(Workers::chunksIn(members.size()));
    workers.forEachChunk(members.size(), [&](const Chunk& chunk) {
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const Slot slot = members[index].slot;
            const Body& body = state.bodies()[slot];
            Outbox& outbox = *outboxes[chunk.index];
            const std::size_t earlier = outbox.messages.size();
            outbox.beginTurn(slot);
            Situation situation{state.tick(),
                                body,
                                state.groupOf(body).abilities,
                                state.world(),
                                Senses(sensors_[chunk.thread], body),
                                purpose == Purpose::Strategy ? bus_->inbox(slot) : Inbox(),
                                Radio(outbox, body.id),
                                state.random(purpose, body),
                                state.groupOf(body).k};
            visit(index, situation);
            if (index % 64 == 63) {
                state.memory().watch();
                stopIfAsked();
            }
            requireKnown(intents[slot].follow, "follow", body, state);
            for (const Message& message : std::span(outbox.messages).subspan(earlier)) {
                requireKnown(message.to, "send to", body, state);
                if (static_cast<std::size_t>(message.audience) >= state.info().kinds.size()) {
                    refuseDeed(body, state, "broadcast to kind", static_cast<unsigned>(message.audience),
                               "kind");
                }
            }
        }
    });
}

} // namespace antenna
