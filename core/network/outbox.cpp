#include "core/network/outbox.hpp"

#include "core/base/hash.hpp"
#include "core/network/radio.hpp"

#include <cstring>

namespace antenna {

void Radio::send(const MessageType& type, AgentId to, Payload payload, MessageId answers) {
    if (to == nobody) {
        throw std::invalid_argument("a strategy sent \"" + type.name + "\" to nobody");
    }
    outbox_->post(type, payload, owner_, to, Kind::Follower, answers);
}

void Radio::broadcast(const MessageType& type, Kind audience, Payload payload) {
    outbox_->post(type, payload, owner_, nobody, audience, noMessage);
}

void Outbox::reopen(Tick tick, Owners addresses) {
    sent = tick;
    owners = std::move(addresses);
    messages.clear();
    senders.clear();
    usages.clear();
    copies.clear();
    waves.clear();
    wavesRead = 0;
    districts = ~std::uint64_t{0};
    digest = 0;
    blocksUsed_ = 0;
    room_ = {};
}

void Outbox::post(const MessageType& type, Payload payload, AgentId from, AgentId to, Kind audience,
                  MessageId answers) {
    constexpr std::size_t alignment = 8;
    const std::size_t size = (payload.size() + alignment - 1) / alignment * alignment;
    if (size > room_.size()) {
        nextBlock(size);
    }
    memory_->reserve(messages, messages.size() + 1, "the messages sent");
    Message& message = messages.emplace_back();
    message = {&type, room_.first(payload.size()), noMessage, answers, sent, from, to, audience};
    senders.push_back(sender);
    if (size > 0) {
        std::memcpy(room_.data(), payload.data(), payload.size());
    }
    room_ = room_.subspan(size);

    Tally& tally = usageOf(&type).tally;
    ++tally.sent;
    const std::size_t bytes = message.bytes();
    tally.bytes += bytes;
    digest += mixed(std::uint64_t{from} << 32U | to, bytes);
}

std::span<Outbox::Copy> Outbox::dueOn(Tick tick) {
    if (wavesRead == waves.size() || waves[wavesRead].due != tick) {
        return {};
    }
    return std::span(copies).first(waves[wavesRead].end).subspan(copies.size() - unread().size());
}

Settlement Outbox::settlement(const Message& message, AgentId to, Outcome outcome) {
    return {message.id, message.sent, usageOf(message.type).id, message.from, to, outcome};
}

void Outbox::settle(const Message& message, AgentId to, Outcome outcome) {
    ++usageOf(message.type).tally[outcome];
    if (logged) {
        memory_->reserve(settled, settled.size() + 1, "the message log of one tick");
        settled.push_back(settlement(message, to, outcome));
    }
}

void Outbox::nextBlock(std::size_t size) {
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
