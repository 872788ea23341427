#include "core/import/tracks/columns.hpp"

#include "core/base/text.hpp"
#include "core/import/tracks/dates.hpp"
#include "core/import/tracks/raw_tracks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace antenna {
namespace {

/// In lower case, without punctuation and without a unit such as "(m)", "[m]" or "/m".
std::string squashedName(std::string_view name) {
    constexpr std::size_t longest = 100;
    name = name.substr(0, longest);
    std::string squashed = lowerCase(name.substr(0, std::min(name.find_first_of("([/", 1), name.find("（"))));
    std::erase_if(squashed, [](char letter) {
        const bool alphanumeric = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9');
        return static_cast<unsigned char>(letter) < 0x80 && !alphanumeric;
    });
    return squashed;
}

bool amongWords(std::string_view word, std::string_view words) {
    while (!words.empty()) {
        if (takeWord(words) == word) {
            return true;
        }
    }
    return false;
}

bool namesRole(std::string_view name, const RoleNames& role) {
    // It would pass for "t" and "id", but is as likely a track's id.
    if (name == "tid") {
        return false;
    }
    for (std::string_view stems = role.stems; !stems.empty();) {
        const std::string_view stem = takeWord(stems);
        for (auto at = name.find(stem); at != std::string_view::npos; at = name.find(stem, at + 1)) {
            const std::string_view suffix = name.substr(at + stem.size());
            if ((at == 0 || amongWords(name.substr(0, at), role.prefixes)) &&
                (suffix.empty() || amongWords(suffix, role.suffixes))) {
                return true;
            }
        }
    }
    return false;
}

template <class Test>
ColumnList columnsWhere(const TableRow& header, const Test& test) {
    ColumnList found;
    for (std::size_t i = 0; i < header.size(); ++i) {
        if (!header[i].empty() && test(header[i])) {
            found.push_back(i);
        }
    }
    return found;
}

using WantedColumns = TrackSource::Columns;
constexpr std::array<std::pair<std::string_view, std::optional<Column> WantedColumns::*>, 6> columnKeys{
    {{"time", &WantedColumns::time},
     {"id", &WantedColumns::id},
     {"x", &WantedColumns::x},
     {"y", &WantedColumns::y},
     {"lon", &WantedColumns::lon},
     {"lat", &WantedColumns::lat}}};

class RoleAssigner {
public:
    RoleAssigner(const TableRow& header, const TableRow& firstRow, const TrackSource::Columns& wanted,
                 std::size_t line)
        : header_(header), firstRow_(firstRow), wanted_(wanted), line_(line) {}

    ColumnRoles assign() {
        ColumnRoles roles{.geographic = isGeographic()};
        const RoleNames& across = roles.geographic ? lonNames : xNames;
        const RoleNames& up = roles.geographic ? latNames : yNames;
        // What was asked for comes first, so that no guess takes its column.
        const auto time = given(wanted_.time, timeNames);
        const auto id = given(wanted_.id, idNames);
        const auto x = given(roles.geographic ? wanted_.lon : wanted_.x, across);
        const auto y = given(roles.geographic ? wanted_.lat : wanted_.y, up);

        // Without a header, the usual four may follow empty columns, or a date apart from its time of day.
        std::size_t first = 0;
        while (header_.size() == 0 && first + 4 < firstRow_.size() && firstRow_[first].empty()) {
            ++first;
        }
        if (header_.size() == 0 && parseDate(firstRow_[first], {}) && parseClock(firstRow_[first + 1]) &&
            time.value_or(first + 1) == first + 1) {
            roles.date = take(first++, dateNames);
        }
        roles.x = x ? *x : choose(candidates(across, lesserXNames), across, first + 2);
        roles.y = y ? *y : choose(candidates(up, lesserYNames), up, first + 3);
        roles.time = time ? *time : guessTime(first);
        if (const ColumnList dates = candidates(dateNames);
            !dates.empty() && parseClock(firstRow_[roles.time])) {
            roles.date = choose(dates, dateNames, 0);
        }
        const ColumnList ids = candidates(idNames, lesserIdNames);
        // Any column that is left over might be an id by a name that we do not know.
        const bool oneTrack = ids.empty() && ((time && x && y) || header_.filledSize() == taken_.size());
        if (!id && !oneTrack && ids.empty() && header_.size() > 0) {
            TrackSource::Columns single{.time = columnAt(header_, roles.time)};
            (roles.geographic ? single.lon : single.x) = columnAt(header_, roles.x);
            (roles.geographic ? single.lat : single.y) = columnAt(header_, roles.y);
            refuse(fmt::format(
                R"(no column is known to hold the id: the header has {}; for a single track, set {}, and else name the "id" there)",
                headerNames(), columnsText(single)));
        }
        if (id || !oneTrack) {
            roles.id = id ? *id : ids.empty() ? choose(ids, idNames, first + 1) : ids[0];
        }
        if (!id && !ids.empty()) {
            roles.rivalIds.assign(ids.begin() + 1, ids.end());
        }
        return roles;
    }

private:
    [[noreturn]] void refuse(const std::string& text) const { throw trackError(line_, text); }

