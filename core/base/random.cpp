#include "core/base/random.hpp"

#include <Random123/philox.h>

namespace antenna {

Random Random::forPair(std::uint64_t seed, Purpose purpose, AgentId first, AgentId second, Tick tick) {
    Random random(seed, purpose, Kind{}, first, tick);
    random.counter_[2] = second;
    random.counterIsFull_ = true;
    return random;
}

Random Random::forDelivery(std::uint64_t seed, AgentId sender, std::uint32_t order, AgentId recipient,
                           Tick tick) {
    Random random = forPair(seed, Purpose::Network, sender, recipient, tick);
    random.counter_[3] |= order << 8U;
    return random;
}

void Random::refill() {
    const r123::Philox4x32::key_type key{
        {static_cast<std::uint32_t>(seed_), static_cast<std::uint32_t>(seed_ >> 32U)}};
    const auto bits = r123::Philox4x32()({{counter_[0], counter_[1], counter_[2], counter_[3]}}, key);
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
        const std::uint64_t word = std::uint64_t{bits.v[2 * i]} << 32U | bits.v[2 * i + 1];
        drawn_[i] = static_cast<double>(static_cast<std::int64_t>(word >> 11U)) * 0x1p-53;
    }
    if (counterIsFull_) {
        seed_ += 0x9E3779B97F4A7C15ULL;
    } else {
        ++counter_[2];
    }
    used_ = 0;
}

} // namespace antenna
