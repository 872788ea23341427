#pragma once

#include "core/base/types.hpp"

#include <array>

namespace antenna {

/// Why numbers are drawn. Each purpose has streams of its own, so no draw shifts another's.
enum class Purpose : std::uint8_t {
    Placement,
    Birth,
    Motion,
    Strategy,
    Network,
    Activity,
    Model,
    Sensor,
    Failure,
    Fading,
    Outage,
    Channel,
    FalseAlarms,
    Localisation
};

/// A counter-based stream (Philox): its numbers depend on its key alone, never on who drew before.
class Random {
public:
    /// The stream of one agent on one tick. `number` counts within the kind.
    Random(std::uint64_t seed, Purpose purpose, Kind kind, std::uint32_t number, Tick tick)
        : seed_(seed),
          counter_{number, static_cast<std::uint32_t>(tick), 0,
                   static_cast<std::uint32_t>(purpose) | static_cast<std::uint32_t>(kind) << 8U} {}

    /// The stream of two agents, in this order, on one tick.
    static Random forPair(std::uint64_t seed, Purpose purpose, AgentId first, AgentId second, Tick tick);
    /// The stream that decides the fate of one copy of a sender's `order`-th message of a tick.
    static Random forDelivery(std::uint64_t seed, AgentId sender, std::uint32_t order, AgentId recipient,
                              Tick tick);

    /// In [0, 1).
    double uniform() {
        if (used_ == drawn_.size()) {
            refill();
        }
        return drawn_[used_++];
    }
    double uniform(double low, double high) { return low + (high - low) * uniform(); }
    /// A whole number from 0 to `count` - 1.
    int below(int count) { return static_cast<int>(uniform() * count); }
    bool chance(double probability) { return uniform() < probability; }

private:
    void refill();

    std::uint64_t seed_;
    std::array<std::uint32_t, 4> counter_;
    std::array<double, 2> drawn_{};
    std::uint32_t used_ = 2;
    /// The part of the counter that counts blocks holds a second agent, so the key steps on in its place.
    bool counterIsFull_ = false;
};

} // namespace antenna
