#include "core/tracks/numbers.hpp"

#include "core/base/text.hpp"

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

} // namespace antenna
