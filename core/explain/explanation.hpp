#pragma once

#include "core/history/history.hpp"

namespace antenna {

/// One line of an explanation.
struct Finding {
    /// Whom it is about, or `nobody`.
    AgentId agent = nobody;
    /// A fixed word for programs, such as "outrun". docs/debugging.md lists them.
    std::string cause;
    /// A whole sentence, without its full stop.
    std::string text;
    /// The tick that shows it.
    Tick tick = 0;
    MessageId message = noMessage;
};

struct Explanation {
    AgentId target = nobody;
    Tick tick = 0;
    /// Nothing if the target is absent or inactive.
    std::optional<Cover> cover;
    /// The followers that cover it.
    std::vector<AgentId> covering;
    /// Nothing in the warm-up, or if the target is not short.
    std::optional<Gap> gap;
    /// The gap reaches the last tick that the history holds, so its end is unknown.
    bool gapIsOpen = false;
    /// The target was short already, or may have been, when the warm-up ended or the history begins.
    bool gapIsOlder = false;
    std::string headline;
    /// Followers that left, in order of leaving, and then those that might have helped, nearest first.
    std::vector<Finding> findings;
    /// The followers that are farther off than any in the findings.
    std::size_t unlisted = 0;
};

/// Says why a target is short of followers on a tick. It knows no strategy: it reads the true state, the
/// message log and the reasons in agents' accounts (see Reason), with two conventions. The cause "unknown"
/// means that a follower has no news of the target, and sends it looking for when and why. A target's own
/// reasons are about followers, and read on from the target's name. It reads some hundreds of frames.
/// Throws InputError if the history does not hold the tick.
Explanation explain(const History& history, AgentId target, Tick tick);

/// All of it, as lines.
std::string textOf(const Explanation& explanation);
/// As in "The gap runs from 809 to 850 (42 ticks)". There must be a gap.
std::string describeGap(const Explanation& explanation);
/// As in "17 other followers are farther off".
std::string describeUnlisted(const Explanation& explanation);

} // namespace antenna
