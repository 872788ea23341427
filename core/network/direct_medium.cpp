#include "core/network/direct_medium.hpp"

#include "core/base/random.hpp"

namespace antenna {

void DirectMedium::carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending) {
    scratch_.resize(sending.workers.threads());
    std::size_t messages = 0;
    for (const auto& outbox : outboxes) {
        messages += outbox->messages.size();
    }
    sending.workers.forEachShare(outboxes.size(), messages, [&](std::size_t index, std::size_t thread) {
        Outbox& outbox = *outboxes[index];
        findRecipients(outbox, sending, scratch_[thread]);
        if (sending.settings.loss > 0 || sending.settings.jitter > 0) {
            takeChances(outbox, sending, scratch_[thread]);
        } else if (!outbox.copies.empty()) {
            outbox.waves.push_back({sending.tick + sending.settings.latency, outbox.copies.size()});
        }
    });
}

void DirectMedium::findRecipients(Outbox& outbox, const Sending& sending, Scratch& scratch) {
    std::vector<Outbox::Copy>& copies = outbox.copies;
    for (std::uint32_t index = 0; index < outbox.messages.size(); ++index) {
        const Message& message = outbox.messages[index];
        const Slot sender = outbox.senders[index];
        const std::size_t before = copies.size();
        if (message.to == nobody) {
            const auto heard = sending.links.near(sender, message.audience, 1, scratch.near);
            sending.memory.reserve(copies, before + heard.size(),
                                   "the messages of a crowd within radio range");
            copies.resize(before + heard.size());
            Outbox::Copy* next = copies.data() + before;
            for (const Slot slot : heard) {
                // Writing and then stepping, or not, spares a branch that goes either way at random.
                *next = {slot, index};
                next += slot != sender ? 1 : 0;
            }
            copies.resize(static_cast<std::size_t>(next - copies.data()));
            if (copies.size() == before) {
                outbox.settle(message, nobody, Outcome::Unheard);
            }
        } else if (const Slot recipient = sending.slotOf(message.to);
                   recipient != noSlot && sending.links.between(sender, recipient).inRange()) {
            copies.emplace_back(recipient, index);
        } else {
            outbox.settle(message, message.to, recipient == noSlot ? Outcome::Gone : Outcome::OutOfRange);
        }
        outbox.usageOf(message.type).tally[Outcome::Delivered] += copies.size() - before;
    }
}

/// Draws loss and jitter for each copy, and sorts those that survive into waves.
void DirectMedium::takeChances(Outbox& outbox, const Sending& sending, Scratch& scratch) {
    const NetworkSettings& settings = sending.settings;
    scratch.delayed.clear();
    sending.memory.reserve(scratch.delayed, outbox.copies.size(),
                           "the messages of a crowd within radio range");
    std::uint32_t sendersFirst = 0;
    for (const Outbox::Copy copy : outbox.copies) {
        while (outbox.senders[sendersFirst] != outbox.senders[copy.message]) {
            ++sendersFirst;
        }
        const Message& message = outbox.messages[copy.message];
        const AgentId to = (*outbox.owners)[copy.to];
        Random random =
            Random::forDelivery(sending.seed, message.from, copy.message - sendersFirst, to, sending.tick);
        if (random.chance(settings.loss)) {
            --outbox.usageOf(message.type).tally[Outcome::Delivered];
            outbox.settle(message, to, Outcome::Lost);
        } else {
            scratch.delayed.emplace_back(sending.tick + settings.latency + random.below(settings.jitter + 1),
                                         copy);
        }
    }
    if (settings.jitter > 0) {
        std::ranges::sort(scratch.delayed, {},
                          [](const auto& entry) { return std::pair(entry.first, entry.second.message); });
    }
    outbox.copies.clear();
    for (const auto& [due, copy] : scratch.delayed) {
        if (outbox.waves.empty() || outbox.waves.back().due != due) {
            outbox.waves.push_back({due});
        }
        outbox.copies.push_back(copy);
        outbox.waves.back().end = outbox.copies.size();
    }
}

} // namespace antenna
