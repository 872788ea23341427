#pragma once

#include "core/base/error.hpp"
#include "core/base/function_ref.hpp"
#include "core/import/maps/map.hpp"

// A reader for each format. Each takes decoded text, and throws InputError.
namespace antenna::maps {

/// `imageNamed` gives the bytes of the image that the text names.
RawMap readRos(const std::string& text, FunctionRef<std::string(const std::string&)> imageNamed);
std::string imageNamedInRos(const std::string& text);
std::string rosNamingImage(const std::string& text, const std::string& image);
RawMap readMovingAi(std::string_view text);
RawMap readGeoJson(std::string_view text, const MapSource& source);

void requireFewCorners(std::uint64_t corners);

} // namespace antenna::maps
