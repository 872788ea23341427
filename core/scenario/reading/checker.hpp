#pragma once

#include "core/scenario/section.hpp"

#include <optional>

namespace antenna {

/// Checks JSON against parameter tables and fills in the defaults. It notes each mistake and goes on.
class Checker {
public:
    Checker(const Catalogue& catalogue, std::vector<Problem>& problems)
        : catalogue_(&catalogue), problems_(&problems) {}

    /// The length of a tick, by which values with units become bare numbers.
    double tickSeconds = usualTickSeconds;
    /// Whether there has been such a value, and one that depends on the tick.
    bool metUnits = false;
    bool metTimes = false;

    /// `otherKeys` are legal too, and are left to the caller.
    Json object(const Json& given, const ParameterTable& table, const std::string& path,
                const std::vector<std::string>& otherKeys = {});
    /// Nothing if the value is wrong, or stands for "none".
    std::optional<Json> value(const Json& given, const Parameter& parameter, const std::string& path);

    std::nullopt_t refuse(const std::string& path, std::string text);
    /// `wanted` is as in "a number".
    std::nullopt_t refuseType(const std::string& path, std::string_view wanted, const Json& given);
    std::size_t mistakes() const { return problems_->size(); }

private:
    std::optional<Json> number(const Json& given, const Parameter& parameter, const std::string& path);
    /// The value with a bare number for each text in it. Nothing if one is wrong.
    std::optional<Json> withoutUnits(Json given, const Parameter& parameter, const std::string& path);
    std::optional<Json> seed(const Json& given, const std::string& path);
    std::optional<Json> numbers(const Json& given, const Parameter& parameter, const std::string& path,
                                std::size_t count, std::string_view shape);
    std::optional<Json> box(const Json& given, const Parameter& parameter, const std::string& path);
    std::optional<Json> points(const Json& given, const Parameter& parameter, const std::string& path);
    std::optional<Json> interval(const Json& given, const Parameter& parameter, const std::string& path);
    std::optional<Json> word(const Json& given, const std::vector<std::string>& words, std::string_view what,
                             const std::string& path);
    std::optional<Json> nested(const Json& given, const Parameter& parameter, const std::string& path);
    std::optional<Json> behaviour(const Json& given, const Parameter& parameter, const std::string& path);
    std::optional<Json> custom(const Json& given, const Parameter& parameter, const std::string& path);

    const Catalogue* catalogue_;
    std::vector<Problem>* problems_;
};

} // namespace antenna
