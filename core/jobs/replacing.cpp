#include "core/jobs/replacing.hpp"

#include "core/base/error.hpp"
#include "core/base/text_file.hpp"
#include "core/jobs/csv_outputs.hpp"
#include "core/recording/format.hpp"

#include <algorithm>

namespace antenna {
namespace {

/// Empty if it may be replaced.
std::string reasonToKeep(const std::filesystem::path& file, OutputKind kind) {
    const std::string start = firstBytesOf(file, 100);
    const bool isRecording = recording::beginsRecording(start);
    if (kind == OutputKind::Recording && !isRecording) {
        return "is not a recording, so no recording may replace it";
    }
    if ((kind == OutputKind::Table || kind == OutputKind::Other) && isRecording) {
        return "is a recording, so only a recording may replace it";
    }
    if (kind == OutputKind::Table && !CsvOutput::beginsTable(start)) {
        return "is not a table that Antenna wrote";
    }
    return {};
}

} // namespace

std::vector<FileInUse> inputs(const std::vector<std::filesystem::path>& files) {
    std::vector<FileInUse> inUse;
    inUse.reserve(files.size());
    for (const std::filesystem::path& file : files) {
        inUse.push_back({file, "the scenario, or a file that it reads"});
    }
    return inUse;
}

bool isStream(const std::filesystem::path& path) {
    std::error_code ignored;
    return path == "-" || path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
           std::filesystem::is_other(path, ignored);
}

void requireReplaceable(const std::filesystem::path& path, OutputKind kind,
                        const std::vector<FileInUse>& inUse) {
    namespace fs = std::filesystem;
    const auto refuse = [&](const std::string& why) {
        throw InputError(Problem{.source = path.string(), .text = why});
    };
    std::error_code ignored;
    const auto whole = [&](const fs::path& file) {
        return fs::weakly_canonical(fs::current_path() / file, ignored);
    };
    if (isStream(path) && kind == OutputKind::Recording) {
        refuse("a recording must be an ordinary file");
    }
    if (isStream(path) && path != "-") {
        return;
    }
    for (const auto& [other, role] : inUse) {
        if (whole(other) == whole(path) || fs::equivalent(other, path, ignored)) {
            refuse("would overwrite " + role);
        }
    }
    if (path == "-") {
        return;
    }
    if (fs::is_directory(whole(path), ignored)) {
        refuse("is a folder; name a file");
    }
    if (!fs::is_directory(whole(path).parent_path(), ignored) && !whole(path).empty()) {
        refuse("cannot be written: its folder does not exist");
    }
    if (fs::exists(path, ignored) && !fs::is_empty(path, ignored)) {
        if (const std::string reason = reasonToKeep(path, kind); !reason.empty()) {
            refuse(reason + "; choose another name, or " +
                   (kind == OutputKind::Table ? "give --force" : "delete it first"));
        }
    }
}

} // namespace antenna
