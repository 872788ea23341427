#pragma once

#include "core/network/message.hpp"

namespace antenna {

class Outbox;

/// What a radio knows of a shared channel. Without one, both are 0.
struct ChannelState {
    /// Its own messages that still wait for the air.
    std::uint32_t queued = 0;
    /// The share of the last tick in which it heard or sent a frame.
    double load = 0;
};

/// One agent's way onto the bus, for one tick. Payloads are copied, once however many receive them.
class Radio {
public:
    Radio(Outbox& outbox, AgentId owner) : outbox_(&outbox), owner_(owner) {}

    /// `answers` is the id of the message that this one replies to; logs link the two.
    void send(const MessageType& type, AgentId to, Payload payload = {}, MessageId answers = noMessage);
    /// Returns the copy, which holds until the end of the next tick.
    Payload broadcast(const MessageType& type, Kind audience, Payload payload = {});

    /// The bytes that it can send now, headers included. Infinite without a budget.
    double allowance() const;
    /// The most that its allowance can grow to, and so the largest message that can ever go.
    double depth() const;
    ChannelState channel() const;

private:
    Outbox* outbox_;
    AgentId owner_;
};

} // namespace antenna
