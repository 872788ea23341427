#include "core/engine/turn.hpp"

#include "core/engine/sensor.hpp"
#include "core/network/bus.hpp"

namespace antenna {

void Turn::forEachSituation(const Population& population, Purpose purpose,
                            FunctionRef<void(std::size_t, Situation&)> visit) {
    const auto members = population.members();
    const auto outboxes = bus_->open(Workers::chunksIn(members.size()));
    workers.forEachChunk(members.size(), [&](const Chunk& chunk) {
        for (std::size_t index = chunk.begin; index < chunk.end; ++index) {
            const Slot slot = members[index].slot;
            const Body& body = state.bodies()[slot];
            outboxes[chunk.index]->sender = slot;
            Situation situation{state.tick(),
                                body,
                                state.groupOf(body).abilities,
                                state.world(),
                                Senses(sensors_[chunk.thread], body),
                                purpose == Purpose::Strategy ? bus_->inbox(slot) : Inbox(),
                                Radio(*outboxes[chunk.index], body.id),
                                state.random(purpose, body),
                                state.groupOf(body).k};
            visit(index, situation);
        }
    });
}

} // namespace antenna
