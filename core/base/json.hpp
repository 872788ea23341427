#pragma once

#include <nlohmann/json_fwd.hpp>

#include <optional>

namespace antenna {

/// Keeps keys in the order written. Include <nlohmann/json.hpp> where values are used.
using Json = nlohmann::ordered_json;

/// A number that prints as people write it: 24, not 24.0.
Json jsonNumber(double number);
Json jsonOrNull(std::optional<double> number);
/// On one line, or indented. Bytes that are not UTF-8 are replaced, where dump() would throw.
std::string jsonText(const Json& value, int indent = -1);

} // namespace antenna
