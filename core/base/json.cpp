#include "core/base/json.hpp"
#include "core/base/text.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace antenna {
namespace {

constexpr std::size_t lineWidth = 110;

/// Gives up, returning false, once the text is longer than `limit`.
bool appendInline(const Json& value, std::string& text, std::size_t limit) {
    if (!value.is_structured()) {
        text += jsonText(value);
        return text.size() <= limit;
    }
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        text += item == value.begin() ? "" : ", ";
        text += value.is_object() ? jsonText(item.key()) + ": " : "";
        if (!appendInline(*item, text, limit)) {
            return false;
        }
    }
    text += value.is_array() ? ']' : '}';
    return text.size() <= limit;
}

void appendPretty(const Json& value, std::string& text, std::size_t depth) {
    const std::size_t start = text.size();
    const bool fits = appendInline(value, text, text.rfind('\n') + lineWidth);
    if (!value.is_structured() || value.empty() || (fits && depth > 0)) {
        return;
    }
    text.resize(start);
    text += value.is_array() ? '[' : '{';
    for (auto item = value.begin(); item != value.end(); ++item) {
        text.append(item == value.begin() ? "\n" : ",\n").append(2 * (depth + 1), ' ');
        text += value.is_object() ? jsonText(item.key()) + ": " : "";
        appendPretty(*item, text, depth + 1);
    }
    text.append("\n").append(2 * depth, ' ').append(value.is_array() ? "]" : "}");
}

} // namespace

Json jsonNumber(double number) {
    constexpr double exactWholes = 1e15;
    return number == std::floor(number) && std::abs(number) < exactWholes
               ? Json(static_cast<std::int64_t>(number))
               : Json(number);
}

Json jsonOrNull(std::optional<double> number) {
    return number ? Json(*number) : Json();
}

std::string jsonText(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string describeValue(const Json& value) {
    if (value.is_string()) {
        return "the text " + inQuotes(value.get_ref<const std::string&>());
    }
    return value.is_object()  ? "an object"
           : value.is_array() ? "a list of " + std::to_string(value.size())
                              : value.dump();
}

std::string prettyJson(const Json& document) {
    std::string text;
    appendPretty(document, text, 0);
    return text + '\n';
}

} // namespace antenna
