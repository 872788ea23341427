#include "core/network/bus.hpp"

#include "core/base/hash.hpp"
#include "core/base/random.hpp"

// The sending half of the bus: from messages to copies on their way.
namespace antenna {
namespace {

std::uint64_t districtsOf(std::span<const Outbox::Copy> copies, unsigned shift) {
    std::uint64_t districts = 0;
    for (const Outbox::Copy copy : copies) {
        districts |= std::uint64_t{1} << (copy.to >> shift);
    }
    return districts;
}

} // namespace

std::uint64_t Bus::route(const Airspace& airspace, Traffic* log, bool logPayloads) {
    const auto open = std::span(outboxes_).subspan(firstOpen_);
    const MessageId firstId = nextId_;
    for (const auto& outbox : open) {
        enrol(*outbox);
    }
    workers_->forEachShare(open.size(), static_cast<std::size_t>(nextId_ - firstId),
                           [&](std::size_t index, std::size_t thread) {
                               routeOutbox(*open[index], airspace, threads_[thread], log != nullptr);
                           });

    std::uint64_t digest = 0;
    for (const auto& outbox : open) {
        digest += outbox->digest;
        for (const Outbox::Usage& usage : outbox->usages) {
            tallies_[usage.id] += usage.tally;
        }
        if (log != nullptr) {
            logSent(*outbox, *log, logPayloads);
        }
    }
    if (log != nullptr) {
        sortSettlements(log->settled);
    }
    return digest;
}

/// Numbers an outbox's messages and types. It runs on one thread, so the numbers never vary.
void Bus::enrol(Outbox& outbox) {
    outbox.firstId = nextId_;
    nextId_ += std::ssize(outbox.messages);
    for (Outbox::Usage& usage : outbox.usages) {
        usage.id =
            static_cast<MessageTypeId>(std::ranges::find(typeNames_, usage.type->name) - typeNames_.begin());
        if (usage.id == typeNames_.size()) {
            typeNames_.push_back(usage.type->name);
            tallies_.emplace_back();
        }
    }
}

void Bus::routeOutbox(Outbox& outbox, const Airspace& airspace, Lane& thread, bool logged) const {
    std::vector<Outbox::Copy>& copies = outbox.copies;
    std::uint64_t digest = 0;
    for (std::uint32_t index = 0; index < outbox.messages.size(); ++index) {
        Message& message = outbox.messages[index];
        message.id = outbox.firstId + index;
        const Slot sender = outbox.senders[index];
        const std::size_t before = copies.size();
        if (message.to == nobody) {
            const auto heard = airspace.inRange(sender, message.audience, thread.scratch);
            memory_->reserve(copies, before + heard.size(), "the messages of a crowd within radio range");
            copies.resize(before + heard.size());
            Outbox::Copy* next = copies.data() + before;
            for (const Slot mailbox : heard) {
                // Writing and then stepping, or not, spares a branch that goes either way at random.
                *next = {mailbox, index};
                next += mailbox != sender ? 1 : 0;
            }
            copies.resize(static_cast<std::size_t>(next - copies.data()));
            if (copies.size() == before) {
                settle(outbox, message, nobody, Outcome::Unheard, logged);
            }
        } else if (const Slot recipient = slotOf(message.to);
                   recipient != nobody && airspace.reaches(sender, recipient)) {
            copies.emplace_back(recipient, index);
        } else {
            settle(outbox, message, message.to, recipient == nobody ? Outcome::Gone : Outcome::OutOfRange,
                   logged);
        }
        outbox.usageOf(message.type).tally[Outcome::Delivered] += copies.size() - before;
        digest += mixed(std::uint64_t{message.from} << 32U | message.to, message.bytes());
    }

    if (settings_.loss > 0 || settings_.jitter > 0) {
        takeChances(outbox, thread, logged);
    } else if (!copies.empty()) {
        outbox.waves.push_back({tick_ + settings_.latency, copies.size()});
    }
    for (const Outbox::Wave& wave : outbox.waves) {
        digest = mixed(mixed(digest, static_cast<std::uint64_t>(wave.due)), wave.end);
    }
    outbox.digest = digest;

    const bool shared = workers_->threads() > 1 && Workers::worthSharing(owners_->size());
    outbox.districts = shared ? districtsOf(copies, districtShift_) : ~std::uint64_t{0};
}

void Bus::settle(Outbox& outbox, const Message& message, AgentId to, Outcome outcome, bool logged) const {
    ++outbox.usageOf(message.type).tally[outcome];
    if (logged) {
        memory_->reserve(outbox.settled, outbox.settled.size() + 1, "the message log of one tick");
        outbox.settled.push_back(outbox.settlement(message, to, outcome));
    }
}

/// Draws loss and jitter for each copy, and sorts those that survive into waves.
void Bus::takeChances(Outbox& outbox, Lane& thread, bool logged) const {
    thread.delayed.clear();
    memory_->reserve(thread.delayed, outbox.copies.size(), "the messages of a crowd within radio range");
    std::uint32_t sendersFirst = 0;
    for (const Outbox::Copy copy : outbox.copies) {
        while (outbox.senders[sendersFirst] != outbox.senders[copy.message]) {
            ++sendersFirst;
        }
        const Message& message = outbox.messages[copy.message];
        const AgentId to = (*owners_)[copy.to];
        Random random = Random::forDelivery(seed_, message.from, copy.message - sendersFirst, to, tick_);
        if (random.chance(settings_.loss)) {
            --outbox.usageOf(message.type).tally[Outcome::Delivered];
            settle(outbox, message, to, Outcome::Lost, logged);
        } else {
            thread.delayed.emplace_back(tick_ + settings_.latency + random.below(settings_.jitter + 1), copy);
        }
    }
    if (settings_.jitter > 0) {
        std::ranges::sort(thread.delayed, {},
                          [](const auto& entry) { return std::pair(entry.first, entry.second.message); });
    }
    outbox.copies.clear();
    for (const auto& [due, copy] : thread.delayed) {
        if (outbox.waves.empty() || outbox.waves.back().due != due) {
            outbox.waves.push_back({due});
        }
        outbox.copies.push_back(copy);
        outbox.waves.back().end = outbox.copies.size();
    }
}

void Bus::logSent(Outbox& outbox, Traffic& log, bool withPayloads) const {
    memory_->reserve(log.sent, log.sent.size() + outbox.messages.size(), "the message log of one tick");
    for (const Message& message : outbox.messages) {
        SentMessage& sent = log.sent.emplace_back(
            SentMessage{message.id, message.answers, message.sent, outbox.usageOf(message.type).id,
                        message.from, message.to, static_cast<std::uint32_t>(message.bytes())});
        if (withPayloads) {
            sent.toJson = message.type->toJson;
            const auto bytes = itemsOf<char>(message.payload);
            sent.payload.assign(bytes.begin(), bytes.end());
        }
    }
    log.settled.insert(log.settled.end(), outbox.settled.begin(), outbox.settled.end());
    outbox.settled.clear();
}

} // namespace antenna
