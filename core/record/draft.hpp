#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>

namespace antenna {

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

/// SQLite's record of how to undo a transaction that was cut short.
std::filesystem::path journalOf(const std::filesystem::path& database);

} // namespace antenna
