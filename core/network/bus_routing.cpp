#include "core/network/bus.hpp"

#include "core/base/hash.hpp"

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

std::uint64_t Bus::route(const Links& links, Traffic* log, bool logPayloads) {
    const auto open = std::span(outboxes_).subspan(firstOpen_);
    for (const auto& outbox : open) {
        enrol(*outbox);
        outbox->logged = log != nullptr;
    }
    medium_.carry(open, {tick_, seed_, settings_, links, slots_, *workers_, *memory_});
    if (workers_->threads() > 1 && Workers::worthSharing(owners_->size())) {
        workers_->forEach(open.size(), [&](std::size_t index, std::size_t /*thread*/) {
            open[index]->districts = districtsOf(open[index]->copies, districtShift_);
        });
    }

    std::uint64_t digest = 0;
    for (const auto& outbox : open) {
        for (const Outbox::Wave& wave : outbox->waves) {
            outbox->digest = mixed(mixed(outbox->digest, static_cast<std::uint64_t>(wave.due)), wave.end);
        }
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
    for (Message& message : outbox.messages) {
        message.id = nextId_++;
    }
    for (Outbox::Usage& usage : outbox.usages) {
        usage.id =
            static_cast<MessageTypeId>(std::ranges::find(typeNames_, usage.type->name) - typeNames_.begin());
        if (usage.id == typeNames_.size()) {
            typeNames_.push_back(usage.type->name);
            tallies_.emplace_back();
        }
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
