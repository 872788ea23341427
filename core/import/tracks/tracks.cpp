#include "core/import/tracks/tracks.hpp"

#include "core/base/text.hpp"
#include "core/base/text_file.hpp"
#include "core/base/types.hpp"
#include "core/import/tracks/dates.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

std::string unpackedText(std::string bytes) {
    if (isGzip(bytes)) {
        bytes = gunzip(bytes, limits::trackFileBytes);
    }
    constexpr std::size_t tarMarkAt = 257;
    if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xD0\xCF\x11\xE0") || isGzip(bytes) ||
        (bytes.size() > tarMarkAt && bytes.compare(tarMarkAt, 5, "ustar") == 0 &&
         bytes[tarMarkAt - 1] == '\0')) {
        throw trackError(0, "is a workbook or an archive; save the table as CSV, or unpack it");
    }
    return decodeText(std::move(bytes));
}

RawTracks readFormat(std::string_view text, const TrackSource& source) {
    using Format = TrackSource::Format;
    const Format format = source.format == Format::Auto ? detectFormat(text, source) : source.format;
    const bool sumoInDegrees =
        format == Format::Xml && source.columns == TrackSource::Columns{.lon = "x", .lat = "y"};
    if (format != Format::Table && source.columns != TrackSource::Columns{} && !sumoInDegrees) {
        throw trackError(0, R"("columns" applies only to the format "table")");
    }
    if (format == Format::Ns2 && source.maxGap) {
        throw trackError(0, R"("max_gap" does not apply to an ns2 file, whose nodes have no gaps)");
    }
    if (format == Format::Ns2 || format == Format::BonnMotion) {
        return format == Format::Ns2 ? readNs2(text, source.transient) : readBonnMotion(text, source);
    }
    if (format == Format::Xml) {
        return readXml(text, source);
    }
    return format == Format::Table ? readTable(text, source) : readBoxes(text, source, format);
}

} // namespace

Tick RecordedTrack::firstTick() const {
    return throughout
               ? 0
               : static_cast<Tick>(std::clamp<double>(std::ceil(samples.front().time), 0, limits::ticks));
}

Tick RecordedTrack::lastTick() const {
    return throughout
               ? limits::ticks
               : static_cast<Tick>(std::clamp<double>(std::floor(samples.back().time), -1, limits::ticks));
}

std::optional<Vec2> RecordedTrack::at(Tick tick) const {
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

std::string TrackFileFacts::rowCounts() const {
    std::string text = counted(rows, "row");
    for (const auto& [count, words] :
         {std::pair(missedFixes, missedFixes == 1 ? "missed fix skipped" : "missed fixes skipped"),
          {ignoredRows, "flagged to be ignored"},
          {ridingRows, "of passengers left out"},
          {unnamedRows, "with no id left out"},
          {clashingRows, "at a repeated time left out"}}) {
        text += count > 0 ? fmt::format(", {} {}", withCommas(count), words) : "";
    }
    return text;
}

std::string TrackSet::summary() const {
    std::string text = fmt::format("{} in {}", counted(tracks.size(), "track"), file.rowCounts());
    const auto unseen = std::count_if(tracks.begin(), tracks.end(), [](const RecordedTrack& track) {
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
    const std::string text = unpackedText(std::move(bytes));
    if (trimmed(text).empty()) {
        throw trackError(0, "is empty");
    }
    RawTracks raw = readFormat(text, source);
    if (raw.tracks.empty()) {
        throw trackError(0, raw.file.rows == 0 ? "has no rows"
                                               : fmt::format("has no row with a position to use: {} ({})",
                                                             raw.file.rowCounts(), raw.file.layout));
    }
    raw.file.located = source.crs ? source.crs != plainCrs : raw.file.located;
    if (raw.file.located) {
        raw.locate(source.crs.value_or(degreesCrs));
    }
    return raw;
} catch (const InputError& error) {
    throw inTrackFile(error, source);
}

RawTracks readRawTracks(const TrackSource& source) {
    return parseRawTracks(readFile(source.file, limits::trackFileBytes, "a track file"), source);
}

} // namespace antenna
