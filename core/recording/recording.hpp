#pragma once

#include "core/history/history.hpp"

#include <filesystem>
#include <functional>

namespace antenna {

inline constexpr std::string_view recordingExtension = ".antenna";

/// Whether a file should be opened as a recording and not as a scenario, by its name or first bytes.
bool looksLikeRecording(const std::filesystem::path& path);

/// Throws InputError if the file is missing, damaged, no recording, or of a newer format.
std::shared_ptr<const History> openRecording(const std::filesystem::path& path);

/// The first of the tables behind the SQL views that has a row which the other recording lacks.
std::optional<std::string> tableWithForeignRow(const std::filesystem::path& path,
                                               const std::filesystem::path& other);

} // namespace antenna
