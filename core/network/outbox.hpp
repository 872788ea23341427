#pragma once

#include "core/base/memory.hpp"
#include "core/base/slot.hpp"
#include "core/network/traffic.hpp"

#include <memory>

namespace antenna {

/// Whose each slot is, while the slots hold.
using Owners = std::shared_ptr<const std::vector<AgentId>>;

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

    /// A message type that was sent from here.
    struct Usage {
        const MessageType* type = nullptr;
        MessageTypeId id = 0;
        Tally tally;
    };

    explicit Outbox(const MemoryLimit& memory) : memory_(&memory) {}

    void reopen(Tick tick, Owners addresses);
    /// Takes a copy of the payload.
    void post(const MessageType& type, Payload payload, AgentId from, AgentId to, Kind audience,
              MessageId answers);

    Usage& usageOf(const MessageType* type) {
        for (Usage& usage : usages) {
            if (usage.type == type) {
                return usage;
            }
        }
        return usages.emplace_back(Usage{type});
    }
    /// The copies of the next wave, if that is due on this tick.
    std::span<Copy> dueOn(Tick tick);
    std::span<const Copy> unread() const {
        return std::span(copies).subspan(wavesRead == 0 ? 0 : waves[wavesRead - 1].end);
    }
    Settlement settlement(const Message& message, AgentId to, Outcome outcome);
    /// Counts, and logs if asked to, a copy that will not arrive.
    void settle(const Message& message, AgentId to, Outcome outcome);

    Tick sent = 0;
    Owners owners;
    /// The mailbox of the agent whose turn it is.
    Slot sender = 0;
    std::vector<Message> messages;
    /// For each message, its sender's mailbox.
    std::vector<Slot> senders;
    std::vector<Usage> usages;
    std::vector<Copy> copies;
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

    void nextBlock(std::size_t size);

    const MemoryLimit* memory_;
    /// Payloads lie in blocks, so that they never move.
    std::vector<Block> blocks_;
    std::size_t blocksUsed_ = 0;
    std::span<std::byte> room_;
};

} // namespace antenna
