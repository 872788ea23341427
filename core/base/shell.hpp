#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace antenna {

/// The files that the words of a shell command name, such as the script in "python3 mine.py".
std::vector<std::filesystem::path> filesNamedIn(const std::string& command);

/// A user's text as one word for a POSIX shell.
std::string shellWord(std::string_view text);

} // namespace antenna
