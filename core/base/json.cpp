#include "core/base/json.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace antenna {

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

} // namespace antenna
