#pragma once

#include "core/base/memory.hpp"
#include "core/base/types.hpp"
#include "core/network/traffic.hpp"
#include "core/space/bit_rows.hpp"
#include "core/strategy/message.hpp"

#include <memory>

namespace antenna {

/// Whose each slot is, while the slots hold.
using Owners = std::shared_ptr<const std::vector<AgentId>>;

class Bus;

/// The messages that one chunk of agents sent on one tick, kept until their last copy is read.
/// It is then used again, so a steady tick allocates nothing.
class Outbox {
public:
    /// One copy of a message, on its way.
    struct Copy {
        // Left unset, so that making room for copies costs nothing.
        Copy() {} // NOLINT(modernize-use-equals-default)
        Copy(Slot mailbox, std::uint32_t index) : to(mailbox), message(index) {}

        Slot to;
        std::uint32_t message;
    };

    /// The copies before `end`, and after the wave before, are due on one tick.
    struct Wave {
        Tick due;
        std::size_t end;
    };

    struct Origin {
        /// `noSlot` for a message that is over its budget or too large, or that has been on the air already.
        Slot sender;
        /// Among its sender's messages of that tick.
        std::uint32_t order;
    };

    /// A message type that was sent from here.
    struct Usage {
        const MessageType* type = nullptr;
        MessageTypeId id = 0;
        Tally tally;
    };

    Outbox(Bus& bus, const MemoryLimit& memory) : bus_(&bus), memory_(&memory) {}

    void reopen(Tick tick, Owners addresses);
    /// The messages posted from now on are from the agent in this slot.
    void beginTurn(Slot sender) { next_ = {sender, 0}; }
    /// Takes a copy of the payload, and the price from the sender's allowance.
    void post(const Message& message);
    /// The same under a number of its own, so that it shifts the luck of none of the sender's others.
    void postAside(const Message& message) {
        const std::uint32_t order = std::exchange(next_.order, 0xFFFFFF);
        post(message);
        next_.order = order;
    }
    /// Takes in a message that was posted earlier, and has waited for the air.
    void adopt(const Message& message, MessageTypeId type, std::uint32_t order);
    Usage& usageOf(const MessageType* type) {
        for (Usage& usage : usages) {
            if (usage.type == type) {
                return usage;
            }
        }
        return usages.emplace_back(Usage{type});
    }
    bool isRead() const { return wavesRead == waves.size(); }
    bool isDueOn(Tick tick) const { return !isRead() && waves[wavesRead].due == tick; }
    /// Turns `rows` into `copies`, which the next two need.
    void listCopies();
    /// The copies from the next wave on, and those of that wave alone.
    std::span<Copy> unread() {
        return isRead() ? std::span<Copy>()
                        : std::span(copies).subspan(wavesRead == 0 ? 0 : waves[wavesRead - 1].end);
    }
    std::span<Copy> nextWave() { return {unread().data(), copies.data() + waves[wavesRead].end}; }
    Settlement settlement(const Message& message, AgentId to, Outcome outcome) {
        return Settlement::of(message, usageOf(message.type).id, to, outcome);
    }
    /// Counts, and logs if asked to, a copy that will not arrive.
    void settle(const Message& message, AgentId to, Outcome outcome, MessageId collidedWith = noMessage);

    Tick sent = 0;
    Owners owners;
    /// Whether its messages were adopted, and so are of any tick and in any order.
    bool adopted = false;
    std::vector<Message> messages;
    std::vector<Origin> origins;
    std::vector<Usage> usages;
    std::vector<Copy> copies;
    /// In a small world these stand in for the copies: by message, a bit for each mailbox that gets one.
    std::vector<BitRow> rows;
    std::size_t copiesInRows = 0;
    std::vector<Wave> waves;
    std::size_t wavesRead = 0;
    /// A bit for each sixty-fourth of the mailboxes that a copy may be for.
    std::uint64_t districts = 0;
    /// Outcomes that one thread found, until the bus collects them.
    std::vector<Settlement> settled;
    bool logged = false;
    std::uint64_t digest = 0;

private:
    struct Block {
        std::unique_ptr<std::byte[]> bytes;
        std::size_t size = 0;
    };

    void store(const Message& message, Origin origin);
    void nextBlock(std::size_t size);

    Bus* bus_;
    const MemoryLimit* memory_;
    Origin next_{};
    /// Payloads lie in blocks, so that they never move.
    std::vector<Block> blocks_;
    std::size_t blocksUsed_ = 0;
    std::span<std::byte> room_;
};

} // namespace antenna
