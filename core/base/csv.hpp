#pragma once

#include <cstddef>
#include <list>
#include <string>
#include <string_view>
#include <vector>

namespace antenna {

/// A user's text as one CSV field. It is quoted where CSV needs that, and text that a spreadsheet
/// would run as a formula gets an apostrophe in front.
std::string csvText(std::string_view text);

/// The shortest form that reads back as the same number, whatever the locale. Empty for NaN.
std::string csvNumber(double number);

/// A line of a text, which it points into.
struct TextLine {
    /// Without its line end.
    std::string_view text;
    /// From 1.
    std::size_t number = 0;
    /// The line and all that follows it.
    std::string_view onward;

    bool isComment() const;
};

/// Steps through the lines of a text that are not blank.
class LineReader {
public:
    explicit LineReader(std::string_view text, std::size_t firstNumber = 1)
        : rest_(text), number_(firstNumber) {}

    bool next(TextLine& line);
    /// Skips `#` comments too.
    bool nextContent(TextLine& line);

private:
    std::string_view rest_;
    std::size_t number_;
};

/// Removes the first word from `text` and returns it; empty at the end. Blanks separate words.
std::string_view takeWord(std::string_view& text);

/// The fields of one row of a table.
class TableRow {
public:
    /// Splits the row at the start of `text` and returns its length, line end included. A quoted field may
    /// hold line ends. A space as `separator` stands for any run of spaces and tabs.
    std::size_t split(std::string_view text, char separator);

    /// Without quotes or surrounding blanks. Empty past the last field.
    std::string_view operator[](std::size_t index) const {
        return index < fields_.size() ? fields_[index] : std::string_view();
    }
    std::size_t size() const { return fields_.size(); }
    /// The size without empty fields at the end.
    std::size_t filledSize() const;
    const std::vector<std::string_view>& fields() const { return fields_; }
    /// Why the row could not be split, if it could not.
    std::string_view fault() const { return fault_; }

private:
    std::size_t takeQuoted(std::string_view text, std::size_t start);

    std::vector<std::string_view> fields_;
    /// The fields that held doubled quotes.
    std::list<std::string> unescaped_;
    std::string_view fault_;
};

} // namespace antenna
