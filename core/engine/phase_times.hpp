#pragma once

#include <array>
#include <chrono>
#include <string_view>
#include <utility>

namespace antenna {

enum class Phase { Move, Index, Sense, Deliver, Decide, Route, Measure };

/// Where the ticks' time went.
struct PhaseTimes {
    using Clock = std::chrono::steady_clock;
    static constexpr std::array<std::string_view, 7> names{"move",   "index", "sense",  "deliver",
                                                           "decide", "route", "measure"};

    std::array<Clock::duration, names.size()> spent{};
    Clock::time_point since = Clock::now();

    /// Gives a phase the time since the last one ended.
    void end(Phase phase) {
        const Clock::time_point now = Clock::now();
        spent[static_cast<std::size_t>(phase)] += now - std::exchange(since, now);
    }
};

} // namespace antenna
