#include "core/network/direct_medium.hpp"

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
        } else if (const Slot recipient = sending.slotOf(message.to); recipient == noSlot) {
            outbox.settle(message, message.to, Outcome::Gone);
        } else if (const Link link = sending.links.between(sender, recipient);
                   sending.propagation.works(link, message.from, message.to)) {
            outbox.copies.emplace_back(recipient, index);
        } else {
            outbox.settle(message, message.to, link.inRange() ? Outcome::Faded : Outcome::OutOfRange);
        }
        outbox.usageOf(message.type).tally[Outcome::Delivered] += outbox.copies.size() - before;
    }
}

} // namespace

void DirectMedium::carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending) {
    scratch_.resize(sending.workers.threads());
    std::size_t messages = 0;
    for (const auto& outbox : outboxes) {
        messages += outbox->messages.size();
    }
    sending.workers.forEachShare(outboxes.size(), messages, [&](std::size_t index, std::size_t thread) {
        findRecipients(*outboxes[index], sending, scratch_[thread].near);
        dispatch(*outboxes[index], sending, scratch_[thread].delayed);
    });
}

} // namespace antenna
