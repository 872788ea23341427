#include "core/network/medium.hpp"

#include "core/base/random.hpp"

namespace antenna {
namespace {

void broadcastOver(std::span<const Slot> near, Outbox& outbox, std::uint32_t index, const Sending& sending) {
    const Message& message = outbox.messages[index];
    const Slot sender = outbox.origins[index].sender;
    std::vector<Outbox::Copy>& copies = outbox.copies;
    const std::size_t before = copies.size();
    sending.memory.reserve(copies, before + near.size(), "the messages of a crowd within radio range");
    bool anyFaded = false;
    if (sending.propagation.fades()) {
        for (const Slot slot : near) {
            const Link link = sending.links.between(sender, slot);
            if (!sending.propagation.works(link, message.from, sending.owners[slot])) {
                if (link.inRange()) {
                    outbox.settle(message, sending.owners[slot], Outcome::Faded);
                    anyFaded = true;
                }
            } else if (slot != sender) {
                copies.emplace_back(slot, index);
            }
        }
    } else {
        copies.resize(before + near.size());
        Outbox::Copy* next = copies.data() + before;
#pragma GCC unroll 4
        for (const Slot slot : near) {
            // Writing and then stepping, or not, spares a branch that goes either way at random.
            *next = {slot, index};
            next += slot != sender ? 1 : 0;
        }
        copies.resize(static_cast<std::size_t>(next - copies.data()));
    }
    if (copies.size() == before && !anyFaded) {
        outbox.settle(message, nobody, Outcome::Unheard);
    }
}

/// The slot that an addressed message gets to. If there is none, the message is settled.
Slot addresseeOf(const Message& message, Slot sender, Outbox& outbox, const Sending& sending) {
    const Slot recipient = sending.slotOf(message.to);
    if (recipient == noSlot) {
        outbox.settle(message, message.to, Outcome::Gone);
    } else if (const Link link = sending.links.between(sender, recipient);
               !sending.propagation.works(link, message.from, message.to)) {
        outbox.settle(message, message.to, link.inRange() ? Outcome::Faded : Outcome::OutOfRange);
        return noSlot;
    }
    return recipient;
}

void findRecipients(Outbox& outbox, const Sending& sending, std::vector<Slot>& scratch) {
    for (std::uint32_t index = 0; index < outbox.messages.size(); ++index) {
        const Message& message = outbox.messages[index];
        const Slot sender = outbox.origins[index].sender;
        const std::size_t before = outbox.copies.size();
        if (sender == noSlot) {
            continue;
        }
        if (message.to == nobody) {
            broadcastOver(sending.links.near(sender, message.audience, sending.propagation.reach(), scratch),
                          outbox, index, sending);
        } else if (const Slot recipient = addresseeOf(message, sender, outbox, sending);
                   recipient != noSlot) {
            outbox.copies.emplace_back(recipient, index);
        }
        outbox.usageOf(message.type).tally[Outcome::Delivered] += outbox.copies.size() - before;
    }
}

/// The same in a small world whose links do not fade.
void findRecipientRows(Outbox& outbox, const Sending& sending) {
    for (std::size_t index = 0; index < outbox.messages.size(); ++index) {
        const Message& message = outbox.messages[index];
        const Slot sender = outbox.origins[index].sender;
        BitRow& row = outbox.rows.emplace_back();
        if (sender == noSlot) {
            continue;
        }
        if (message.to == nobody) {
            row = sending.links.nearRow(sender, message.audience) & ~bitAt(sender);
            if (row == 0) {
                outbox.settle(message, nobody, Outcome::Unheard);
            }
        } else if (const Slot recipient = addresseeOf(message, sender, outbox, sending);
                   recipient != noSlot) {
            row = bitAt(recipient);
        }
        const auto copies = static_cast<std::size_t>(std::popcount(row));
        outbox.copiesInRows += copies;
        outbox.usageOf(message.type).tally[Outcome::Delivered] += copies;
    }
}

} // namespace

void dispatch(Outbox& outbox, const Sending& sending, Delayed& scratch) {
    const NetworkSettings& settings = sending.settings;
    if (settings.loss == 0 && settings.jitter == 0) {
        if (const std::size_t count = outbox.copies.size() + outbox.copiesInRows; count > 0) {
            outbox.waves.push_back({sending.tick + settings.latency, count});
        }
        return;
    }
    outbox.listCopies();
    scratch.clear();
    sending.memory.reserve(scratch, outbox.copies.size(), "the messages of a crowd within radio range");
    for (const Outbox::Copy copy : outbox.copies) {
        const Message& message = outbox.messages[copy.message];
        const AgentId to = sending.owners[copy.to];
        Random random = Random::forDelivery(sending.seed, message.from, outbox.origins[copy.message].order,
                                            to, message.sent);
        const bool unlucky = random.chance(settings.loss);
        if (settings.burst ? sending.propagation.isOut(message.from, to) : unlucky) {
            --outbox.usageOf(message.type).tally[Outcome::Delivered];
            outbox.settle(message, to, Outcome::Lost);
        } else {
            scratch.emplace_back(sending.tick + settings.latency + random.below(settings.jitter + 1), copy);
        }
    }
    if (settings.jitter > 0) {
        std::ranges::sort(scratch, {},
                          [](const auto& entry) { return std::pair(entry.first, entry.second.message); });
    }
    outbox.copies.clear();
    for (const auto& [due, copy] : scratch) {
        if (outbox.waves.empty() || outbox.waves.back().due != due) {
            outbox.waves.push_back({due});
        }
        outbox.copies.push_back(copy);
        outbox.waves.back().end = outbox.copies.size();
    }
}

void DirectMedium::carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending) {
    scratch_.resize(sending.workers.threads());
    std::size_t messages = 0;
    for (const auto& outbox : outboxes) {
        messages += outbox->messages.size();
    }
    sending.workers.forEachShare(outboxes.size(), messages, [&](std::size_t index, std::size_t thread) {
        if (sending.links.hasRows() && !sending.propagation.fades()) {
            findRecipientRows(*outboxes[index], sending);
        } else {
            findRecipients(*outboxes[index], sending, scratch_[thread].near);
        }
        dispatch(*outboxes[index], sending, scratch_[thread].delayed);
    });
}

} // namespace antenna
