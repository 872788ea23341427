#include "core/tracks/column_names.hpp"

#include "core/base/text.hpp"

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

} // namespace antenna