    bool isGeographic() const {
        const bool plane = wanted_.x || wanted_.y;
        const bool globe = wanted_.lon || wanted_.lat;
        if (plane && globe) {
            throw trackError(0, R"("columns" takes x and y, or lon and lat, but not both)");
        }
        if (plane || globe) {
            return globe;
        }
        const ColumnList xs = candidates(xNames);
        const ColumnList lons = candidates(lonNames);
        const bool hasPlane = !xs.empty() && !candidates(yNames).empty();
        if (hasPlane && !lons.empty() && !candidates(latNames).empty()) {
            refuse(fmt::format(
                R"(both {} and {} could be the position; name x and y, or lon and lat, in "columns")",
                inQuotes(header_[xs[0]]), inQuotes(header_[lons[0]])));
        }
        return !hasPlane && !(lons.empty() && candidates(latNames).empty());
    }

    ColumnList candidates(const RoleNames& role) const {
        ColumnList found = columnsFor(header_, role);
        std::erase_if(found, [&](std::size_t column) { return isTaken(column); });
        return found;
    }

    ColumnList candidates(const RoleNames& role, const RoleNames& lesser) const {
        return candidates(candidates(role).empty() ? lesser : role);
    }

    std::size_t guessTime(std::size_t withoutHeader) {
        ColumnList found = candidates(timeNames);
        // A column of dates is a rival for the time, unless the other holds the time of day.
        if (found.size() != 1 || !parseClock(firstRow_[found[0]])) {
            const ColumnList dates = candidates(dateNames);
            found.insert(found.end(), dates.begin(), dates.end());
        }
        const std::size_t column = choose(found, timeNames, withoutHeader);
        // They might be a spreadsheet's days.
        if (const std::string_view cell = firstRow_[column];
            lowerCase(header_[column]).find("date") != std::string::npos && parseNumber(cell) &&
            !parseDate(cell, TrackSource::DateOrder::YearFirst)) {
            refuse(fmt::format("{} holds numbers such as {}, not dates; to take them as they are, set {}",
                               inQuotes(header_[column]), cell.substr(0, 30), advice(timeNames, column)));
        }
        return column;
    }

    std::optional<std::size_t> given(const std::optional<Column>& column, const RoleNames& role) {
        if (!column) {
            return std::nullopt;
        }
        if (const int* index = std::get_if<int>(&*column)) {
            return take(static_cast<std::size_t>(*index), role);
        }
        const auto& name = std::get<std::string>(*column);
        const ColumnList found = columnsNamed(header_, name);
        if (found.empty()) {
            refuse(fmt::format(R"("columns" gives {} as {}, but {})", role.key, inQuotes(name),
                               header_.size() == 0 ? "the table has no header; give an index from 0"
                                                   : "the header has only " + headerNames()));
        }
        return choose(found, role, 0);
    }

    std::size_t choose(const ColumnList& found, const RoleNames& role, std::size_t withoutHeader) {
        if (header_.size() == 0) {
            return take(withoutHeader, role);
        }
        if (found.empty()) {
            refuse(fmt::format(
                R"(no column is known to hold the {0}: the header has {1}; name it with "columns": {{"{0}": ...}}{2})",
                role.key, headerNames(),
                role.key == "x"
                    ? R"(; if each track has columns of its own, give each a target group with a "name", and its time, x and y)"
                    : ""));
        }
        if (found.size() > 1) {
            refuse(fmt::format("both {} and {} could be the {}; for the first, set {}",
                               inQuotes(header_[found[0]]), inQuotes(header_[found[1]]), role.key,
                               advice(role, found[0])));
        }
        return take(found[0], role);
    }

