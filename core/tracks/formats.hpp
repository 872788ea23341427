#pragma once

#include "core/tracks/raw_tracks.hpp"

namespace antenna {

bool looksLikeXml(std::string_view text);
/// Whether a text starts as a file of any of the formats does.
bool looksLikeTracks(std::string_view text);

/// Never `Auto`. Throws where the text could be either of two formats, or is none.
TrackSource::Format detectFormat(std::string_view text, const TrackSource& source);

RawTracks readTable(std::string_view text, const TrackSource& source);
/// For `Vatic` and the three kinds of `Mot`.
RawTracks readBoxes(std::string_view text, const TrackSource& source, TrackSource::Format format);
RawTracks readNs2(std::string_view text, std::optional<bool> transient);
RawTracks readBonnMotion(std::string_view text, const TrackSource& source);
/// GPX, or SUMO's floating car data.
RawTracks readXml(std::string_view text, const TrackSource& source);

/// The `columns` that suit a table without a header best, as a scenario has them.
std::string likelyColumns(std::string_view text, const TrackSource& source);

} // namespace antenna
