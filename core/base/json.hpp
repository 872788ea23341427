#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace antenna {

/// Keeps keys in the order written. Include <nlohmann/json.hpp> where values are used.
using Json = nlohmann::ordered_json;

/// A number that prints as people write it: 24, not 24.0.
Json jsonNumber(double number);
Json jsonOrNull(std::optional<double> number);
/// On one line, or indented. Bytes that are not UTF-8 are replaced, where dump() would throw.
std::string jsonText(const Json& value, int indent = -1);

/// A document laid out for people: indented, with short lists and objects on one line.
std::string prettyJson(const Json& document);
/// A value as a message names it: `the text "fast"`, `2.7`, `a list`.
std::string describeValue(const Json& value);

/// A path into a document, as in "followers.0.speed".
inline std::string pathTo(std::string_view parent, std::string_view key) {
    return std::string(parent).append(parent.empty() || key.empty() ? "" : ".").append(key);
}

inline std::string pathTo(std::string_view parent, std::size_t index) {
    return pathTo(parent, std::to_string(index));
}

inline std::vector<std::string> stepsOf(std::string_view path) {
    std::vector<std::string> steps(1);
    for (const char letter : path) {
        if (letter == '.') {
            steps.emplace_back();
        } else {
            steps.back() += letter;
        }
    }
    return steps;
}

/// Whether `path` is `ancestor` or lies below it.
inline bool isWithin(std::string_view path, std::string_view ancestor) {
    return path.starts_with(ancestor) && (path.size() == ancestor.size() || path[ancestor.size()] == '.');
}

} // namespace antenna
