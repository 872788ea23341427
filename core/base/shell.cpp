#include "core/base/shell.hpp"

namespace antenna {
namespace {

/// Splits at spaces that are outside quotes. It expands nothing, so that it can run nothing.
std::vector<std::string> wordsOfCommand(const std::string& command) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (const char letter : command) {
        if (letter == quote || (quote == 0 && (letter == '\'' || letter == '"'))) {
            quote = quote == 0 ? letter : '\0';
        } else if (letter == ' ' && quote == 0) {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    return words;
}

} // namespace

std::vector<std::filesystem::path> filesNamedIn(const std::string& command) {
    std::vector<std::filesystem::path> files;
    bool redirected = false;
    for (const std::string& word : wordsOfCommand(command)) {
        // What follows a > is a log, which the runs themselves change.
        if (std::error_code ignored; !redirected && std::filesystem::is_regular_file(word, ignored)) {
            files.emplace_back(word);
        }
        redirected = word.ends_with('>');
    }
    return files;
}

std::string shellWord(std::string_view text) {
    constexpr std::string_view plain =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@%";
    if (!text.empty() && text.find_first_not_of(plain) == std::string_view::npos) {
        return std::string(text);
    }
    std::string word = "'";
    for (const char letter : text) {
        word += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
    return word + "'";
}

} // namespace antenna
