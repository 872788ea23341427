#pragma once

#include "core/base/json.hpp"
#include "core/history/history.hpp"

#include <QString>

#include <vector>

namespace antenna::gui {

// What the window says of a whole run.

bool hasTargets(const RunInfo& info);
bool hasFollowers(const RunInfo& info);
/// NaN if there is no whole.
double ratioOf(std::uint64_t part, std::uint64_t whole);

/// The measures of the ticks from the warm-up to one tick, as the run's report would give them then.
struct Standing {
    CoverCounts counts;
    std::uint64_t bytes = 0;
    std::uint64_t followerTicks = 0;

    static Standing upTo(const History& history, Tick last);
    void add(const Timeline::Moment& moment);

    /// These are NaN while nothing has been counted.
    double coverage() const;
    double exactK() const;
    double bytesPerTick() const;
};

/// A tick on which a scenario has events.
struct EventMark {
    Tick tick = 0;
    /// A line for each of the first few.
    QString text;
};

/// By rising tick.
std::vector<EventMark> eventMarksOf(const Json& resolved);

} // namespace antenna::gui
