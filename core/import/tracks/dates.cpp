#include "core/import/tracks/dates.hpp"

#include "core/base/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

namespace antenna {
namespace {

constexpr double secondsInDay = 86400;

/// Takes the pieces of a date in lower case from its front.
struct DateCursor {
    /// A run of digits, or a month's name, which has none.
    struct Part {
        int value = 0;
        std::size_t digits = 0;
    };

    std::string_view rest;

    bool take(std::string_view word) {
        const bool found = rest.starts_with(word);
        rest.remove_prefix(found ? word.size() : 0);
        return found;
    }

    std::string_view takeRun(std::string_view letters, std::size_t most = std::string_view::npos) {
        const std::string_view run = rest.substr(0, std::min(rest.find_first_not_of(letters), most));
        rest.remove_prefix(run.size());
        return run;
    }

    Part takeDigits(std::size_t most) {
        const std::string_view run = takeRun("0123456789", most);
        return {static_cast<int>(parseUnsigned(run).value_or(0)), run.size()};
    }

    std::optional<Part> takePart() {
        constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                          "may",       "june",     "july",     "august",
                                                          "september", "october",  "november", "december"};
        if (const Part number = takeDigits(4); number.digits > 0) {
            return number;
        }
        const std::string_view name = takeRun("abcdefghijklmnopqrstuvwxyz");
        for (std::size_t i = 0; i < months.size() && name.size() >= 3; ++i) {
            if (months[i].starts_with(name)) {
                return Part{static_cast<int>(i) + 1, 0};
            }
        }
        return std::nullopt;
    }

    /// In seconds east of UTC; 0 if there is no zone.
    std::optional<int> takeZone() {
        takeRun(" ");
        if (take("z")) {
            return 0;
        }
        if (take("utc") || take("gmt")) {
            takeRun(" ");
        }
        const int sign = take("+") ? 1 : take("-") ? -1 : 0;
        if (sign == 0) {
            return 0;
        }
        const Part hours = takeDigits(2);
        const bool colon = take(":");
        const Part minutes = takeDigits(2);
        const bool valid = hours.digits > 0 && hours.value <= 14 && minutes.value < 60 &&
                           (minutes.digits == 2 || (minutes.digits == 0 && !colon));
        return valid ? std::optional(sign * (hours.value * 3600 + minutes.value * 60)) : std::nullopt;
    }

    /// Takes all that is left.
    std::optional<double> takeClock(int mostHours) {
        Part hours = takeDigits(3);
        const Part minutes = take(":") ? takeDigits(2) : Part{};
        const bool hasSeconds = take(":");
        const Part seconds = hasSeconds ? takeDigits(2) : Part{0, 2};
        double fraction = 0;
        if (hasSeconds && (take(".") || take(","))) {
            fraction = parseNumber("0." + std::string(takeRun("0123456789"))).value_or(0);
        }
        takeRun(" ");
        if (const bool afternoon = take("pm"); afternoon || take("am")) {
            if (hours.value < 1 || hours.value > 12) {
                return std::nullopt;
            }
            hours.value = hours.value % 12 + (afternoon ? 12 : 0);
        }
        const auto zone = takeZone();
        // A 60th second is a leap second.
        if (!zone || !rest.empty() || hours.digits == 0 || hours.value > mostHours || minutes.digits != 2 ||
            minutes.value > 59 || seconds.digits != 2 || seconds.value > 60) {
            return std::nullopt;
        }
        return hours.value * 3600 + minutes.value * 60 + seconds.value - *zone + fraction;
    }
};

/// Puts the marks back into 20180509T145905 and 20180509145905, and with `YearFirst` into 20180509 too.
std::string withDateMarks(std::string text, TrackSource::DateOrder order) {
    const auto digitsFrom = [&](std::size_t at) {
        return std::min(text.find_first_not_of("0123456789", at), text.size()) - at;
    };
    const bool compact = order == TrackSource::DateOrder::YearFirst;
    if (compact && digitsFrom(0) == 12) {
        text.insert(12, "00");
    }
    if (digitsFrom(0) == 14) {
        text.insert(8, "t");
    }
    if (digitsFrom(0) == 8 && text.size() >= 15 && text[8] == 't' && digitsFrom(9) == 6) {
        text.insert(13, ":").insert(11, ":").insert(6, "-").insert(4, "-");
    } else if (compact && digitsFrom(0) == 8) {
        text.insert(6, "-").insert(4, "-");
    }
    return text;
}

/// Sorts the parts into year, month and day, and says what their order showed.
Date::Shows sortDateParts(std::array<DateCursor::Part, 3>& parts, bool dotted, TrackSource::DateOrder order) {
    using Shows = Date::Shows;
    const auto inFull = [](DateCursor::Part year) {
        return year.digits == 2 ? DateCursor::Part{year.value + (year.value < 69 ? 2000 : 1900), 4} : year;
    };
    const auto [first, second, last] = parts;
    if (first.digits == 4 || order == TrackSource::DateOrder::YearFirst) {
        parts[0] = inFull(first);
        return Shows::Nothing;
    }
    const bool named = first.digits == 0 || second.digits == 0;
    const Shows shows = named               ? Shows::Nothing
                        : first.value > 12  ? Shows::DayFirst
                        : second.value > 12 ? Shows::MonthFirst
                        : dotted            ? Shows::LikelyDayFirst
                                            : Shows::Either;
    const bool monthFirst = named ? first.digits == 0
                            : order == TrackSource::DateOrder::Auto
                                ? shows == Shows::MonthFirst
                                : order == TrackSource::DateOrder::MonthFirst;
    parts = {inFull(last), monthFirst ? first : second, monthFirst ? second : first};
    return last.digits == 2 ? Shows::ShortYear : shows;
}

constexpr std::size_t longestDate = 64;

} // namespace

