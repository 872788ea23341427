#include "core/network/shared_channel.hpp"

#include "core/base/random.hpp"

#include <utility>

namespace antenna {

void SharedChannel::carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending) {
    tick_ = sending.tick;
    tickStart_ = tickEnd_;
    tickEnd_ += ChannelTiming{settings_}.tick();
    stations_.resize(std::max(stations_.size(), sending.slots.size()));
    for (const auto& outbox : outboxes) {
        enqueue(*outbox, sending);
    }

    while (!attempts_.empty() && attempts_.top().first < tickEnd_) {
        // All who start in one slot have decided to before any is heard.
        const SlotTime now = attempts_.top().first;
        starting_.clear();
        while (!attempts_.empty() && attempts_.top().first == now) {
            const AgentId agent = attempts_.top().second;
            attempts_.pop();
            if (attempt(agent, now, sending)) {
                starting_.push_back(agent);
            }
        }
        for (const AgentId agent : starting_) {
            transmit(agent, now, sending);
        }
    }
    for (AgentId agent = 0; agent < stations_.size(); ++agent) {
        Station& station = stations_[agent];
        expire(station, tickEnd_, sending.slotOf(agent) == noSlot);
        const SlotTime ahead = std::max<SlotTime>(0, station.busyUntil - tickEnd_);
        station.load = static_cast<double>(std::exchange(station.busy, ahead) - ahead) /
                       static_cast<double>(tickEnd_ - tickStart_);
    }

    Outbox& arrivals = *outboxes.back();
    std::erase_if(onAir_, [&](PacketIndex index) {
        const bool over = packets_[index].end <= tickEnd_;
        if (over) {
            hand(index, arrivals, sending);
        }
        return over;
    });
    for (const PacketIndex index : std::exchange(expired_, {})) {
        packets_[index].receptions = {{packets_[index].message.to, Outcome::Expired}};
        hand(index, arrivals, sending);
    }
    dispatch(arrivals, sending, delayed_);
}

void SharedChannel::enqueue(Outbox& outbox, const Sending& sending) {
    for (std::size_t i = 0; i < outbox.messages.size(); ++i) {
        const Message& message = outbox.messages[i];
        if (outbox.origins[i].sender == noSlot) {
            continue;
        }
        if (free_.empty()) {
            sending.memory.reserve(packets_, packets_.size() + 1, "the channel's queues");
            free_.push_back(static_cast<PacketIndex>(packets_.size()));
            packets_.emplace_back();
        }
        const PacketIndex index = free_.back();
        free_.pop_back();
        Packet& packet = packets_[index];
        sending.memory.hold(packet.payload, message.payload.size(), heldUnasked_, "the channel's queues");
        packet.payload.assign(message.payload.begin(), message.payload.end());
        packet.message = message;
        packet.message.payload = packet.payload;
        packet.type = outbox.usageOf(message.type).id;
        packet.order = outbox.origins[i].order;
        packet.next = noPacket;
        packet.receptions.clear();
        const double share =
            Random::forPair(sending.seed, Purpose::Channel, message.from, nobody, tick_).uniform();
        packet.ready = tickStart_ + static_cast<SlotTime>(share * static_cast<double>(tickEnd_ - tickStart_));

        Station& station = stations_[message.from];
        (station.queued++ == 0 ? station.first : packets_[station.last].next) = index;
        station.last = index;
        if (!std::exchange(station.trying, true)) {
            attempts_.emplace(packet.ready, message.from);
        }
    }
}

SharedChannel::PacketIndex SharedChannel::dequeue(Station& station) {
    --station.queued;
    return std::exchange(station.first, packets_[station.first].next);
}

void SharedChannel::expire(Station& station, SlotTime now, bool all) {
    while (station.queued > 0 &&
           (all || now - packets_[station.first].ready > ChannelTiming{settings_}.lifetime())) {
        expired_.push_back(dequeue(station));
    }
}

bool SharedChannel::attempt(AgentId agent, SlotTime now, const Sending& sending) {
    Station& station = stations_[agent];
    expire(station, now, sending.slotOf(agent) == noSlot);
    if (station.queued == 0) {
        station.trying = false;
        station.countDown = -1;
        return false;
    }
    const SlotTime ready = packets_[station.first].ready;
    const SlotTime quiet = station.busyUntil + settings_.quietSlots;
    if (station.countDown < 0 && ready <= now && now < quiet) {
        const auto slot = static_cast<AgentId>(now - tickStart_);
        station.countDown =
            Random::forPair(sending.seed, Purpose::Channel, agent, slot, tick_).below(settings_.window);
    }
    const SlotTime turn = std::max(ready, station.countDown < 0 ? now : quiet + station.countDown);
    if (turn > now) {
        attempts_.emplace(turn, agent);
    }
    return turn <= now;
}

