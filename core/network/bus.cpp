#include "core/network/bus.hpp"

#include <bit>

namespace antenna {

Bus::Bus(std::uint64_t seed, Workers& workers, const MemoryLimit& memory)
    : seed_(seed), workers_(&workers), memory_(&memory) {}

void Bus::configure(const NetworkSettings& settings) {
    constexpr double usualDepth = 1500;
    settings_ = settings;
    depth_ =
        settings.budget ? settings.budgetDepth.value_or(std::max(usualDepth, *settings.budget)) : HUGE_VAL;
    if (settings.channel) {
        channel_.configure(*settings.channel);
    }
}

void Bus::readdress(std::vector<AgentId> owners, std::span<const Slot> mailboxes) {
    districtShift_ = static_cast<unsigned>(std::bit_width(owners.size() / 64));
    owners_ = std::make_shared<const std::vector<AgentId>>(std::move(owners));
    slots_ = mailboxes;
}

std::span<const std::unique_ptr<Outbox>> Bus::open(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
        if (spare_.empty()) {
            spare_.push_back(std::make_unique<Outbox>(*this, *memory_));
        }
        outboxes_.push_back(std::move(spare_.back()));
        spare_.pop_back();
        outboxes_.back()->reopen(tick_, owners_);
    }
    return std::span(outboxes_).last(count);
}

void Bus::recycle() {
    // An outbox waits a tick even when all is read, as Radio::broadcast promises. Spares are stacked newest
    // first, so each chunk of agents tends to get back an outbox that has already grown to its needs.
    for (auto outbox = outboxes_.rbegin(); outbox != outboxes_.rend(); ++outbox) {
        if ((*outbox)->unread().empty() && (*outbox)->sent + 1 < tick_) {
            spare_.push_back(std::move(*outbox));
        }
    }
    std::erase(outboxes_, nullptr);
    firstOpen_ = outboxes_.size();
}

std::vector<Tally> Bus::tallies(std::vector<Settlement>* unsettled) const {
    std::vector<Tally> totals = tallies_;
    for (const auto& outbox : outboxes_) {
        for (const Outbox::Copy& copy : outbox->unread()) {
            const AgentId to = (*outbox->owners)[copy.to];
            const Outcome outcome = slotOf(to) == nobody ? Outcome::Gone : Outcome::InFlight;
            const Settlement row = outbox->settlement(outbox->messages[copy.message], to, outcome);
            --totals[row.type][Outcome::Delivered];
            ++totals[row.type][outcome];
            if (unsettled != nullptr) {
                unsettled->push_back(row);
            }
        }
    }
    for (const Settlement& row : channel_.unsettled()) {
        ++totals[row.type][row.outcome];
        if (unsettled != nullptr) {
            unsettled->push_back(row);
        }
    }
    if (unsettled != nullptr) {
        sortSettlements(*unsettled);
    }
    return totals;
}

} // namespace antenna
