#include "core/tracks/tracks.hpp"

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/tracks/dates.hpp"
#include "core/tracks/formats.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

void refusePackedFile(std::string_view bytes) {
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
        throw trackError(0, "is a workbook or an archive; save the table as CSV, or unpack it");
    }
    if (bytes.starts_with("\x1F\x8B")) {
        throw trackError(0, "is compressed; unpack it with gunzip");
    }
}

RawTracks readFormat(std::string_view text, const TrackSource& source) {
    using Format = TrackSource::Format;
    const Format format = source.format == Format::Auto ? detectFormat(text, source) : source.format;
    if (format != Format::Table && source.columns != TrackSource::Columns{}) {
        throw trackError(0, R"("columns" applies only to the format "table")");
    }
    if (format == Format::Ns2 && source.maxGap) {
        throw trackError(0, R"("max_gap" does not apply to an ns2 file, whose nodes are always present)");
    }
    switch (format) {
    case Format::Mot:
        return readMot(text, source);
    case Format::Ns2:
        return readNs2(text);
    case Format::BonnMotion:
        return readBonnMotion(text, source.dimensions);
    default:
        return readTable(text, source);
    }
}

/// Three figures or the whole number, whichever is longer, and never an exponent where it can be helped.
std::string roughly(double value) {
    return std::abs(value) >= 100 && std::abs(value) < 1e15 ? fmt::format("{:.0f}", value)
                                                            : fmt::format("{:.3g}", value + 0.0);
}

} // namespace

Tick Track::firstTick() const {
    return throughout
               ? 0
               : static_cast<Tick>(std::clamp<double>(std::ceil(samples.front().time), 0, limits::ticks));
}

Tick Track::lastTick() const {
    return throughout
               ? limits::ticks
               : static_cast<Tick>(std::clamp<double>(std::floor(samples.back().time), -1, limits::ticks));
}

std::optional<Vec2> Track::at(Tick tick) const {
    const auto next = std::upper_bound(samples.begin(), samples.end(), tick,
                                       [](double time, const Sample& sample) { return time < sample.time; });
    if (next == samples.begin()) {
        return throughout ? std::optional(next->position) : std::nullopt;
    }
    const Sample& last = next[-1];
    if (last.time == tick || (next == samples.end() && throughout)) {
        return last.position;
    }
    if (next == samples.end() || last.beforeGap) {
        return std::nullopt;
    }
    // Unlike a sum of our own, lerp never leaves the span of its ends, so neither does a track its extent.
    const double part = (tick - last.time) / (next->time - last.time);
    return Vec2{std::lerp(last.position.x, next->position.x, part),
                std::lerp(last.position.y, next->position.y, part)};
}

std::string TrackSet::summary() const {
    std::string text = fmt::format("{} in {}", counted(tracks.size(), "track"), counted(file.rows, "row"));
    if (file.missedFixes > 0) {
        text += fmt::format(", {} missed {} skipped", withCommas(file.missedFixes),
                            file.missedFixes == 1 ? "fix" : "fixes");
    }
    if (file.ignoredRows > 0) {
        text += fmt::format(", {} flagged to be ignored", withCommas(file.ignoredRows));
    }
    const auto unseen = std::count_if(tracks.begin(), tracks.end(), [](const Track& track) {
        return track.lastTick() < track.firstTick();
    });
    if (unseen > 0) {
        text += fmt::format(", {} on no tick", counted(static_cast<std::uint64_t>(unseen), "track"));
    }
    return text + fmt::format("; ticks 0 to {}{}; x {} to {}, y {} to {}; median speed {} a tick ({})",
                              withCommas(static_cast<std::uint64_t>(lastTick)),
                              file.dated ? " from " + formatDate(start) : "", roughly(extent.low.x),
                              roughly(extent.high.x), roughly(extent.low.y), roughly(extent.high.y),
                              roughly(medianSpeed), file.layout);
}

RawTracks parseRawTracks(std::string bytes, const TrackSource& source) try {
    refusePackedFile(bytes);
    const std::string text = decodeText(std::move(bytes));
    if (trimmed(text).empty()) {
        throw trackError(0, "is empty");
    }
    RawTracks raw = readFormat(text, source);
    if (raw.tracks.empty()) {
        throw trackError(0, raw.file.rows == 0
                                ? "has no rows"
                                : "has no row with a position to use (" + raw.file.layout + ")");
    }
    return raw;
} catch (const InputError& error) {
    throw inTrackFile(error, source);
}

TrackSet parseTracks(std::string bytes, const TrackSource& source) {
    return inTicks(parseRawTracks(std::move(bytes), source), source);
}

RawTracks readRawTracks(const TrackSource& source) {
    return parseRawTracks(readFile(source.file, limits::trackFileBytes, "a track file"), source);
}

TrackSet readTracks(const TrackSource& source) {
    return inTicks(readRawTracks(source), source);
}

} // namespace antenna
