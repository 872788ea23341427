#include "core/network/bus.hpp"

#include "core/base/hash.hpp"

#include <fmt/core.h>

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
    carry(links, log != nullptr);
    const auto open = std::span(outboxes_).subspan(firstOpen_);
    if (workers_->threads() > 1 && Workers::worthSharing(owners_->size())) {
        workers_->forEach(open.size(), [&](std::size_t index, std::size_t /*thread*/) {
            open[index]->districts = districtsOf(open[index]->copies, districtShift_);
        });
    }

    std::uint64_t digest = 0;
    bytesSent_ = 0;
    for (const auto& outbox : open) {
        for (const Outbox::Wave& wave : outbox->waves) {
            outbox->digest = mixed(mixed(outbox->digest, static_cast<std::uint64_t>(wave.due)), wave.end);
        }
        digest += outbox->digest;
        for (const Outbox::Usage& usage : outbox->usages) {
            tallies_[usage.id] += usage.tally;
            bytesSent_ += usage.tally.bytes;
            digest += mixed(typeHashes_[usage.id], usage.tally.sent);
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

void Bus::carry(const Links& links, bool logged) {
    const std::size_t posted = outboxes_.size() - firstOpen_;
    // A channel that an event has switched off still empties its queues.
    const bool shared = settings_.channel || !channel_.idle();
    open(shared ? 1 : 0);
    const auto outboxes = std::span(outboxes_).subspan(firstOpen_);
    for (const auto& outbox : outboxes) {
        outbox->logged = logged;
        enrol(*outbox);
    }
    const Propagation propagation(settings_, links.world(), seed_, tick_);
    const Sending sending{tick_, seed_, settings_, links, propagation, *owners_, slots_, *workers_, *memory_};
    if (!settings_.channel) {
        direct_.carry(outboxes.first(posted), sending);
    }
    if (shared) {
        channel_.carry(settings_.channel ? outboxes : outboxes.last(1), sending);
    }
}

/// Numbers an outbox's messages and types. It runs on one thread, so the numbers never vary.
void Bus::enrol(Outbox& outbox) {
    for (Outbox::Usage& usage : outbox.usages) {
        usage.id = idOf(*usage.type);
    }
    for (Message& message : outbox.messages) {
        message.id = nextId_++;
    }
    for (std::size_t index = 0; settings_.budget && index < outbox.messages.size(); ++index) {
        if (const Message& message = outbox.messages[index]; outbox.origins[index].sender == noSlot) {
            outbox.settle(message, message.to, Outcome::OverBudget);
            if (!oversized_ && static_cast<double>(message.bytes()) > depth_) {
                oversized_ = outbox.settlement(message, message.to, Outcome::OverBudget);
            }
        }
    }
}

MessageTypeId Bus::idOf(const MessageType& type) {
    const auto id = static_cast<MessageTypeId>(std::ranges::find(types_, &type) - types_.begin());
    if (id == types_.size()) {
        // Two strategies may each have a type of one name, with layouts of their own.
        std::string name = type.name;
        for (int twin = 2; std::ranges::count(typeNames_, name) > 0; ++twin) {
            name = fmt::format("{} ({})", type.name, twin);
        }
        types_.push_back(&type);
        typeHashes_.push_back(hashOf(std::as_bytes(std::span(name))));
        typeNames_.push_back(std::move(name));
        tallies_.emplace_back();
    }
    return id;
}

void Bus::logSent(Outbox& outbox, Traffic& log, bool withPayloads) const {
    memory_->reserve(log.sent, log.sent.size() + outbox.messages.size(), "the message log of one tick");
    for (const Message& message :
         std::span(outbox.messages).first(outbox.adopted ? 0 : outbox.messages.size())) {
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
