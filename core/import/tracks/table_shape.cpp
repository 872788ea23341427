#include "core/import/tracks/table_shape.hpp"

#include "core/base/stop.hpp"
#include "core/base/text.hpp"
#include "core/import/tracks/cells.hpp"
#include "core/import/tracks/columns.hpp"
#include "core/import/tracks/dates.hpp"
#include "core/import/tracks/raw_tracks.hpp"

namespace antenna {
namespace {

/// In order of preference, where two split a line equally well.
constexpr std::string_view tableSeparators = "\t;,| ";

struct CellCounts {
    std::size_t filled = 0;
    std::size_t values = 0;
    std::size_t missing = 0;
};

CellCounts countCells(std::string_view line, char separator) {
    TableRow row;
    row.split(line, separator);
    CellCounts counts;
    for (const std::string_view cell : row.fields()) {
        counts.filled += cell.empty() ? 0 : 1;
        counts.values += isTableValue(cell) ? 1 : 0;
        counts.missing += !cell.empty() && isMissingValue(cell) ? 1 : 0;
    }
    return counts;
}

/// The separator that makes the line a row of data, if any does. Spaces would split a title too, so
/// they have to give more values than words.
std::optional<char> dataSeparator(std::string_view line) {
    std::optional<char> best;
    std::size_t most = 2;
    for (const char separator : tableSeparators) {
        const CellCounts counts = countCells(line, separator);
        // Spaces would also split a date from its time of day.
        const bool spacesFit = counts.values * 2 > counts.filled && (!best || counts.values > most + 1);
        if (counts.values > most && (separator != ' ' || spacesFit)) {
            most = counts.values;
            best = separator;
        }
    }
    return best;
}

/// The top of a file: its lines down to the first row of data, or as many as a title could need.
struct Preamble {
    std::vector<TextLine> lines;
    /// Set if the last of the lines is data.
    std::optional<char> separator;
};

/// As shirt numbers are, over each player's two columns.
bool isAboveHeader(const TextLine& line, const TextLine& next, char separator) {
    const CellCounts names = countCells(next.text, separator);
    return !next.isComment() && names.values + names.missing == 0 &&
           names.filled > countCells(line.text, separator).filled;
}

Preamble preambleOf(std::string_view text) {
    constexpr std::size_t mostLines = 200;
    constexpr std::size_t mostBytes = 1 << 18;
    std::size_t bytes = 0;
    Preamble top;
    LineReader lines(text);
    for (TextLine line;
         !top.separator && top.lines.size() < mostLines && bytes < mostBytes && lines.next(line);) {
        // Of a long run of comments, only the last can be a header.
        if (line.isComment() && top.lines.size() > mostLines / 2 && top.lines.back().isComment()) {
            bytes -= top.lines.back().text.size();
            top.lines.pop_back();
        }
        bytes += line.text.size();
        top.lines.push_back(line);
        top.separator = line.isComment() ? std::nullopt : dataSeparator(line.text);
        if (TextLine next;
            top.separator && LineReader(lines).next(next) && isAboveHeader(line, next, *top.separator)) {
            top.separator.reset();
        }
    }
    return top;
}

/// Strips `#` or `# columns:`.
TextLine uncommented(TextLine line) {
    if (line.isComment()) {
        line.text.remove_prefix(std::min(line.text.find_first_not_of("# \t"), line.text.size()));
        if (std::string_view rest = line.text; takeWord(rest).ends_with(':')) {
            line.text = rest;
        }
    }
    return line;
}

TableShape shapeBelow(const TextLine& header, char separator) {
    const std::string_view below =
        header.onward.substr(std::min(header.text.size() + 1, header.onward.size()));
    return {separator, uncommented(header), {.number = header.number + 1, .onward = below}};
}

/// The line that names the most roles, and at least two.
std::optional<TableShape> knownHeader(const Preamble& top, const TrackSource::Columns& wanted) {
    std::optional<TableShape> best;
    int bestScore = 0;
    TableRow names;
    TableRow data;
    for (const char separator : tableSeparators) {
        data.split(top.lines.back().text, separator);
        for (std::size_t i = 0; i + (top.separator ? 1 : 0) < top.lines.size(); ++i) {
            const TextLine& line = top.lines[i];
            names.split(uncommented(line).text, separator);
            // A title or comment can hold such words too, but seldom as many as the data has columns.
            const bool asWide = names.filledSize() == data.filledSize();
            const bool title = separator == ' ' && data.size() < 3;
            const int roles = title || (line.isComment() && !asWide) ? 0 : namedRoles(names, wanted);
            const int score = roles * 8 + (line.isComment() ? 0 : 4) + (asWide ? 2 : 0) +
                              (separator == top.separator ? 1 : 0);
            if (roles >= (separator == ' ' && !asWide ? 4 : 2) && score > bestScore) {
                bestScore = score;
                best = shapeBelow(line, separator);
            }
        }
    }
    return best;
}

/// Looks upward from the first sound row, so that a faulty row or an unknown header is not lost as a title.
TableShape shapeOfData(const Preamble& top) {
    const char separator = *top.separator;
    TableShape shape{.separator = separator, .body = top.lines.back()};
    const std::size_t width = countCells(shape.body.text, separator).filled;
    // The ONE simulator's files start with the bounds of time, x and y.
    LineReader below(shape.body.onward, shape.body.number);
    if (TextLine second; separator == ' ' && width == 6 && below.next(second) && below.next(second) &&
                         countCells(second.text, separator).filled == 4) {
        return {.separator = separator, .body = second};
    }
    TableRow row;
    for (auto line = top.lines.rbegin() + 1; line != top.lines.rend(); ++line) {
        const CellCounts counts = countCells(line->text, separator);
        if (line->isComment() || counts.filled == 0) {
            continue;
        }
        row.split(line->text, separator);
        const bool onlyValues = counts.values + counts.missing == counts.filled;
        const bool asWide = counts.filled == width;
        const bool startsAsData = isTableValue(row[0]) && (separator != ' ' || asWide);
        // In a table with columns for each track, one name may stand over both x and y.
        const bool namesPairs = width > 5 && counts.values == 0 && 2 * counts.filled > width;
        if (counts.filled >= 2 && (onlyValues || startsAsData || (asWide && counts.values >= 2))) {
            shape.body = *line;
        } else if (separator == ' ' ? asWide && counts.values == 0 : counts.filled >= width || namesPairs) {
            return shapeBelow(*line, separator);
        }
    }
    return shape;
}

} // namespace

bool isTableValue(std::string_view cell) {
    return parseCellNumber(cell, TrackSource::Decimal::Auto) ||
           parseDate(cell, TrackSource::DateOrder::Auto) || parseClock(cell);
}

std::optional<TableShape> findTable(std::string_view text, const TrackSource::Columns& wanted) {
    const Preamble top = preambleOf(text);
    if (top.lines.empty()) {
        return std::nullopt;
    }
    if (auto shape = knownHeader(top, wanted)) {
        return shape;
    }
    return top.separator ? std::optional(shapeOfData(top)) : std::nullopt;
}

bool RowReader::isComment(std::string_view line) const {
    return TextLine{line}.isComment() &&
           (!hashStartsIds_ || trimmed(line).starts_with("# ") || countCells(line, separator_).values < 3);
}

bool RowReader::next() {
    while (!rest_.empty()) {
        stopIfAsked();
        line_ = nextLine_++;
        const std::string_view firstLine = rest_.substr(0, rest_.find('\n'));
        if (isComment(firstLine)) {
            rest_.remove_prefix(std::min(firstLine.size() + 1, rest_.size()));
            continue;
        }
        const std::size_t length = row_.split(rest_, separator_);
        if (!row_.fault().empty()) {
            throw trackError(line_, std::string(row_.fault()));
        }
        if (length > firstLine.size() + 1) {
            const std::string_view whole = rest_.substr(0, length - 1);
            nextLine_ += static_cast<std::size_t>(std::count(whole.begin(), whole.end(), '\n'));
            const auto holdsARow = [&](std::string_view field) {
                std::string cells(field);
                std::ranges::replace(cells, '\n', separator_);
                return cells != field && countCells(cells, separator_).values >= 3;
            };
            if (std::ranges::any_of(row_.fields(), holdsARow)) {
                throw trackError(line_, "a quote opens a field that takes in the next line, which looks like "
                                        "a row; if it is one, remove the quotes, and if not, the line break");
            }
        }
        rest_.remove_prefix(length);
        if (row_.filledSize() > 0) {
            return true;
        }
    }
    return false;
}

} // namespace antenna
