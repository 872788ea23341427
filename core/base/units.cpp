#include "core/base/units.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numbers>

namespace antenna {
namespace {

struct Unit {
    std::string name;
    /// In metres, seconds, degrees, bytes or bits, and joules.
    double size = 1;
};

struct UnitsOfDimension {
    Dimension dimension;
    std::string_view noun;
    /// The power of the tick's length in a bare number.
    int ticks;
    std::vector<Unit> units;
};

const std::vector<UnitsOfDimension>& allUnits() {
    using enum Dimension;
    constexpr double radian = 180 / std::numbers::pi;
    static const std::vector<Unit> times{{"s"}, {"ms", 1e-3}, {"us", 1e-6}, {"min", 60}, {"h", 3600}};
    static const std::vector<UnitsOfDimension> all{
        {Length, "a length", 0, {{"m"}, {"cm", 1e-2}, {"mm", 1e-3}, {"km", 1e3}}},
        {Time, "a time", -1, times},
        {Seconds, "a time", 0, times},
        {Speed, "a speed", 1, {{"m/s"}, {"km/h", 1 / 3.6}}},
        {Acceleration, "an acceleration", 2, {{"m/s^2"}}},
        {Angle, "an angle", 0, {{"deg"}, {"rad", radian}}},
        {TurnRate, "a rate of turning", 1, {{"deg/s"}, {"rad/s", radian}}},
        {Bytes, "a size", 0, {{"B"}}},
        {ByteRate, "a rate of bytes", 1, {{"B/s"}, {"kbit/s", 125}, {"Mbit/s", 125e3}}},
        {Bitrate, "a rate of bytes", 0, {{"B/s", 8}, {"kbit/s", 1e3}, {"Mbit/s", 1e6}}},
        {Rate, "a rate of events", 1, {{"/s"}}},
        {Energy, "an energy", 0, {{"J"}, {"Wh", 3600}}},
        {Power, "a power", 1, {{"W"}}},
        {EnergyPerLength, "an energy for each length", 0, {{"J/m"}}},
        {EnergyPerByte, "an energy for each byte", 0, {{"J/B"}}}};
    return all;
}

const UnitsOfDimension& unitsOf(Dimension dimension) {
    return *std::ranges::find(allUnits(), dimension, &UnitsOfDimension::dimension);
}

} // namespace

double bareNumber(std::string_view text, Dimension dimension, double tickSeconds) {
    const std::string_view written = trimmed(text);
    double amount = 0;
    const auto [end, error] = std::from_chars(written.begin(), written.end(), amount);
    const std::string_view name = error == std::errc() ? trimmed({end, written.end()}) : "";
    const UnitsOfDimension& own = unitsOf(dimension);
    if (const auto unit = std::ranges::find(own.units, name, &Unit::name); unit != own.units.end()) {
        amount = own.ticks < 0 ? amount * unit->size / tickSeconds : amount * unit->size;
        for (int power = 0; power < own.ticks; ++power) {
            amount *= tickSeconds;
        }
        // Without the arithmetic's last bits, it is the number that one would write by hand.
        if (const auto tidy = parseNumber(fmt::format("{:.14g}", amount))) {
            return *tidy;
        }
    }
    const auto other = std::ranges::find_if(allUnits(), [&](const UnitsOfDimension& each) {
        return each.noun != own.noun && std::ranges::count(each.units, name, &Unit::name) > 0;
    });
    throw InputError(
        other != allUnits().end()
            ? fmt::format("must be {}, but {} is {}", describeUnits(dimension), inQuotes(text), other->noun)
            : fmt::format("must be a number, or {}, not the text {}", describeUnits(dimension),
                          inQuotes(text)));
}

bool dependsOnTick(Dimension dimension) {
    return unitsOf(dimension).ticks != 0;
}

bool isUnit(std::string_view name) {
    return std::ranges::any_of(allUnits(), [&](const UnitsOfDimension& each) {
        return std::ranges::count(each.units, name, &Unit::name) > 0;
    });
}

std::string describeUnits(Dimension dimension) {
    const UnitsOfDimension& own = unitsOf(dimension);
    std::vector<std::string> names(own.units.size());
    std::ranges::transform(own.units, names.begin(), &Unit::name);
    return fmt::format("{} in {}", own.noun, alternatives(names));
}

} // namespace antenna
