#include "core/history/timeline.hpp"

#include <algorithm>

namespace antenna {
namespace {

constexpr double noReading = std::numeric_limits<double>::quiet_NaN();

void extend(std::vector<TickRange>& stretches, TickRange next) {
    if (!stretches.empty() && stretches.back().last + 1 == next.first) {
        stretches.back().last = next.last;
    } else {
        stretches.push_back(next);
    }
}

void clip(std::vector<TickRange>& stretches, TickRange kept) {
    for (TickRange& stretch : stretches) {
        stretch = stretch.within(kept);
    }
    std::erase_if(stretches, [](TickRange stretch) { return stretch.empty(); });
}

/// The first gap of a row that begins after a tick.
auto firstAfter(const TimelineRow& row, Tick tick) {
    return std::ranges::upper_bound(row.gaps, tick, {}, &TickRange::first);
}

} // namespace

std::optional<Gap> Timeline::gapAt(AgentId target, Tick tick) const {
    const std::optional<Gap> latest = target == nobody ? std::nullopt : gapBefore(tick + 1, target);
    return latest && latest->ticks.contains(tick) ? latest : std::nullopt;
}

std::optional<Gap> Timeline::gapAfter(Tick tick, AgentId target) const {
    std::optional<Gap> nearest;
    for (const auto& [owner, row] : rows) {
        if (target != nobody && target != owner) {
            continue;
        }
        const auto gap = firstAfter(row, tick);
        if (gap != row.gaps.end() && (!nearest || gap->first < nearest->ticks.first)) {
            nearest = {owner, *gap};
        }
    }
    return nearest;
}

std::optional<Gap> Timeline::gapBefore(Tick tick, AgentId target) const {
    std::optional<Gap> nearest;
    for (const auto& [owner, row] : rows) {
        if (target != nobody && target != owner) {
            continue;
        }
        const auto next = firstAfter(row, tick - 1);
        if (next != row.gaps.begin() && (!nearest || std::prev(next)->first > nearest->ticks.first)) {
            nearest = {owner, *std::prev(next)};
        }
    }
    return nearest;
}

void Timeline::add(const Frame& frame) {
    const Tick tick = frame.tick;
    Moment moment{.messagesSent = moments.empty() ? 0 : moments.back().messagesSent,
                  .followers = frame.followers,
                  .bytesSent = frame.bytesSent};
    if (moments.empty()) {
        first = tick;
    }

    for (const Cover& cover : frame.covers) {
        moment.counts.add(cover);
        TimelineRow& row = rows[cover.target];
        extend(row.present, {tick, tick});
        if (cover.covering < cover.k && tick >= frame.info->warmup) {
            extend(row.gaps, {tick, tick});
        }
    }
    for (const Handoff& handoff : frame.handoffs) {
        rows[handoff.target].handoffs.push_back({tick, handoff.leaver});
    }

    broadcast.resize(std::max(broadcast.size(), frame.info->messageTypes.size()));
    for (const SentMessage& message : frame.traffic.sent) {
        moment.messagesSent = message.id + 1;
        if (message.to == nobody) {
            broadcast[message.type] = true;
        }
    }
    for (const Settlement& row : frame.traffic.settled) {
        longestDelay = std::max(longestDelay, tick - row.sent);
        ++moment.outcomes[static_cast<std::size_t>(row.outcome)];
    }

    readings.resize(std::max(readings.size(), frame.readings.size()));
    for (std::size_t gauge = 0; gauge < readings.size(); ++gauge) {
        readings[gauge].resize(moments.size(), noReading);
        readings[gauge].push_back(gauge < frame.readings.size() ? frame.readings[gauge] : noReading);
    }
    moments.push_back(moment);
}

void Timeline::join(const Timeline& later) {
    const std::size_t before = moments.size();
    if (before == 0) {
        first = later.first;
    }
    for (Moment moment : later.moments) {
        moment.messagesSent =
            std::max(moment.messagesSent, moments.empty() ? 0 : moments.back().messagesSent);
        moments.push_back(moment);
    }

    readings.resize(std::max(readings.size(), later.readings.size()));
    for (std::size_t gauge = 0; gauge < readings.size(); ++gauge) {
        readings[gauge].resize(moments.size(), noReading);
        if (gauge < later.readings.size()) {
            std::ranges::copy(later.readings[gauge], &readings[gauge][before]);
        }
    }

    for (const auto& [target, more] : later.rows) {
        TimelineRow& row = rows[target];
        for (const TickRange stretch : more.present) {
            extend(row.present, stretch);
        }
        for (const TickRange gap : more.gaps) {
            extend(row.gaps, gap);
        }
        row.handoffs.insert(row.handoffs.end(), more.handoffs.begin(), more.handoffs.end());
    }

    broadcast.resize(std::max(broadcast.size(), later.broadcast.size()));
    for (std::size_t type = 0; type < later.broadcast.size(); ++type) {
        broadcast[type] = broadcast[type] || later.broadcast[type];
    }
    longestDelay = std::max(longestDelay, later.longestDelay);
}

void Timeline::keep(TickRange kept) {
    kept = kept.within(ticks());
    if (kept.empty()) {
        *this = {};
        return;
    }
    const auto cut = [&](auto& byTick) {
        byTick.erase(byTick.begin(), byTick.begin() + (kept.first - first));
        byTick.resize(static_cast<std::size_t>(kept.size()));
    };
    cut(moments);
    std::ranges::for_each(readings, cut);
    first = kept.first;

    for (auto& [target, row] : rows) {
        clip(row.present, kept);
        clip(row.gaps, kept);
        std::erase_if(row.handoffs,
                      [&](const TimelineRow::Departure& handoff) { return !kept.contains(handoff.tick); });
    }
    std::erase_if(rows, [](const auto& row) { return row.second.present.empty(); });
}

} // namespace antenna