std::optional<Date> parseDate(std::string_view text, TrackSource::DateOrder order) {
    if (text.size() > longestDate || order == TrackSource::DateOrder::None) {
        return std::nullopt;
    }
    const std::string lower = withDateMarks(lowerCase(text), order);
    DateCursor cursor{lower};
    std::array<DateCursor::Part, 3> parts;
    std::string_view mark;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        mark = i > 0 ? cursor.takeRun("-/., ", 2) : mark;
        const auto part = cursor.takePart();
        // Three numbers with spaces or commas between them are a row, not a date.
        const bool loose = i > 0 && mark != "-" && mark != "/" && !mark.starts_with('.');
        if (!part || (loose && part->digits > 0 && parts[0].digits > 0 && parts[i - 1].digits > 0)) {
            return std::nullopt;
        }
        parts[i] = *part;
    }
    const Date::Shows shows = sortDateParts(parts, mark.starts_with('.'), order);
    const auto [year, month, day] = parts;
    if (year.digits != 4 || month.digits > 2 || day.digits < 1 || day.digits > 2) {
        return std::nullopt;
    }
    const auto date = std::chrono::year(year.value) / month.value / day.value;
    const auto clock = cursor.rest.empty()              ? std::optional(0.0)
                       : cursor.takeRun("t, _").empty() ? std::nullopt
                                                        : cursor.takeClock(24);
    if (!date.ok() || !clock) {
        return std::nullopt;
    }
    const auto days = std::chrono::sys_days(date).time_since_epoch().count();
    return Date{static_cast<double>(days) * secondsInDay + *clock, shows};
}

std::optional<double> parseClock(std::string_view text) {
    if (text.size() > longestDate) {
        return std::nullopt;
    }
    const std::string lower = lowerCase(text);
    return DateCursor{lower}.takeClock(999);
}

std::string formatDate(double seconds) {
    constexpr double year10000 = 253'402'300'800;
    seconds = std::clamp(seconds, -year10000, year10000);
    const double days = std::floor(seconds / secondsInDay);
    const std::chrono::year_month_day date(std::chrono::sys_days(std::chrono::days(static_cast<int>(days))));
    const auto clock = static_cast<int>(seconds - days * secondsInDay);
    return fmt::format("{:04}-{:02}-{:02} {:02}:{:02}:{:02}", static_cast<int>(date.year()),
                       static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock / 3600,
                       clock / 60 % 60, clock % 60);
}

} // namespace antenna
