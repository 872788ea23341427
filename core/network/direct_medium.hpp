#pragma once

#include "core/network/medium.hpp"

namespace antenna {

/// Each message sets out at once over the links that work, and none disturbs another.
class DirectMedium final : public Medium {
public:
    void carry(std::span<const std::unique_ptr<Outbox>> outboxes, const Sending& sending) override;

private:
    struct alignas(64) Scratch {
        std::vector<Slot> near;
        Delayed delayed;
    };

    /// One for each thread.
    std::vector<Scratch> scratch_;
};

} // namespace antenna
