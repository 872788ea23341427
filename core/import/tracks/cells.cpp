#include "core/import/tracks/cells.hpp"

#include "core/base/text.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace antenna {
namespace {

using Decimal = TrackSource::Decimal;

/// Whether the text is digits in groups of three, as in -12,345,678.
bool groupsThousands(std::string_view text, char mark) {
    text.remove_prefix(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
    if (text.size() < 5 || text.size() % 4 == 0 || text[0] == '0') {
        return false;
    }
    for (std::size_t i = 0; i < text.size(); ++i) {
        if ((text.size() - i) % 4 == 0 ? text[i] != mark : text[i] < '0' || text[i] > '9') {
            return false;
        }
    }
    return true;
}

std::optional<double> parseWithMark(std::string text, char decimalMark) {
    const std::string_view whole = std::string_view(text).substr(0, text.find(decimalMark));
    const std::array groupMarks{decimalMark == '.' ? ',' : '.', ' ', '\''};
    if (text.find_first_of(groupMarks.data(), whole.size(), groupMarks.size()) != std::string::npos) {
        return std::nullopt;
    }
    if (const std::size_t at = whole.find_first_of(groupMarks.data(), 0, groupMarks.size());
        at != std::string_view::npos) {
        const char groupMark = whole[at];
        if (!groupsThousands(whole, groupMark)) {
            return std::nullopt;
        }
        std::erase(text, groupMark);
    }
    std::replace(text.begin(), text.end(), decimalMark, '.');
    return parseNumber(text);
}

/// Replaces a typesetter's minus sign, spaces and apostrophe.
std::string withPlainSigns(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signs{
        {{"\u2212", "-"}, {"\u00A0", " "}, {"\u202F", " "}, {"\u2009", " "}, {"\u2019", "'"}}};
    std::string plain(text);
    for (const auto& [fancy, simple] : signs) {
        for (auto at = plain.find(fancy); at != std::string::npos; at = plain.find(fancy, at)) {
            plain.replace(at, fancy.size(), simple);
        }
    }
    return plain;
}

constexpr std::string_view askDateOrder = R"(set "date_order" to "day_first" or "month_first")";

} // namespace

std::optional<CellNumber> parseCellNumber(std::string_view text, Decimal decimal) {
    if (const auto value = parseNumber(text)) {
        if (text.find('.') == std::string_view::npos) {
            return CellNumber{*value};
        }
        if (decimal != Decimal::Comma) {
            return CellNumber{*value, Decimal::Point, groupsThousands(text, '.')};
        }
    }
    constexpr std::size_t longest = 100;
    if (text.size() > longest) {
        return std::nullopt;
    }
    const std::string plain = withPlainSigns(text);
    const auto point = decimal != Decimal::Comma ? parseWithMark(plain, '.') : std::nullopt;
    const auto comma = decimal != Decimal::Point ? parseWithMark(plain, ',') : std::nullopt;
    if (!point && !comma) {
        return std::nullopt;
    }
    if (plain.find_first_of(".,") == std::string::npos) {
        return CellNumber{point ? *point : *comma};
    }
    const bool doubtful = point && comma;
    if (doubtful ? plain.find('.') != std::string::npos : point.has_value()) {
        return CellNumber{*point, Decimal::Point, doubtful};
    }
    return CellNumber{*comma, Decimal::Comma, doubtful};
}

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
