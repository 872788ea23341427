#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/base/types.hpp"
#include "core/import/tracks/dates.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

#include <limits>
#include <tuple>

namespace antenna {
namespace {

/// How far apart rounding alone can put two times as large as these.
double timeSlack(double a, double b) {
    return 4 * std::numeric_limits<double>::epsilon() * std::max(std::abs(a), std::abs(b));
}

void project(RawTracks& raw, const WorldCrs& crs) {
    const Projection projection(crs);
    for (RecordedTrack& track : raw.tracks) {
        for (RecordedTrack::Sample& sample : track.samples) {
            stopIfAsked();
            try {
                sample.position = projection(sample.position);
            } catch (const InputError& error) {
                throw trackError(sample.line, error.what());
            }
        }
    }
}

double startOf(const RawTracks& raw, const TrackSource& source, const TrackOrigin& origin) {
    if (!source.start) {
        return origin.start.value_or(raw.firstTime());
    }
    const auto* text = std::get_if<std::string>(&*source.start);
    const auto date = text != nullptr ? parseDate(trimmed(*text), raw.dateOrder) : std::nullopt;
    if (date) {
        const bool open = date->shows == Date::Shows::Either || date->shows == Date::Shows::ShortYear;
        if (!open || raw.dateOrder != TrackSource::DateOrder::Auto) {
            return date->seconds;
        }
    } else if (const auto number = text == nullptr      ? std::get<double>(*source.start)
                                   : parseNumber(*text) ? parseNumber(*text)
                                                        : parseClock(*text)) {
        // Such a number is surely not meant as seconds since 1970.
        if (!raw.file.dated || std::abs(*number - raw.tracks[0].samples[0].time) <= std::abs(*number)) {
            return *number;
        }
    }
    throw trackError(0, fmt::format(R"("start" must be {}a date such as "2018-05-09 14:59:05")",
                                    raw.file.dated ? "" : "a number, or "));
}

void convertTrack(RecordedTrack& track, double start, const TrackSource& source) {
    auto& samples = track.samples;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        RecordedTrack::Sample& sample = samples[i];
        if (source.maxGap && i + 1 < samples.size()) {
            const double next = samples[i + 1].time;
            sample.beforeGap =
                sample.beforeGap || next - sample.time > *source.maxGap + timeSlack(next, sample.time);
        }
        // 0.3 / 0.1 is a hair below 3, which would cost a track its last tick.
        const double tick = (sample.time - start) / source.timePerTick;
        const double slack = std::min(0.01, 1e-9 + 2 * timeSlack(sample.time, start) / source.timePerTick);
        sample.time = std::abs(tick - std::round(tick)) <= slack ? std::round(tick) : tick;
        sample.time = i > 0 ? std::max(sample.time, samples[i - 1].time) : sample.time;
        if (!(std::abs(tick) < 1e100) || (!track.throughout && sample.time > limits::ticks)) {
            throw trackError(
                sample.line,
                fmt::format(
                    R"(this time is {:.4g} ticks from the start, but a run has at most 10^9; raise "time_per_tick" or set "start")",
                    tick));
        }
        sample.position = sample.position * source.scale;
        if (std::max(std::abs(sample.position.x), std::abs(sample.position.y)) > limits::length) {
            throw trackError(
                sample.line,
                fmt::format(R"(({:g}, {:g}) is too far out: a length may be at most 10^9; lower "scale")",
                            sample.position.x, sample.position.y));
        }
    }
}

/// By first time, then id. Ids that are whole numbers come first, by value, so that 9 is before 10.
std::vector<RecordedTrack> inOrder(std::vector<RecordedTrack> tracks) {
    // Sorting small keys spares a cache miss or two for each comparison.
    struct Key {
        double time;
        std::uint64_t number;
        RecordedTrack* track;
    };
    std::vector<Key> keys;
    keys.reserve(tracks.size());
    for (RecordedTrack& track : tracks) {
        keys.push_back({track.throughout ? 0 : track.samples[0].time,
                        parseUnsigned(track.id).value_or(std::numeric_limits<std::uint64_t>::max()), &track});
    }
    std::sort(keys.begin(), keys.end(), [](const Key& a, const Key& b) {
        return std::tie(a.time, a.number, a.track->id) < std::tie(b.time, b.number, b.track->id);
    });
    std::vector<RecordedTrack> ordered;
    ordered.reserve(keys.size());
    for (const Key& key : keys) {
        ordered.push_back(std::move(*key.track));
    }
    return ordered;
}

void measureTracks(TrackSet& set) {
    const Vec2 first = set.tracks[0].samples[0].position;
    set.extent = {first, first};
    double end = -1;
    std::vector<double> speeds;
    for (const RecordedTrack& track : set.tracks) {
        const RecordedTrack::Sample* previous = nullptr;
        for (const RecordedTrack::Sample& sample : track.samples) {
            set.extent = set.extent.including(sample.position);
            if (previous != nullptr && !previous->beforeGap && sample.time > previous->time) {
                speeds.push_back(length(sample.position - previous->position) /
                                 (sample.time - previous->time));
            }
            previous = &sample;
        }
        end = std::max({end, track.samples.back().time, track.throughout ? 0 : end});
    }
    if (end < 0) {
        throw trackError(0, R"("start" is after the last sample)");
    }
    set.lastTick = static_cast<Tick>(std::min<double>(end, limits::ticks));
    if (!speeds.empty()) {
        const auto middle = speeds.begin() + std::ssize(speeds) / 2;
        std::nth_element(speeds.begin(), middle, speeds.end());
        set.medianSpeed =
            speeds.size() % 2 == 1 ? *middle : (*middle + *std::max_element(speeds.begin(), middle)) / 2;
    }
}

} // namespace

TrackSet inTicks(RawTracks raw, const TrackSource& source, const TrackOrigin& origin) try {
    if (!(source.timePerTick > 0)) {
        throw trackError(0, R"("time_per_tick" must be above 0)");
    }
    if (const auto bounds = raw.degrees.bounds()) {
        project(raw, origin.crs.value_or(bounds->centre()));
    }
    const double start = startOf(raw, source, origin);
    TrackSet set{.tracks = inOrder(std::move(raw.tracks)), .start = start, .file = std::move(raw.file)};
    for (RecordedTrack& track : set.tracks) {
        convertTrack(track, start, source);
        stopIfAsked();
    }
    measureTracks(set);
    if (set.lastTick >= limits::ticks / 10 && source.timePerTick == 1 && !set.file.dated && !raw.fromZero) {
        throw trackError(
            0,
            fmt::format(
                R"(the tracks would last {} ticks, so their times must be in a small unit; set "time_per_tick")",
                withCommas(static_cast<std::uint64_t>(set.lastTick))));
    }
    return set;
} catch (const InputError& error) {
    throw inTrackFile(error, source);
}

} // namespace antenna
