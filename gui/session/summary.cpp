#include "gui/session/summary.hpp"

#include "gui/widgets/forms/entries.hpp"
#include "gui/widgets/theme/words.hpp"

#include <QStringList>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

namespace antenna::gui {

double ratioOf(std::uint64_t part, std::uint64_t whole) {
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : NAN;
}

namespace {

/// As in "set network.loss to 0.5", "add food" and "remove F3".
QString wordsForEvent(const std::string& action, const Json& value) {
    QStringList parts;
    if (value.is_object()) {
        for (const auto& [key, inner] : value.items()) {
            parts << qt(inner.is_structured() ? key : key + " to " + jsonText(inner));
        }
    } else if (value.is_string()) {
        parts << qt(value.get<std::string>());
    }
    return (qt(action) + ' ' + parts.join(", ")).simplified().left(100);
}

} // namespace

bool hasTargets(const RunInfo& info) {
    return std::ranges::count(info.groups, Kind::Target, &Group::kind) > 0;
}

bool hasFollowers(const RunInfo& info) {
    return std::ranges::count(info.groups, Kind::Follower, &Group::kind) > 0;
}

Standing Standing::upTo(const History& history, Tick last) {
    const Tick warmup = history.info()->warmup;
    const TimelineView timeline = history.timeline();
    const TickRange counted = timeline->ticks().within({warmup, last});
    Standing standing;
    for (Tick tick = counted.first; tick <= counted.last; ++tick) {
        standing.add(timeline->at(tick));
    }
    return standing;
}

void Standing::add(const Timeline::Moment& moment) {
    counts.pairs += moment.counts.pairs;
    counts.covered += moment.counts.covered;
    counts.exact += moment.counts.exact;
    bytes += moment.bytesSent;
    followerTicks += moment.followers;
}

double Standing::coverage() const {
    return ratioOf(counts.covered, counts.pairs);
}

double Standing::exactK() const {
    return ratioOf(counts.exact, counts.pairs);
}

double Standing::bytesPerTick() const {
    return ratioOf(bytes, followerTicks);
}

std::vector<EventMark> eventMarksOf(const Json& resolved) {
    constexpr qsizetype mostLines = 5;
    std::vector<EventMark> marks;
    for (const Json& event : valueIn(resolved, "events")) {
        const Json& tick = valueIn(event, "tick");
        if (!tick.is_number_integer()) {
            continue;
        }
        // A resolved event ends with its action.
        const auto action = std::prev(event.end());
        if (marks.empty() || marks.back().tick != tick.get<Tick>()) {
            marks.push_back({tick.get<Tick>(), wordsForEvent(action.key(), *action)});
        } else if (marks.back().text.count('\n') + 1 < mostLines) {
            marks.back().text += '\n' + wordsForEvent(action.key(), *action);
        }
    }
    return marks;
}

} // namespace antenna::gui
