#pragma once

#include "core/base/json.hpp"
#include "core/history/timeline.hpp"

// What the window, its films and the page say and colour alike.
namespace antenna {

/// The type's own, or else one that the types before it do not have.
Colour colourOfMessage(const RunInfo& info, MessageTypeId type);
Colour colourOfStrategy(std::string_view name);

/// A radius is called what a scenario calls it, as in "comm radius".
std::string wordsFor(const Radius& radius);
/// What one of the group's agents is called. That is its kind, but a flock's kind is "bird" even for fish.
std::string nounFor(const RunInfo& info, const Group& group);

/// The strategies of a resolved scenario's followers, as in "relay" or "blacklist + greedy".
std::string strategiesOf(const Json& resolved);

struct Caption {
    /// In ticks a second. A run that has captions opens at this speed, and at no higher one does play wait
    /// for them to be read.
    static constexpr double readingSpeed = 5;

    TickRange ticks;
    std::string text;

    /// The least for which each of its ticks must be shown.
    double secondsOfATick() const { return (1.5 + static_cast<double>(text.size()) / 18) / ticks.size(); }
};

std::vector<Caption> captionsOf(const Json& resolved);
/// Null if the tick has none.
const Caption* captionAt(std::span<const Caption> captions, Tick tick);
/// How long a tick is shown for at this speed.
double secondsOfTick(std::span<const Caption> captions, Tick tick, double ticksPerSecond);

} // namespace antenna
