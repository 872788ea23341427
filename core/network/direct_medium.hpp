#pragma once

#include "core/network/medium.hpp"

namespace antenna {

/// Each message sets out at once to those in its sender's range, and none disturbs another.
class DirectMedium final : public Medium {
public:
    void carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending) override;

private:
    struct alignas(64) Scratch {
        std::vector<Slot> near;
        std::vector<std::pair<Tick, Outbox::Copy>> delayed;
    };

    static void findRecipients(Outbox& outbox, const Sending& sending, Scratch& scratch);
    static void takeChances(Outbox& outbox, const Sending& sending, Scratch& scratch);

    /// One for each thread.
    std::vector<Scratch> scratch_;
};

} // namespace antenna
