#include "core/scenario/reading/checker.hpp"

#include "core/base/json.hpp"
#include "core/base/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace antenna {
namespace {

using Type = Parameter::Type;

std::string boundText(double bound) {
    const bool large =
        std::abs(bound) >= limits::messageDelay && bound == std::floor(bound) && std::abs(bound) < 1e18;
    return large ? fmt::format("the limit of {}{}", bound < 0 ? "-" : "",
                               withCommas(static_cast<std::uint64_t>(std::abs(bound))))
                 : fmt::format("{}", bound);
}

} // namespace

std::nullopt_t Checker::refuse(const std::string& path, std::string text) {
    constexpr std::size_t mostMistakes = 1000;
    problems_->push_back({.path = path, .text = std::move(text)});
    if (problems_->size() >= mostMistakes) {
        throw InputError(fmt::format("checking stopped after {}", counted(mostMistakes, "mistake")));
    }
    return std::nullopt;
}

std::nullopt_t Checker::refuseType(const std::string& path, std::string_view wanted, const Json& given) {
    return refuse(path, fmt::format("must be {}, not {}", wanted, describeValue(given)));
}

Json Checker::object(const Json& given, const ParameterTable& table, const std::string& path,
                     const std::vector<std::string>& otherKeys) {
    Json checked = Json::object();
    if (!given.is_object()) {
        refuseType(path, "an object, as in {...}", given);
        return checked;
    }
    auto& members = checked.get_ref<Json::object_t&>();
    members.reserve(table.parameters.size());
    for (const Parameter& parameter : table.parameters) {
        const auto found = given.find(parameter.name);
        const bool optional = !parameter.fallback && parameter.type != Type::Behaviour;
        std::optional<Json> result;
        if (found != given.end() && !(optional && found->is_null())) {
            result = value(*found, parameter, pathTo(path, parameter.name));
        } else if (parameter.needed) {
            refuse(path, fmt::format("needs the key \"{}\"", parameter.name));
        } else if (parameter.type == Type::Behaviour || (parameter.type == Type::Object && !optional)) {
            result = value(Json::object(), parameter, pathTo(path, parameter.name));
        } else if (!optional) {
            result = *parameter.fallback;
        }
        if (result) {
            members.emplace_back(parameter.name, std::move(*result));
        }
    }
    for (const auto& [key, member] : given.get_ref<const Json::object_t&>()) {
        if (table.find(key) != nullptr || std::ranges::find(otherKeys, key) != otherKeys.end()) {
            continue;
        }
        if (table.open) {
            members.emplace_back(key, member);
            continue;
        }
        std::vector<std::string> known = table.names();
        known.insert(known.end(), otherKeys.begin(), otherKeys.end());
        refuse(pathTo(path, key), "unknown key" + suggestion(key, known));
    }
    return checked;
}

std::optional<Json> Checker::value(const Json& given, const Parameter& parameter, const std::string& path) {
    switch (parameter.type) {
    case Type::Number:
    case Type::Whole:
        return number(given, parameter, path);
    case Type::Seed:
        return seed(given, path);
    case Type::Flag:
        return given.is_boolean() ? std::optional<Json>(given) : refuseType(path, "true or false", given);
    case Type::Text:
        return given.is_string() ? std::optional<Json>(given)
                                 : refuseType(path, "text in double quotes", given);
    case Type::Choice:
        return word(given, parameter.choices, "value", path);
    case Type::Point:
        return numbers(given, parameter, path, 2, "[x, y]");
    case Type::Box:
        return box(given, parameter, path);
    case Type::Points:
        return points(given, parameter, path);
    case Type::Interval:
        return interval(given, parameter, path);
    case Type::Object:
        return nested(given, parameter, path);
    case Type::Behaviour:
        return behaviour(given, parameter, path);
    case Type::Custom:
        break;
    }
    return custom(given, parameter, path);
}

std::optional<Json> Checker::number(const Json& given, const Parameter& parameter, const std::string& path) {
    const bool whole = parameter.type == Type::Whole;
    if (given.is_string() && parseNumber(given.get_ref<const std::string&>())) {
        return refuse(path,
                      fmt::format("must be a number, not {}; leave out the quotes", describeValue(given)));
    }
    const bool hasUnit = given.is_string() && parameter.dimension != Dimension::None;
    const std::optional<Json> bare = hasUnit ? withoutUnits(given, parameter, path) : given;
    if (!bare) {
        return std::nullopt;
    }
    const double amount = bare->is_number() ? bare->get<double>() : HUGE_VAL;
    if (!std::isfinite(amount) || (whole && amount != std::floor(amount))) {
        return refuseType(path, whole ? "a whole number" : "a number", given);
    }
    const auto refuseRange = [&](const char* side, double bound) {
        return refuse(path, fmt::format("must be {} {}, not {}", side, boundText(bound),
                                        hasUnit ? fmt::format("{:g}, which {} comes to", amount, given.dump())
                                                : describeValue(given)));
    };
    if (amount < parameter.least || (parameter.leastExcluded && amount == parameter.least)) {
        return refuseRange(parameter.leastExcluded ? "above" : "at least", parameter.least);
    }
    if (amount > parameter.most) {
        return refuseRange("at most", parameter.most);
    }
    return jsonNumber(amount);
}

