#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace antenna {

/// A file whose every failure, a full disk included, is an exception that names it.
class OutputFile {
public:
    enum class Mode { Replace, Append };

    /// Throws InputError if the path cannot be written at all.
    explicit OutputFile(const std::filesystem::path& path, Mode mode = Mode::Replace);

    /// It has a buffer of its own, and stays open for others.
    static OutputFile standardOutput();

    void write(std::string_view text);
    void flush();

private:
    OutputFile(std::FILE* file, std::filesystem::path name);

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

/// Writes a whole file, or leaves what was there untouched.
void saveFile(const std::filesystem::path& path, std::string_view content);

/// Where an output is written until it is complete. If its name is free, or an empty file's, that is the
/// place; if not, the draft lies beside the earlier file, as NAME.partial.EXT, and takes its place only at
/// the end. Meanwhile no other run can write to that name.
class Draft {
public:
    /// Creates it, empty. Throws InputError if it cannot.
    explicit Draft(const std::filesystem::path& destination);

    const std::filesystem::path& path() const { return path_; }
    void publish();
    /// Leaves the folder as it was.
    void discard() noexcept;

private:
    std::filesystem::path destination_;
    std::filesystem::path path_;
    bool nameWasFree_ = false;
    /// The destination, held open for its lock.
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> claim_{nullptr, std::fclose};
};

/// A folder that only this user can read. It goes with all that it holds, but open files can still be read.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
};

/// SQLite's record of how to undo a transaction that was cut short.
std::filesystem::path journalOf(const std::filesystem::path& database);

} // namespace antenna
