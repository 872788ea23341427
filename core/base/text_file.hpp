#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace antenna {

/// The bytes of a user's file. `what` names its role for errors, as in "a scenario".
/// Throws InputError if the file is missing, unreadable or larger than `limit`.
std::string readFile(const std::filesystem::path& path, std::uint64_t limit, std::string_view what);

/// Empty unless it is an ordinary file, since reading from a pipe would use up what is in it.
std::string firstBytesOf(const std::filesystem::path& path, std::size_t count);

/// Turns text as editors and spreadsheets save it (UTF-8, UTF-16 or Windows-1252, with or without a
/// byte order mark, any line ending) into valid UTF-8 whose lines end in \n. Text in another
/// code page is garbled, but different bytes stay different.
std::string decodeText(std::string bytes);

bool isGzip(std::string_view bytes);

/// Throws InputError if the bytes are damaged, or if they unpack to more than `limit`, which costs no memory.
std::string gunzip(std::string_view bytes, std::uint64_t limit);

} // namespace antenna