std::optional<Json> Checker::withoutUnits(Json given, const Parameter& parameter,
                                          const std::string& path) try {
    if (given.is_string()) {
        metUnits = true;
        metTimes = metTimes || dependsOnTick(parameter.dimension);
        const double amount = bareNumber(given.get<std::string>(), parameter.dimension, tickSeconds);
        const bool isTicks = parameter.dimension == Dimension::Time && amount >= 0;
        return jsonNumber(isTicks ? std::max(std::round(amount), parameter.least) : amount);
    }
    if (given.is_structured()) {
        for (const auto& item : given.items()) {
            auto bare = withoutUnits(std::move(item.value()), parameter, pathTo(path, item.key()));
            if (!bare) {
                return std::nullopt;
            }
            item.value() = std::move(*bare);
        }
    }
    return given;
} catch (const InputError& error) {
    return refuse(path, error.problems().front().text);
}

std::optional<Json> Checker::seed(const Json& given, const std::string& path) {
    // A large seed written with a point or an exponent has lost digits.
    const Json whole = given.is_number_float() ? jsonNumber(given.get<double>()) : given;
    if (whole.is_number_unsigned() || (whole.is_number_integer() && whole.get<std::int64_t>() >= 0)) {
        return Json(whole.get<std::uint64_t>());
    }
    return refuseType(path, "a whole number from 0 to 18446744073709551615", given);
}

std::optional<Json> Checker::numbers(const Json& given, const Parameter& parameter, const std::string& path,
                                     std::size_t count, std::string_view shape) {
    if (!given.is_array() || given.size() != count) {
        return refuseType(path, shape, given);
    }
    Json checked = Json::array();
    for (std::size_t i = 0; i < count; ++i) {
        if (auto item = number(given[i], parameter, pathTo(path, i))) {
            checked.push_back(std::move(*item));
        }
    }
    return checked.size() == count ? std::optional<Json>(std::move(checked)) : std::nullopt;
}

std::optional<Json> Checker::box(const Json& given, const Parameter& parameter, const std::string& path) {
    auto corners = numbers(given, parameter, path, 4, "[x0, y0, x1, y1]");
    if (corners && ((*corners)[0] > (*corners)[2] || (*corners)[1] > (*corners)[3])) {
        return refuse(path, "must be [x0, y0, x1, y1] with the low corner first");
    }
    return corners;
}

std::optional<Json> Checker::points(const Json& given, const Parameter& parameter, const std::string& path) {
    if (!given.is_array() || given.empty()) {
        return refuseType(path, "a list of points, as in [[x, y], ...]", given);
    }
    Json checked = Json::array();
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (auto point = numbers(given[i], parameter, pathTo(path, i), 2, "[x, y]")) {
            checked.push_back(std::move(*point));
        }
    }
    return checked.size() == given.size() ? std::optional<Json>(std::move(checked)) : std::nullopt;
}

std::optional<Json> Checker::interval(const Json& given, const Parameter& parameter,
                                      const std::string& path) {
    if (given.is_number() || given.is_string()) {
        return number(given, parameter, path);
    }
    auto ends = numbers(given, parameter, path, 2, "a number or [min, max]");
    if (ends && (*ends)[0] > (*ends)[1]) {
        return refuse(path, "must be [min, max] with the smaller first");
    }
    return ends;
}

std::optional<Json> Checker::word(const Json& given, const std::vector<std::string>& words,
                                  std::string_view what, const std::string& path) {
    if (!given.is_string()) {
        return refuseType(path, alternatives(words), given);
    }
    const auto& text = given.get_ref<const std::string&>();
    const auto found = std::ranges::find(words, lowerCase(trimmed(text)), lowerCase);
    if (found == words.end()) {
        return refuse(path, fmt::format("unknown {} {}{}", what, inQuotes(text), suggestion(text, words)));
    }
    return Json(*found);
}

std::optional<Json> Checker::nested(const Json& given, const Parameter& parameter, const std::string& path) {
    if (given.is_boolean() && !parameter.fallback) {
        return given.get<bool>() ? std::optional<Json>(object(Json::object(), *parameter.table, path))
                                 : std::nullopt;
    }
    if (given.is_string() && !parameter.shorthand.empty()) {
        return object(Json::object({{parameter.shorthand, given}}), *parameter.table, path);
    }
    return object(given, *parameter.table, path);
}

std::optional<Json> Checker::behaviour(const Json& given, const Parameter& parameter,
                                       const std::string& path) {
    const std::vector<std::string> types = catalogue_->namesIn(parameter.family);
    if (types.empty()) {
        return refuse(path, fmt::format("this program has no {}", parameter.family));
    }
    const auto type = !given.is_object() ? word(given, types, parameter.family, path)
                      : given.contains("type")
                          ? word(given["type"], types, parameter.family, pathTo(path, "type"))
                          : std::optional<Json>(types.front());
    if (!type) {
        return std::nullopt;
    }
    const Behaviour& chosen = *catalogue_->behaviour(parameter.family, type->get_ref<const std::string&>());
    Json keys = object(given.is_object() ? given : Json::object(), chosen.parameters, path, {"type"});

    Json checked = Json::object();
    auto& members = checked.get_ref<Json::object_t&>();
    members.reserve(keys.size() + 1);
    members.emplace_back("type", *type);
    for (auto& [key, member] : keys.get_ref<Json::object_t&>()) {
        members.emplace_back(key, std::move(member));
    }
    return checked;
}

std::optional<Json> Checker::custom(const Json& given, const Parameter& parameter, const std::string& path) {
    const auto bare = parameter.dimension != Dimension::None && given.is_structured()
                          ? withoutUnits(given, parameter, path)
                          : given;
    try {
        return bare ? std::optional<Json>(parameter.normalise(*bare)) : std::nullopt;
    } catch (const InputError& error) {
        for (const Problem& problem : error.problems()) {
            refuse(pathTo(path, problem.path), problem.text);
        }
        return std::nullopt;
    }
}

} // namespace antenna
