#pragma once

#include "core/base/types.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <type_traits>

namespace antenna {

class Names;
using Payload = std::span<const std::byte>;

/// Views a payload as the items that it was sent as.
template <class Item>
std::span<const Item> itemsOf(Payload payload) {
    static_assert(std::is_trivially_copyable_v<Item> && alignof(Item) <= 8);
    return {reinterpret_cast<const Item*>(payload.data()), payload.size() / sizeof(Item)};
}

/// A kind of message. It must outlive the run, and is compared by address.
struct MessageType {
    /// Gives a payload as JSON text, for logs and for strategies in other languages.
    using JsonForm = std::string (*)(Payload, const Names&);

    std::string name;
    /// Null if the payload is empty or is JSON text already.
    JsonForm toJson = nullptr;
    /// The payload's size on the air. Null for its size in memory.
    std::size_t (*size)(Payload) = nullptr;
    /// Whether the run's fingerprint covers the payload. Say so only if it holds no padding and no pointer.
    bool fingerprinted = false;
};

struct Message {
    static constexpr std::size_t headerBytes = 16;

    const MessageType* type = nullptr;
    Payload payload;
    MessageId id = noMessage;
    MessageId answers = noMessage;
    Tick sent = 0;
    AgentId from = nobody;
    /// `nobody` for a broadcast, which goes to its `audience`.
    AgentId to = nobody;
    Kind audience = Kind::Follower;

    bool is(const MessageType& other) const { return type == &other; }
    std::size_t bytes() const {
        return headerBytes + (type->size != nullptr ? type->size(payload) : payload.size());
    }
};

/// The messages that an agent reads on one tick, by tick sent, then sender, then order of sending.
using Inbox = std::span<const Message* const>;

} // namespace antenna
