#pragma once

#include <filesystem>
#include <string>
#include <vector>

// What an output may replace. Draft says when it does.
namespace antenna {

enum class OutputKind {
    /// It replaces only a recording.
    Recording,
    /// It replaces only a table that a run wrote.
    Table,
    /// A picture, a film, a page or a scenario. It replaces any file but a recording.
    Other,
    /// The user insists.
    Forced
};

/// A file that the same command reads or writes.
struct FileInUse {
    std::filesystem::path path;
    /// As in "the scenario".
    std::string role;
};

/// Those that a scenario reads, for requireReplaceable().
std::vector<FileInUse> inputs(const std::vector<std::filesystem::path>& files);

/// Whether the path is "-", a pipe, a device or an open descriptor's name: written to, and never replaced.
bool isStream(const std::filesystem::path& path);

/// Throws InputError, and touches nothing, unless such an output may take the path. Any may replace an empty
/// file, and none a file in use.
void requireReplaceable(const std::filesystem::path& path, OutputKind kind,
                        const std::vector<FileInUse>& inUse = {});

} // namespace antenna
