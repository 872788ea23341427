#include "core/tracks/cells.hpp"

#include "core/base/text.hpp"
#include "core/tracks/raw_tracks.hpp"

#include <fmt/core.h>

namespace antenna {
namespace {

constexpr std::string_view askDateOrder = R"(set "date_order" to "day_first" or "month_first")";

} // namespace

void CellReader::Sighting::note(std::string_view cell, std::size_t at) {
    if (line == 0) {
        line = at;
        text = inQuotes(cell);
    }
}

std::optional<double> CellReader::number(std::string_view cell, std::string_view role, std::size_t line) {
    const auto number = parseCellNumber(cell, spelling_.decimal);
    if (!number) {
        return std::nullopt;
    }
    if (number->mark == TrackSource::Decimal::Point) {
        (number->doubtful ? doubtfulPoint_ : surePoint_).note(cell, line);
    } else if (number->mark == TrackSource::Decimal::Comma) {
        (number->doubtful ? doubtfulComma_ : sureComma_).note(cell, line);
    }
    // Degrees have no thousands.
    if (!surePoint_ && role != "lon" && role != "lat" && number->mark != TrackSource::Decimal::Comma &&
        (number->doubtful || std::abs(number->value) >= 10)) {
        (number->doubtful ? pointedRoles_ : wholeRoles_).insert(role);
    }
    return number->value;
}

void CellReader::noteNumericTime(std::string_view cell, std::size_t line) {
    sawOtherTime_.note(cell, line);
    if (notCompactDate_ || !(cell.starts_with("19") || cell.starts_with("20")) ||
        !parseDate(cell, TrackSource::DateOrder::YearFirst)) {
        notCompactDate_.note(cell, line);
    } else if (sawOtherTime_.text.compare(1, cell.size() - 2, cell, 0, cell.size() - 2) != 0) {
        // While only the last two digits differ, numbers and dates keep the same pace.
        otherMonth_.note(cell, line);
    }
}

std::optional<double> CellReader::coordinate(std::string_view cell, std::string_view role, std::size_t line) {
    const auto value = number(cell, role, line);
    if (!value && !isMissingValue(cell)) {
        const bool otherMark = parseCellNumber(cell, TrackSource::Decimal::Auto).has_value();
        throw trackError(line, fmt::format("{} is {}, which {}", role, inQuotes(cell),
                                           otherMark ? R"(does not fit "decimal")" : "is not a number"));
    }
    return value;
}

double CellReader::time(std::string_view cell, std::size_t line) {
    constexpr std::size_t compactDateSize = 14;
    const bool maybeCompact =
        spelling_.dateOrder == TrackSource::DateOrder::YearFirst ||
        (cell.size() == compactDateSize && (cell.starts_with("19") || cell.starts_with("20")));
    std::optional<double> value = maybeCompact || dated() ? std::nullopt : number(cell, "time", line);
    if (const auto found = value ? std::nullopt : parseDate(cell, spelling_.dateOrder)) {
        value = date(*found, cell, line);
    } else if (value = value ? value : number(cell, "time", line); value) {
        noteNumericTime(cell, line);
    } else if (const auto seconds = parseClock(cell)) {
        value = clock(*seconds, cell, line);
    } else {
        const bool otherOrder = parseDate(cell, TrackSource::DateOrder::Auto).has_value();
        throw trackError(line,
                         fmt::format("the time is {}, which {}", inQuotes(cell),
                                     otherOrder ? R"(does not fit "date_order")"
                                     : parseDate(cell, TrackSource::DateOrder::YearFirst)
                                         ? R"(is a date only if you set "date_order": "year_first")"
                                         : "is neither a number nor a date such as 2018-05-09 14:59:05"));
    }
    if (sawDate_ && sawOtherTime_) {
        throw trackError(line,
                         fmt::format("the times mix dates ({} on line {}) with other values ({} on line {})",
                                     sawDate_.text, sawDate_.line, sawOtherTime_.text, sawOtherTime_.line));
    }
    return *value;
}

double CellReader::date(const Date& date, std::string_view cell, std::size_t line) {
    sawDate_.note(cell, line);
    if (spelling_.dateOrder != TrackSource::DateOrder::Auto) {
        return date.seconds;
    }
    switch (date.shows) {
    case Date::Shows::Nothing:
        break;
    case Date::Shows::DayFirst:
        dayFirst_.note(cell, line);
        break;
    case Date::Shows::MonthFirst:
        monthFirst_.note(cell, line);
        break;
    case Date::Shows::Either:
        eitherOrder_.note(cell, line);
        break;
    case Date::Shows::LikelyDayFirst:
        likelyDayFirst_.note(cell, line);
        break;
    case Date::Shows::ShortYear:
        throw trackError(line, fmt::format("the date {} is ambiguous, as its year has two digits; if the "
                                           "year comes last, {}, and else to \"year_first\"",
                                           inQuotes(cell), askDateOrder));
    }
    if (dayFirst_ && monthFirst_) {
        throw trackError(line,
                         fmt::format("the day comes first in {} on line {}, but the month in {} on line {}",
                                     dayFirst_.text, dayFirst_.line, monthFirst_.text, monthFirst_.line));
    }
    return date.seconds;
}

double CellReader::clock(double seconds, std::string_view cell, std::size_t line) {
    constexpr double halfDay = 12 * 3600;
    sawOtherTime_.note(cell, line);
    if (cell.find(':') == cell.rfind(':')) {
        throw trackError(
            line,
            fmt::format("the time {} could be hours and minutes, or minutes and seconds; write it as h:mm:ss",
                        inQuotes(cell)));
    }
    firstClock_ = firstClock_.value_or(seconds);
    if (seconds < *firstClock_ - halfDay) {
        throw trackError(line,
                         fmt::format(R"(the time {} may be on the day after {}; add a column named "date")",
                                     inQuotes(cell), sawOtherTime_.text));
    }
    return seconds;
}

TrackSource::DateOrder CellReader::dateOrder() const {
    return monthFirst_                    ? TrackSource::DateOrder::MonthFirst
           : dayFirst_ || likelyDayFirst_ ? TrackSource::DateOrder::DayFirst
                                          : spelling_.dateOrder;
}

/// `Auto` where every doubtful mark is a decimal mark, as it was taken to be.
TrackSource::Decimal CellReader::neededDecimal(char separator) const {
    const bool points = surePoint_ || doubtfulPoint_;
    const bool commas = sureComma_ || doubtfulComma_;
    // A program that writes 1.200 for a little over one would write 990.000 too.
    const bool mayGroup =
        !surePoint_ && separator != ',' &&
        std::ranges::any_of(pointedRoles_, [&](std::string_view role) { return wholeRoles_.contains(role); });
    if (spelling_.decimal != TrackSource::Decimal::Auto || (!doubtfulPoint_ && !doubtfulComma_) ||
        (!commas && !mayGroup) || (!points && (sureComma_ || separator == ';'))) {
        return spelling_.decimal;
    }
    if (surePoint_ && !sureComma_ && separator != ';') {
        return TrackSource::Decimal::Point;
    }
    if (sureComma_ && !surePoint_) {
        return TrackSource::Decimal::Comma;
    }
    const Sighting& doubt = doubtfulComma_ ? doubtfulComma_ : doubtfulPoint_;
    const char* mark = doubtfulComma_ ? "comma" : "point";
    throw trackError(
        doubt.line,
        fmt::format(
            R"({} is ambiguous: set "decimal": "{}" if its {} marks thousands, or "decimal": "{}" if it marks decimals)",
            doubt.text, doubtfulComma_ ? "point" : "comma", mark, mark));
}

std::optional<Spelling> CellReader::betterSpelling(char separator) const {
    if (eitherOrder_ && !dayFirst_ && !monthFirst_) {
        throw trackError(
            eitherOrder_.line,
            fmt::format("the date {} is ambiguous: either the day or the month could come first; {}",
                        eitherOrder_.text, askDateOrder));
    }
    if (otherMonth_ && !notCompactDate_ && spelling_.dateOrder == TrackSource::DateOrder::Auto) {
        throw trackError(
            otherMonth_.line,
            fmt::format(
                R"(the time {} is ambiguous: set "date_order": "year_first" if it is a date, or "date_order": "none" if it is a number)",
                otherMonth_.text));
    }
    const bool swapped = monthFirst_ && (eitherOrder_ || likelyDayFirst_);
    const Spelling better{neededDecimal(separator),
                          swapped ? TrackSource::DateOrder::MonthFirst : spelling_.dateOrder};
    return better != spelling_ ? std::optional(better) : std::nullopt;
}

} // namespace antenna
