#pragma once

#include "core/measure/coverage.hpp"

#include <map>

namespace antenna {

/// Both ends are included.
struct TickRange {
    Tick first = 0;
    Tick last = -1;

    static TickRange all() { return {0, std::numeric_limits<Tick>::max() - 1}; }

    friend bool operator==(TickRange, TickRange) = default;
    bool empty() const { return last < first; }
    Tick size() const { return empty() ? 0 : last - first + 1; }
    bool contains(Tick tick) const { return tick >= first && tick <= last; }
    TickRange within(TickRange other) const {
        return {std::max(first, other.first), std::min(last, other.last)};
    }
};

/// One target's course through a run. Each list is in order of time.
struct TimelineRow {
    struct Departure {
        Tick tick = 0;
        AgentId leaver = nobody;
    };

    /// When it was there and active.
    std::vector<TickRange> present;
    /// As the metrics count them: none falls in the warm-up.
    std::vector<TickRange> gaps;
    std::vector<Departure> handoffs;
};

struct Gap {
    AgentId target = nobody;
    TickRange ticks;

    friend bool operator==(Gap, Gap) = default;
};

/// A run at a glance: what plots and the timeline draw, without reading a frame.
struct Timeline {
    struct Moment {
        /// Of this tick alone, warm-up or not.
        CoverCounts counts;
        /// One more than the highest id of the messages sent so far.
        MessageId messagesSent = 0;
        /// The rest is 0 in a recording of format 1.
        std::uint32_t followers = 0;
        std::uint64_t bytesSent = 0;
        /// The copies that were settled on this tick.
        std::array<std::uint32_t, outcomeNames.size()> outcomes{};
    };

    Tick first = 0;
    /// One for each tick from `first` on.
    std::vector<Moment> moments;
    /// For each of the run info's gauges, one reading for each moment; NaN where it had none.
    std::vector<std::vector<double>> readings;
    std::map<AgentId, TimelineRow> rows;
    /// By message type, whether it has been broadcast. It may be shorter than the run info's list.
    std::vector<bool> broadcast;
    /// The most ticks that any message has taken to settle.
    Tick longestDelay = 0;

    TickRange ticks() const { return {first, first + static_cast<Tick>(moments.size()) - 1}; }
    const Moment& at(Tick tick) const { return moments[static_cast<std::size_t>(tick - first)]; }

    std::optional<Gap> gapAt(AgentId target, Tick tick) const;
    /// The nearest gap that begins after, or before, a tick: that target's, or anyone's for `nobody`.
    std::optional<Gap> gapAfter(Tick tick, AgentId target = nobody) const;
    std::optional<Gap> gapBefore(Tick tick, AgentId target = nobody) const;

    /// Adds the next tick.
    void add(const Frame& frame);
    /// Adds a timeline that begins on the next tick.
    void join(const Timeline& later);
    /// Forgets all other ticks.
    void keep(TickRange kept);
};

} // namespace antenna
