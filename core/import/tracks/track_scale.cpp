#include "core/import/tracks/track_scale.hpp"

#include "core/base/maths.hpp"
#include "core/base/text.hpp"
#include "core/base/types.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

/// The nearest of 1, 2, 5, 10, 20 and so on.
double roundStep(double value) {
    const auto power = static_cast<int>(std::floor(std::log10(value)));
    const double digit = value / std::pow(10, power);
    const int step = digit < 1.5 ? 1 : digit < 3.5 ? 2 : digit < 7.5 ? 5 : 10;
    return parseNumber(fmt::format("{}e{}", step, power)).value_or(value);
}

double spanOf(const RawTracks& raw) {
    double first = raw.firstTime();
    double last = first;
    for (const RecordedTrack& track : raw.tracks) {
        first = std::min(first, track.samples.front().time);
        last = std::max(last, track.samples.back().time);
    }
    return last - first;
}

/// Sums over all tracks, in their ticks.
struct TrackTotals {
    double lifetime = 0;
    /// The time during which any track is present.
    double occupied = 0;
    double distance = 0;
    double end = 0;
};

TrackTotals totalsOf(const TrackSet& set) {
    TrackTotals totals;
    for (const RecordedTrack& track : set.tracks) {
        const double first = std::max(0.0, track.samples.front().time);
        const double last = std::max(0.0, track.samples.back().time);
        totals.lifetime += last - first;
        totals.occupied += std::max(0.0, last - std::max(first, totals.end));
        totals.end = std::max(totals.end, last);
        for (std::size_t i = 1; i < track.samples.size(); ++i) {
            const RecordedTrack::Sample& from = track.samples[i - 1];
            totals.distance +=
                from.beforeGap || from.time < 0 ? 0 : length(track.samples[i].position - from.position);
        }
    }
    return totals;
}

} // namespace

TrackScale scaleOfTracks(std::string bytes, TrackSource source, const std::optional<WorldCrs>& crs,
                         std::optional<double> timePerTick) {
    constexpr double ticksToCrossRadius = 15;
    constexpr double fewestTicksInTrack = 50;
    constexpr double fewestTicks = 200;

    // Measure in a unit of time that suits any file: a ten-thousandth of its span.
    RawTracks raw = parseRawTracks(std::move(bytes), source);
    const double span = spanOf(raw);
    const double unit = source.timePerTick = span > 0 ? std::clamp(span / 1e4, 1e-12, 1e30) : 1;
    const TrackSet set = inTicks(std::move(raw), source, {crs});
    const TrackTotals totals = totalsOf(set);
    const auto count = static_cast<double>(set.tracks.size());

    TrackScale scale;
    scale.crowd =
        set.tracks[0].throughout || totals.occupied == 0 ? count : totals.lifetime / totals.occupied;
    const double side = std::max(set.extent.size().x, set.extent.size().y);
    scale.radius = side > 1e-9 ? maths::roundFigure(side / std::max(5.0, 1.5 * std::sqrt(scale.crowd))) : 1;
    // Animals rest for most of the time, so that their median speed says little.
    const double speed =
        std::max(set.medianSpeed, totals.lifetime > 0 ? totals.distance / totals.lifetime : 0);
    double step = std::min(totals.lifetime / count / fewestTicksInTrack, totals.end / fewestTicks);
    step = speed > 0 ? std::min(step, scale.radius / ticksToCrossRadius / speed) : step;
    step = std::max(step, 2 * totals.end / limits::ticks);
    scale.timePerTick = timePerTick.value_or(step > 0 ? roundStep(std::clamp(step * unit, 1e-9, 1e15)) : 1);
    scale.ticks = totals.end * unit / scale.timePerTick;
    scale.speed = speed > 0 ? speed * scale.timePerTick / unit : scale.radius / ticksToCrossRadius;
    return scale;
}

} // namespace antenna
