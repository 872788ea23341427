#pragma once

#include "core/tracks/raw_tracks.hpp"

namespace antenna {

/// Whether a text starts as a file of any of the formats does.
bool looksLikeTracks(std::string_view text);

/// Never `Auto`. Throws where the text could be either of two formats, or is none.
TrackSource::Format detectFormat(std::string_view text, const TrackSource& source);

RawTracks readTable(std::string_view text, const TrackSource& source);
RawTracks readMot(std::string_view text, const TrackSource& source);
RawTracks readNs2(std::string_view text);
RawTracks readBonnMotion(std::string_view text, int dimensions);

} // namespace antenna
