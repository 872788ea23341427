#include "core/scenario/scenario.hpp"

#include <nlohmann/json.hpp>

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

std::string prettyJson(const Json& document) {
    std::string text;
    appendPretty(document, text, 0);
    return text + '\n';
}

} // namespace antenna
