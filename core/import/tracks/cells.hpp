#pragma once

#include "core/import/tracks/dates.hpp"
#include "core/import/tracks/track_source.hpp"

#include <cstddef>
#include <set>
#include <string_view>

namespace antenna {

/// A number as a spreadsheet in any country writes it.
struct CellNumber {
    double value = 0;
    /// The decimal mark that the text shows; `Auto` if it has no mark.
    TrackSource::Decimal mark = TrackSource::Decimal::Auto;
    /// As in 1,234 or 1.234, where the mark might group thousands instead.
    bool doubtful = false;
};

/// With `Auto`, a doubtful mark is taken as the decimal mark.
std::optional<CellNumber> parseCellNumber(std::string_view text, TrackSource::Decimal decimal);

/// How a file writes the values that can be read two ways.
struct Spelling {
    TrackSource::Decimal decimal = TrackSource::Decimal::Auto;
    TrackSource::DateOrder dateOrder = TrackSource::DateOrder::Auto;

    friend bool operator==(Spelling, Spelling) = default;
};

/// Reads a table's numbers and times, and notes what they show of its spelling.
/// Each function throws InputError for a cell that it cannot read.
class CellReader {
public:
    explicit CellReader(Spelling spelling) : spelling_(spelling) {}

    /// Nothing for a missing value. `role` must outlive the reader.
    std::optional<double> coordinate(std::string_view cell, std::string_view role, std::size_t line);
    double time(std::string_view cell, std::size_t line);

    bool dated() const { return sawDate_.line > 0; }
    /// After the last row: the spelling to read the file with again, if this one misread a value.
    /// Throws if the file itself does not settle a value that can be read two ways.
    std::optional<Spelling> betterSpelling(char separator) const;
    TrackSource::DateOrder dateOrder() const;

private:
    /// The first cell of some kind.
    struct Sighting {
        std::size_t line = 0;
        std::string text;

        void note(std::string_view cell, std::size_t at);
        explicit operator bool() const { return line > 0; }
    };

    std::optional<double> number(std::string_view cell, std::string_view role, std::size_t line);
    void noteNumericTime(std::string_view cell, std::size_t line);
    double date(const Date& date, std::string_view cell, std::size_t line);
    double clock(double seconds, std::string_view cell, std::size_t line);
    TrackSource::Decimal neededDecimal(char separator) const;

    Spelling spelling_;
    Sighting surePoint_, sureComma_, doubtfulPoint_, doubtfulComma_;
    Sighting dayFirst_, monthFirst_, eitherOrder_, likelyDayFirst_;
    Sighting sawDate_, sawOtherTime_;
    /// Times such as 20210131: one in another month than the first, and one that is no such date.
    Sighting otherMonth_, notCompactDate_;
    /// The roles that have had a number such as 1.200, and one such as 990.
    std::set<std::string_view> pointedRoles_, wholeRoles_;
    std::optional<double> firstClock_;
};

} // namespace antenna
