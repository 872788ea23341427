#pragma once

#include "core/import/tracks/track_source.hpp"

#include <string_view>

namespace antenna {

struct Date {
    /// What the text says about the order of day and month.
    enum class Shows {
        /// It starts with the year or names the month, so the order does not matter.
        Nothing,
        DayFirst,
        MonthFirst,
        /// As in 03/04/2018.
        Either,
        /// As in 03.04.2018: those who write dots put the day first.
        LikelyDayFirst,
        /// As in 18/04/03, where the year might come first too.
        ShortYear,
    };

    /// Since 1970 began, in UTC. A date without a zone is taken to be in UTC.
    double seconds = 0;
    Shows shows = Shows::Nothing;
};

/// A date, perhaps with a time of day and a zone. Where the text and `order` leave it open, the day comes
/// first.
std::optional<Date> parseDate(std::string_view text, TrackSource::DateOrder order);

/// A time such as 14:59:05.2 or 2:59 PM, perhaps with a zone, in seconds.
std::optional<double> parseClock(std::string_view text);

/// As in `2018-05-09 14:59:05`.
std::string formatDate(double seconds);

} // namespace antenna
