#include "core/base/text.hpp"
#include "core/base/error.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <utility>

namespace antenna {
namespace {

template <class Number>
std::optional<Number> parseWhole(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

/// Swapping two neighbours counts as one slip.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> above = row;
    for (std::size_t i = 1; i <= a.size(); ++i) {
        const std::vector<std::size_t> twoAbove = std::exchange(above, row);
        row[0] = i;
        for (std::size_t j = 1; j < row.size(); ++j) {
            row[j] = std::min({above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), above[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], twoAbove[j - 2] + 1);
            }
        }
    }
    return row.back();
}

bool continuesCharacter(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

} // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string lowerCase(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return lower;
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    const auto number = parseWhole<double>(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::uint64_t> parseUnsigned(std::string_view text) {
    return parseWhole<std::uint64_t>(text);
}

std::uint64_t wholeNumberIn(std::string_view text, std::uint64_t least, std::uint64_t most,
                            std::string_view source) {
    const auto number = parseUnsigned(text);
    if (!number || *number < least || *number > most) {
        throw InputError(fmt::format("{}: must be a whole number from {} to {}, not {}", source,
                                     withCommas(least), withCommas(most), inQuotes(text)));
    }
    return *number;
}

bool isMissingValue(std::string_view text) {
    constexpr std::array<std::string_view, 11> words{"",     "na",   "n/a",  "#n/a", "nan", "-nan",
                                                     "null", "<na>", "none", "-",    "?"};
    return text.size() <= 4 && std::find(words.begin(), words.end(), lowerCase(text)) != words.end();
}

std::string inQuotes(std::string_view text) {
    constexpr std::size_t longest = 60;
    std::string shown = "\"";
    for (const char letter : text) {
        if (shown.size() > longest && !continuesCharacter(letter)) {
            shown += "...";
            break;
        }
        const auto code = static_cast<unsigned char>(letter);
        shown += code < ' ' || code == 0x7F ? fmt::format("\\x{:02x}", code) : std::string(1, letter);
    }
    return shown + '"';
}

std::string alternatives(const std::vector<std::string>& words) {
    std::string list;
    for (std::size_t i = 0; i < words.size(); ++i) {
        list += (i == 0 ? "" : i + 1 == words.size() ? " or " : ", ") + words[i];
    }
    return list;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& known) {
    constexpr std::size_t longestCompared = 100;
    const std::string lower = lowerCase(word.substr(0, longestCompared));
    const std::string* closest = nullptr;
    std::size_t least = std::max<std::size_t>(2, lower.size() / 3) + 1;
    for (const std::string& candidate : known) {
        const std::size_t distance = editDistance(lower, lowerCase(candidate));
        if (distance < least && distance < candidate.size()) {
            least = distance;
            closest = &candidate;
        }
    }
    if (closest != nullptr) {
        return fmt::format("; did you mean {}?", inQuotes(*closest));
    }
    return known.empty() ? "" : "; expected " + alternatives(known);
}

std::string roughly(double value) {
    return std::abs(value) >= 100 && std::abs(value) < 1e15 ? fmt::format("{:.0f}", value)
                                                            : fmt::format("{:.3g}", value + 0.0);
}

std::size_t placeAmong(const std::vector<std::string>& known, std::string_view word,
                       std::string_view complaint) {
    const auto found = std::ranges::find(known, word);
    if (found == known.end()) {
        throw InputError(fmt::format("{} {}{}", complaint, inQuotes(word), suggestion(word, known)));
    }
    return static_cast<std::size_t>(found - known.begin());
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : "s");
}

std::string withCommas(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", withCommas(number / 1000), number % 1000);
}

std::string byteSize(std::uint64_t bytes) {
    constexpr std::array units{"bytes", "KB", "MB", "GB", "TB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 1024 && unit + 1 < units.size(); ++unit) {
        size /= 1024;
    }
    return fmt::format("{:g} {}", size < 100 ? std::round(size * 10) / 10 : std::round(size), units[unit]);
}

} // namespace antenna
