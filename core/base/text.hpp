#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace antenna {

std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);

/// The whole text as a finite number, whatever the locale.
std::optional<double> parseNumber(std::string_view text);
/// The whole text as a decimal number without a sign.
std::optional<std::uint64_t> parseUnsigned(std::string_view text);
/// The same within a range. Throws InputError, which names `source`.
std::uint64_t wholeNumberIn(std::string_view text, std::uint64_t least, std::uint64_t most,
                            std::string_view source);

/// Whether a cell says that it has no value: empty, NA, NaN and the like.
bool isMissingValue(std::string_view text);

/// A user's text for a message: in quotes, cut short if long, with control characters escaped.
std::string inQuotes(std::string_view text);
/// As in "a, b or c".
std::string alternatives(const std::vector<std::string>& words);
/// `; did you mean "x"?` if one of `known` is close to `word`, else `; expected a, b or c`.
std::string suggestion(std::string_view word, const std::vector<std::string>& known);
/// Three figures or the whole number, whichever is longer, and never an exponent where it can be helped.
std::string roughly(double value);

/// The place of a word in a list. If it has none, throws InputError with the complaint, the word and a
/// suggestion.
std::size_t placeAmong(const std::vector<std::string>& known, std::string_view word,
                       std::string_view complaint);

/// As in "1 target" and "1,200 targets".
std::string counted(std::uint64_t count, std::string_view noun);
/// As in "1,200".
std::string withCommas(std::uint64_t number);
/// As in "64 MB".
std::string byteSize(std::uint64_t bytes);

} // namespace antenna
