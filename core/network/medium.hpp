#pragma once

#include "core/base/workers.hpp"
#include "core/network/outbox.hpp"
#include "core/network/propagation.hpp"

namespace antenna {

/// One tick's sending, as a medium sees it.
struct Sending {
    Tick tick;
    std::uint64_t seed;
    const NetworkSettings& settings;
    const Links& links;
    const Propagation& propagation;
    /// By slot.
    std::span<const AgentId> owners;
    /// By agent id; `noSlot` for the absent.
    std::span<const Slot> slots;
    Workers& workers;
    const MemoryLimit& memory;

    Slot slotOf(AgentId agent) const { return agent < slots.size() ? slots[agent] : noSlot; }
};

using Delayed = std::vector<std::pair<Tick, Outbox::Copy>>;

/// The last step of any medium: draws `loss` and `jitter` for an outbox's copies, and sorts those that
/// survive into waves.
void dispatch(Outbox& outbox, const Sending& sending, Delayed& scratch);

/// Each message sets out at once over the links that work, and none disturbs another.
class DirectMedium {
public:
    /// Is given all of a tick's messages at once. It fills outboxes with the copies that get through, in
    /// waves by the tick when they are due, and settles the others.
    void carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending);

private:
    struct alignas(64) Scratch {
        std::vector<Slot> near;
        Delayed delayed;
    };

    /// One for each thread.
    std::vector<Scratch> scratch_;
};

} // namespace antenna
