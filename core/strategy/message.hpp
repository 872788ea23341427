#pragma once

#include "core/base/types.hpp"
#include "core/strategy/account.hpp"

#include <concepts>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace antenna {

class Names;
class World;
struct Message;
using Payload = std::span<const std::byte>;

/// Views a payload as the items that it was sent as.
template <class Item>
std::span<const Item> itemsOf(Payload payload) {
    static_assert(std::is_trivially_copyable_v<Item> && alignof(Item) <= 8);
    return {reinterpret_cast<const Item*>(payload.data()), payload.size() / sizeof(Item)};
}

/// Gives a payload as JSON text, for logs and for strategies in other languages.
class JsonForm {
public:
    using OfPayload = std::string (*)(Payload, const Names&);
    using OfMessage = std::string (*)(const Message&, const World&, const Names&);

    /// For a payload that is empty, or is JSON text already.
    JsonForm() = default;
    JsonForm(std::convertible_to<OfPayload> auto form) : ofPayload_(form) {}
    JsonForm(OfMessage form) : ofMessage_(form) {}

    friend bool operator==(const JsonForm&, const JsonForm&) = default;
    std::string operator()(const Message& message, const World& world, const Names& names) const;

private:
    OfPayload ofPayload_ = nullptr;
    OfMessage ofMessage_ = nullptr;
};

/// How the window shows a type of message.
struct MessageLook {
    std::string help;
    /// By default it follows from the type's name.
    std::optional<Colour> colour = std::nullopt;
    /// Whether a controller has claimed fewer bytes for one than it sent.
    bool claimed = false;
};

struct MessageType;

/// Keeps a type in the program's list while it lives, so that bytes from another process can be given it.
class TypeListing {
public:
    explicit TypeListing(const MessageType* type);
    /// A copy of a type is not listed.
    TypeListing(const TypeListing& /*other*/) {}
    TypeListing& operator=(const TypeListing&) = delete;
    ~TypeListing();

    static std::vector<const MessageType*> all();

private:
    const MessageType* type_ = nullptr;
};

/// A kind of message. It must outlive the run, and is compared by address.
struct MessageType {
    std::string name;
    JsonForm toJson = {};
    /// The payload's size on the air. Null for its size in memory.
    std::size_t (*size)(Payload) = nullptr;
    /// Whether the run's fingerprint covers the payload. Say so only if it holds no padding and no pointer.
    bool fingerprinted = false;
    MessageLook look = {};
    TypeListing listing{this};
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

/// What a radio knows of a shared channel. Without one, both are 0.
struct ChannelState {
    /// Its own messages that still wait for the air.
    std::uint32_t queued = 0;
    /// The share of the last tick in which it heard or sent a frame.
    double load = 0;
};

/// One agent's radio, for one tick. Payloads are copied, once however many receive them.
class Radio {
public:
    virtual ~Radio() = default;

    /// `answers` is the id of the message that this one replies to; logs link the two.
    void send(const MessageType& type, AgentId to, Payload payload = {}, MessageId answers = noMessage);
    /// Returns the radio's copy of the payload, if it keeps one until the end of the next tick.
    Payload broadcast(const MessageType& type, Kind audience, Payload payload = {}) {
        return post({.type = &type, .payload = payload, .audience = audience});
    }

    /// The bytes that it can send now, headers included. Infinite without a budget.
    virtual double allowance() const = 0;
    /// The largest message that can ever go: the `mtu`, or the most that its allowance can grow to.
    virtual double depth() const = 0;
    virtual ChannelState channel() const = 0;

private:
    /// The message lacks its id, its tick and its sender.
    virtual Payload post(Message message) = 0;
};

} // namespace antenna
