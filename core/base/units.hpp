#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace antenna {

/// What a parameter measures. A bare number is in the world's lengths, ticks, degrees, bytes and joules, but
/// for `Seconds` and `Bitrate`.
enum class Dimension : std::uint8_t {
    None,
    Length,
    Time,
    Seconds,
    Speed,
    Acceleration,
    Angle,
    TurnRate,
    Bytes,
    ByteRate,
    Bitrate,
    Rate,
    Energy,
    Power,
    EnergyPerLength,
    EnergyPerByte,
};

inline constexpr double usualTickSeconds = 0.1;

/// The bare number for a text such as "0.5 m/s". Throws InputError, which says what the dimension takes.
double bareNumber(std::string_view text, Dimension dimension, double tickSeconds);

bool dependsOnTick(Dimension dimension);
bool isUnit(std::string_view name);

/// As in "a speed in m/s or km/h".
std::string describeUnits(Dimension dimension);

} // namespace antenna
