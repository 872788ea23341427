#include "core/network/medium.hpp"

#include "core/base/random.hpp"

namespace antenna {

void Medium::dispatch(Outbox& outbox, const Sending& sending, Delayed& scratch) {
    const NetworkSettings& settings = sending.settings;
    if (settings.loss == 0 && settings.jitter == 0) {
        if (!outbox.copies.empty()) {
            outbox.waves.push_back({sending.tick + settings.latency, outbox.copies.size()});
        }
        return;
    }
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

} // namespace antenna