    /// It repeats what the user has named, so that it can replace that.
    std::string advice(const RoleNames& role, std::size_t column) const {
        TrackSource::Columns columns = wanted_;
        for (const auto& [key, member] : columnKeys) {
            columns.*member = key == role.key ? columnAt(header_, column) : columns.*member;
        }
        return columnsText(columns);
    }

    std::size_t take(std::size_t column, const RoleNames& role) {
        const std::size_t width = header_.size() > 0 ? header_.size() : firstRow_.size();
        if (column >= width) {
            refuse(fmt::format(
                R"(the {} is to be in column {}, counting from 0, but the table has {}; set "columns")",
                role.key, static_cast<int>(column), counted(width, "column")));
        }
        if (isTaken(column)) {
            refuse(fmt::format(R"(column {} cannot hold the {} too; give each its own in "columns")", column,
                               role.key));
        }
        taken_.push_back(column);
        return column;
    }

    bool isTaken(std::size_t column) const {
        return std::find(taken_.begin(), taken_.end(), column) != taken_.end();
    }

    std::string headerNames() const {
        constexpr std::size_t mostShown = 30;
        std::string names;
        for (std::size_t i = 0; i < std::min(header_.filledSize(), mostShown); ++i) {
            names += (i > 0 ? ", " : "") + inQuotes(header_[i]);
        }
        return header_.filledSize() > mostShown ? names + ", ..." : names;
    }

    const TableRow& header_;
    const TableRow& firstRow_;
    const TrackSource::Columns& wanted_;
    std::size_t line_;
    ColumnList taken_;
};

} // namespace

ColumnList columnsFor(const TableRow& header, const RoleNames& role) {
    return columnsWhere(header, [&](std::string_view name) { return namesRole(squashedName(name), role); });
}

ColumnList columnsNamed(const TableRow& header, std::string_view wanted) {
    ColumnList found = columnsWhere(header, [&](std::string_view name) { return name == wanted; });
    if (found.empty()) {
        const std::string lower = lowerCase(trimmed(wanted));
        found = columnsWhere(header, [&](std::string_view name) { return lowerCase(name) == lower; });
    }
    if (const std::string squashed = squashedName(wanted);
        found.empty() && !squashed.empty() && wanted.find_first_of("([/") == std::string_view::npos) {
        found = columnsWhere(header, [&](std::string_view name) { return squashedName(name) == squashed; });
    }
    return found;
}

int namedRoles(const TableRow& row, const TrackSource::Columns& wanted) {
    const auto has = [&](const std::optional<Column>& column, const RoleNames& role) {
        const auto* name = column ? std::get_if<std::string>(&*column) : nullptr;
        return (name != nullptr && !columnsNamed(row, *name).empty()) || !columnsFor(row, role).empty();
    };
    const std::array found{has(wanted.time, timeNames) || has({}, dateNames), has(wanted.id, idNames),
                           has(wanted.x, xNames) || has({}, lesserXNames) || has(wanted.lon, lonNames),
                           has(wanted.y, yNames) || has({}, lesserYNames) || has(wanted.lat, latNames)};
    return static_cast<int>(std::count(found.begin(), found.end(), true));
}

ColumnRoles assignRoles(const TableRow& header, const TableRow& firstRow, const TrackSource::Columns& wanted,
                        std::size_t line) {
    return RoleAssigner(header, firstRow, wanted, line).assign();
}

std::string columnsText(const TrackSource::Columns& columns) {
    std::string text;
    for (const auto& [key, member] : columnKeys) {
        if (const auto& column = columns.*member) {
            const int* index = std::get_if<int>(&*column);
            text += fmt::format(R"({}"{}": {})", text.empty() ? "" : ", ", key,
                                index != nullptr ? std::to_string(*index)
                                                 : inQuotes(std::get<std::string>(*column)));
        }
    }
    return R"("columns": {)" + text + "}";
}

Column columnAt(const TableRow& header, std::size_t index) {
    const std::string name(header[index]);
    const bool plain = inQuotes(name) == '"' + name + '"' && name.find_first_of("\"\\") == std::string::npos;
    return plain && columnsNamed(header, name) == ColumnList{index} ? Column(name)
                                                                    : Column(static_cast<int>(index));
}

} // namespace antenna
