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

} // namespace antenna
