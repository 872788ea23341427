#include "core/base/csv.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace antenna {
namespace {

bool isBlankLetter(char letter) {
    return letter == ' ' || letter == '\t';
}

/// Spreadsheets and web pages leave no-break spaces around values.
std::string_view bareField(std::string_view field) {
    constexpr std::string_view noBreak = "\u00A0";
    while (!field.empty() && (isBlankLetter(field.front()) || field.starts_with(noBreak))) {
        field.remove_prefix(isBlankLetter(field.front()) ? 1 : noBreak.size());
    }
    while (!field.empty() && (isBlankLetter(field.back()) || field.ends_with(noBreak))) {
        field.remove_suffix(isBlankLetter(field.back()) ? 1 : noBreak.size());
    }
    return field;
}

} // namespace

std::string csvText(std::string_view text) {
    const bool formula =
        !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos;
    std::string field = formula ? "'" : "";
    for (const char letter : text) {
        field.append(letter == '"' ? 2 : 1, letter);
    }
    return text.find_first_of(",;\"\r\n") == std::string_view::npos ? field : '"' + field + '"';
}

std::string csvNumber(double number) {
    return std::isnan(number) ? "" : fmt::format("{}", number);
}

bool TextLine::isComment() const {
    constexpr std::array spreadsheetErrors{"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    const std::string_view line = trimmed(text);
    return line.starts_with('#') && std::none_of(spreadsheetErrors.begin(), spreadsheetErrors.end(),
                                                 [&](const char* error) { return line.starts_with(error); });
}

bool LineReader::next(TextLine& line) {
    while (!rest_.empty()) {
        stopIfAsked();
        line = {rest_.substr(0, rest_.find('\n')), number_++, rest_};
        rest_.remove_prefix(std::min(line.text.size() + 1, rest_.size()));
        if (!bareField(line.text).empty()) {
            return true;
        }
    }
    return false;
}

bool LineReader::nextContent(TextLine& line) {
    while (next(line)) {
        if (!line.isComment()) {
            return true;
        }
    }
    return false;
}

std::string_view takeWord(std::string_view& text) {
    const auto start = std::find_if_not(text.begin(), text.end(), isBlankLetter);
    const auto end = std::find_if(start, text.end(), isBlankLetter);
    text = {end, text.end()};
    return {start, end};
}

std::size_t TableRow::split(std::string_view text, char separator) {
    constexpr std::size_t mostFields = 16384;
    fields_.clear();
    unescaped_.clear();
    fault_ = {};
    const bool spaced = separator == ' ';
    std::size_t at = 0;
    const auto atRowEnd = [&] { return at == text.size() || text[at] == '\n'; };
    const auto atFieldEnd = [&] {
        return atRowEnd() || text[at] == separator || (spaced && text[at] == '\t');
    };
    for (; fault_.empty(); ++at) {
        while (!atRowEnd() && isBlankLetter(text[at]) && (spaced || !atFieldEnd())) {
            ++at;
        }
        const bool quoted = !atRowEnd() && text[at] == '"';
        const std::size_t start = at = quoted ? takeQuoted(text, at + 1) : at;
        while (!atFieldEnd()) {
            ++at;
        }
        const std::string_view field = bareField(text.substr(start, at - start));
        if (quoted && !field.empty()) {
            fault_ = "a quoted field goes on after its closing quote; write a quote inside a field as \"\"";
        } else if (!quoted && !(spaced && field.empty())) {
            fields_.push_back(field);
        }
        if (fields_.size() > mostFields) {
            fault_ = "a row may have at most 16,384 columns";
        }
        if (atRowEnd()) {
            break;
        }
    }
    return std::min(at + 1, text.size());
}

std::size_t TableRow::takeQuoted(std::string_view text, std::size_t start) {
    std::size_t end = text.find('"', start);
    bool doubled = false;
    while (end != std::string_view::npos && text.substr(end).starts_with("\"\"")) {
        doubled = true;
        end = text.find('"', end + 2);
    }
    if (end == std::string_view::npos) {
        fault_ = "a quote is never closed";
        return text.size();
    }
    std::string_view field = text.substr(start, end - start);
    if (doubled) {
        std::string& plain = unescaped_.emplace_back();
        for (std::size_t i = 0; i < field.size(); i += field[i] == '"' ? 2 : 1) {
            plain += field[i];
        }
        field = plain;
    }
    fields_.push_back(bareField(field));
    return end + 1;
}

std::size_t TableRow::filledSize() const {
    std::size_t size = fields_.size();
    while (size > 0 && fields_[size - 1].empty()) {
        --size;
    }
    return size;
}

} // namespace antenna
