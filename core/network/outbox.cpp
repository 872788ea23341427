#include "core/network/outbox.hpp"

#include "core/base/hash.hpp"
#include "core/network/bus.hpp"

#include <cstring>
#include <utility>

namespace antenna {

void Outbox::reopen(Tick tick, Owners addresses) {
    sent = tick;
    owners = std::move(addresses);
    messages.clear();
    origins.clear();
    adopted = false;
    usages.clear();
    copies.clear();
    rows.clear();
    copiesInRows = 0;
    waves.clear();
    wavesRead = 0;
    districts = ~std::uint64_t{0};
    digest = 0;
    // Else each would come to hold as much as the most talkative chunk ever needed.
    blocks_.resize(std::exchange(blocksUsed_, 0));
    room_ = {};
}

[[gnu::flatten]] void Outbox::post(const Message& message) {
    const MessageType& type = *message.type;
    const std::size_t bytes = message.bytes();
    const bool paid = bus_->pay(message.from, bytes);
    store(message, {paid ? next_.sender : noSlot, next_.order++});
    Tally& tally = usageOf(&type).tally;
    ++tally.sent;
    tally.bytes += paid ? bytes : 0;
    digest += mixed(mixed(std::uint64_t{message.from} << 32U | message.to, bytes),
                    type.fingerprinted ? hashOf(message.payload) : 0);
}

void Outbox::adopt(const Message& message, MessageTypeId type, std::uint32_t order) {
    store(message, {noSlot, order});
    usageOf(message.type).id = type;
    adopted = true;
}

void Outbox::store(const Message& message, Origin origin) {
    constexpr std::size_t alignment = 8;
    const std::size_t size = (message.payload.size() + alignment - 1) / alignment * alignment;
    if (size > room_.size()) {
        nextBlock(size);
    }
    memory_->reserve(messages, messages.size() + 1, "the messages sent");
    messages.emplace_back(message).payload = room_.first(message.payload.size());
    origins.push_back(origin);
    if (size > 0) {
        std::memcpy(room_.data(), message.payload.data(), message.payload.size());
    }
    room_ = room_.subspan(size);
}

void Outbox::listCopies() {
    memory_->reserve(copies, std::exchange(copiesInRows, 0), "the messages of a crowd within radio range");
    for (std::uint32_t index = 0; index < rows.size(); ++index) {
        forEachBit(rows[index], [&](Slot slot) { copies.emplace_back(slot, index); });
    }
    rows.clear();
}

void Outbox::settle(const Message& message, AgentId to, Outcome outcome, MessageId collidedWith) {
    ++usageOf(message.type).tally[outcome];
    if (logged) {
        memory_->reserve(settled, settled.size() + 1, "the message log of one tick");
        settled.emplace_back(settlement(message, to, outcome)).collidedWith = collidedWith;
    }
}

[[gnu::noinline]] void Outbox::nextBlock(std::size_t size) {
    // Blocks start small, for a slow network holds thousands of outboxes.
    const std::size_t bytes = std::max(size, std::size_t{1024} << std::min<std::size_t>(2 * blocksUsed_, 6));
    blocks_.resize(std::max(blocks_.size(), blocksUsed_ + 1));
    Block& block = blocks_[blocksUsed_++];
    if (block.size < bytes) {
        memory_->require(bytes, "the payloads of a crowd's messages");
        block = {std::make_unique_for_overwrite<std::byte[]>(bytes), bytes};
    }
    room_ = {block.bytes.get(), block.size};
}

} // namespace antenna
