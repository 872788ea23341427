#include "gui/widgets/forms/value_text.hpp"

#include "core/base/text.hpp"
#include "core/scenario/reading/parsing.hpp"
#include "core/scenario/scenario.hpp"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace antenna::gui {
namespace {

/// Null unless the text is nothing but numbers, perhaps with units, between commas, brackets or spaces.
Json numbersIn(std::string_view text) {
    constexpr std::string_view separators = " ,;[]()\t\n";
    Json numbers = Json::array();
    while (!text.empty()) {
        const std::string_view word = text.substr(0, text.find_first_of(separators));
        text.remove_prefix(std::min(word.size() + 1, text.size()));
        if (const auto number = parseNumber(word)) {
            numbers.push_back(jsonNumber(*number));
        } else if (!numbers.empty() && numbers.back().is_number() && isUnit(word)) {
            numbers.back() = fmt::format("{} {}", numbers.back().dump(), word);
        } else if (!word.empty()) {
            return {};
        }
    }
    return numbers;
}

Json pairsIn(std::string_view text) {
    const Json numbers = numbersIn(text);
    if (numbers.is_null() || numbers.size() % 2 != 0) {
        return {};
    }
    Json points = Json::array();
    for (std::size_t i = 0; i < numbers.size(); i += 2) {
        points.push_back(Json::array({numbers[i], numbers[i + 1]}));
    }
    return points;
}

Json anyJsonIn(std::string_view typed) {
    try {
        std::vector<Problem> repeatedKeys;
        std::string text(typed);
        const Json value = parseDocument(text, "", repeatedKeys);
        return repeatedKeys.empty() ? value : Json();
    } catch (const InputError&) {
        return {};
    }
}

/// Null if the text is no value of the type.
Json typedValue(Parameter::Type type, std::string_view text) {
    using enum Parameter::Type;
    switch (type) {
    case Seed:
        if (const auto seed = parseUnsigned(text)) {
            return *seed;
        }
        [[fallthrough]];
    case Number:
    case Whole:
        return parseNumber(text) ? jsonNumber(*parseNumber(text)) : Json();
    case Interval:
        return numbersIn(text).size() == 1 ? numbersIn(text).front() : numbersIn(text);
    case Point:
    case Box:
        return numbersIn(text);
    case Points:
        return pairsIn(text);
    case Custom:
        return anyJsonIn(text);
    default:
        return {};
    }
}

/// Writes numbers as people do, and what is in a list with `separator` between.
std::string listed(const Json& value, std::string_view separator) {
    if (value.is_string() && numbersIn(value.get<std::string>()).size() == 1 &&
        numbersIn(value.get<std::string>()).front() == value) {
        return value.get<std::string>();
    }
    if (!value.is_array()) {
        return (value.is_number_float() ? jsonNumber(value.get<double>()) : value).dump();
    }
    std::vector<std::string> parts;
    for (const Json& part : value) {
        parts.push_back(listed(part, ", "));
    }
    return fmt::format("{}", fmt::join(parts, separator));
}

} // namespace

double rounded(double number, double precision) {
    const double power = std::pow(10.0, std::max(0.0, -std::floor(std::log10(precision))));
    return std::round(number * power) / power;
}

std::string fieldText(Parameter::Type type, const Json& value) {
    using enum Parameter::Type;
    if (value.is_null()) {
        return {};
    }
    if (value.is_string() && fieldValue(type, value.get<std::string>()) == value) {
        return value.get<std::string>();
    }
    if (type == Custom) {
        return std::string(trimmed(prettyJson(value)));
    }
    if (type == Interval && value.is_array() && value.size() == 2 && value[0] == value[1]) {
        return listed(value[0], "");
    }
    return listed(value, type == Points ? "\n" : ", ");
}

Json fieldValue(Parameter::Type type, std::string_view text) {
    if (trimmed(text).empty()) {
        return {};
    }
    const Json value = typedValue(type, trimmed(text));
    return value.is_null() ? Json(text) : value;
}

} // namespace antenna::gui
