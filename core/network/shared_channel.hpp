#pragma once

#include "core/network/medium.hpp"
#include "core/network/network_settings.hpp"

#include <queue>

namespace antenna {

/// Everyone shares the air: messages queue, senders listen before they talk, and frames that overlap at a
/// recipient collide. docs/radio.md numbers the rules. It jumps from one attempt to send to the next, and
/// never steps slot by slot.
class SharedChannel {
public:
    void configure(const ChannelSettings& settings) { settings_ = settings; }
    /// The last outbox must be empty. It is given the messages whose frames end, or that expire, on this
    /// tick.
    void carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending);

    bool idle() const { return packets_.size() == free_.size(); }
    ChannelState stateOf(AgentId agent) const;
    /// A row for each message that waits or is on the air.
    std::vector<Settlement> unsettled() const;

private:
    using PacketIndex = std::uint32_t;
    static constexpr PacketIndex noPacket = nobody;
    static constexpr SlotTime longAgo = -1000;

    struct Reception {
        AgentId to = nobody;
        Outcome outcome = Outcome::Delivered;
        MessageId collidedWith = noMessage;
    };

    /// A message, from when it joins its sender's queue until its frame ends.
    struct Packet {
        Message message;
        MessageTypeId type = 0;
        std::uint32_t order = 0;
        /// Behind it in the queue.
        PacketIndex next = noPacket;
        SlotTime ready = 0;
        SlotTime end = 0;
        std::vector<std::byte> payload;
        std::vector<Reception> receptions;
    };

    struct Station {
        /// The end of all that it has heard or sent, and the frame that ends then.
        SlotTime busyUntil = longAgo;
        MessageId busyWith = noMessage;
        /// The copy that it is receiving undisturbed, until `busyUntil`.
        Reception* receiving = nullptr;
        /// The slots left to count once it has been quiet, or -1.
        int countDown = -1;
        bool trying = false;
        PacketIndex first = noPacket;
        PacketIndex last = noPacket;
        std::uint32_t queued = 0;
        /// The slots, from this tick on, in which it hears or sends anything.
        SlotTime busy = 0;
        double load = 0;
    };

    void enqueue(Outbox& outbox, const Sending& sending);
    PacketIndex dequeue(Station& station);
    void expire(Station& station, SlotTime now, bool all);
    /// Whether the agent sends in this slot. If it is to try later, that is noted.
    bool attempt(AgentId agent, SlotTime now, const Sending& sending);
    void transmit(AgentId agent, SlotTime now, const Sending& sending);
    void hear(AgentId agent, Packet& packet, SlotTime now, bool meant);
    void hand(PacketIndex index, Outbox& arrivals, const Sending& sending);

    ChannelSettings settings_;
    Tick tick_ = 0;
    SlotTime tickStart_ = 0;
    SlotTime tickEnd_ = 0;
    /// By agent id.
    std::vector<Station> stations_;
    std::vector<Packet> packets_;
    std::vector<PacketIndex> free_;
    std::vector<PacketIndex> onAir_;
    std::vector<PacketIndex> expired_;
    /// When each agent with a queue tries next. An entry may be early, if the agent has heard a frame since.
    std::priority_queue<std::pair<SlotTime, AgentId>, std::vector<std::pair<SlotTime, AgentId>>,
                        std::greater<>>
        attempts_;
    std::vector<AgentId> starting_;
    std::vector<Slot> scratch_;
    Delayed delayed_;
    std::uint64_t heldUnasked_ = 0;
};

} // namespace antenna