void SharedChannel::transmit(AgentId agent, SlotTime now, const Sending& sending) {
    Station& station = stations_[agent];
    Packet& packet = packets_[onAir_.emplace_back(dequeue(station))];
    const Message& message = packet.message;
    packet.end = now + ChannelTiming{settings_}.frame(message.bytes());
    station.countDown = -1;
    station.trying = station.queued > 0;
    if (station.trying) {
        attempts_.emplace(std::max(now + 1, packets_[station.first].ready), agent);
    }
    hear(agent, packet, now, false);

    const Slot sender = sending.slotOf(agent);
    const Propagation& propagation = sending.propagation;
    const auto reach = [&](Slot slot, bool meant) {
        const AgentId hearer = sending.owners[slot];
        const Link link = sending.links.between(sender, slot);
        if (propagation.works(link, agent, hearer)) {
            hear(hearer, packet, now, meant);
        } else if (meant && (link.inRange() || hearer == message.to)) {
            packet.receptions.push_back({hearer, link.inRange() ? Outcome::Faded : Outcome::OutOfRange});
        }
    };
    const auto reachAll = [&](Kind kind) {
        const bool meant = message.to == nobody && kind == message.audience;
        const auto near = sending.links.near(sender, kind, propagation.reach(), scratch_);
        // Stations point into the receptions, so these must never move.
        sending.memory.hold(packet.receptions, meant ? near.size() : 1, heldUnasked_, "the channel's frames");
        for (const Slot slot : near) {
            if (slot == sender || sending.owners[slot] == message.to) {
                continue;
            }
            if (propagation.fades()) {
                reach(slot, meant);
            } else {
                hear(sending.owners[slot], packet, now, meant);
            }
        }
    };
    reachAll(Kind::Target);
    reachAll(Kind::Follower);
    if (message.to == nobody && message.audience > Kind::Follower) {
        reachAll(message.audience);
    } else if (const Slot recipient = sending.slotOf(message.to); recipient != noSlot) {
        reach(recipient, true);
    }
    if (packet.receptions.empty()) {
        packet.receptions.push_back({message.to, message.to == nobody ? Outcome::Unheard : Outcome::Gone});
    }
}

void SharedChannel::hear(AgentId agent, Packet& packet, SlotTime now, bool meant) {
    Station& station = stations_[agent];
    if (station.countDown > 0) {
        station.countDown -= static_cast<int>(
            std::clamp<SlotTime>(now - station.busyUntil - settings_.quietSlots, 0, station.countDown));
    }
    const bool overlaps = now < station.busyUntil;
    if (overlaps && station.receiving != nullptr) {
        *station.receiving = {agent, Outcome::Collided, packet.message.id};
    }
    station.receiving = nullptr;
    if (meant && overlaps) {
        packet.receptions.push_back({agent, Outcome::Collided, station.busyWith});
    } else if (meant) {
        station.receiving = &packet.receptions.emplace_back(Reception{agent});
    }
    if (packet.end > station.busyUntil) {
        station.busy += packet.end - std::max(now, station.busyUntil);
        station.busyUntil = packet.end;
        station.busyWith = packet.message.id;
    }
}

void SharedChannel::hand(PacketIndex index, Outbox& arrivals, const Sending& sending) {
    const Packet& packet = packets_[index];
    const auto place = static_cast<std::uint32_t>(arrivals.messages.size());
    arrivals.adopt(packet.message, packet.type, packet.order);
    const std::size_t before = arrivals.copies.size();
    sending.memory.reserve(arrivals.copies, before + packet.receptions.size(), "the channel's frames");
    for (const auto& [to, outcome, collidedWith] : packet.receptions) {
        if (outcome != Outcome::Delivered) {
            arrivals.settle(packet.message, to, outcome, collidedWith);
        } else if (const Slot slot = sending.slotOf(to); slot == noSlot) {
            arrivals.settle(packet.message, to, Outcome::Gone);
        } else {
            arrivals.copies.emplace_back(slot, place);
        }
    }
    arrivals.usageOf(packet.message.type).tally[Outcome::Delivered] += arrivals.copies.size() - before;
    free_.push_back(index);
}

ChannelState SharedChannel::stateOf(AgentId agent) const {
    return agent < stations_.size() ? ChannelState{stations_[agent].queued, stations_[agent].load}
                                    : ChannelState{};
}

std::vector<Settlement> SharedChannel::unsettled() const {
    std::vector<Settlement> rows;
    const auto add = [&](PacketIndex index) {
        rows.push_back(Settlement::of(packets_[index].message, packets_[index].type,
                                      packets_[index].message.to, Outcome::InFlight));
    };
    std::ranges::for_each(onAir_, add);
    for (const Station& station : stations_) {
        for (PacketIndex index = station.first; index != noPacket; index = packets_[index].next) {
            add(index);
        }
    }
    return rows;
}

} // namespace antenna
