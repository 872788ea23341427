#include "agents/swarm/describing.hpp"

#include <fmt/core.h>

#include <array>

namespace antenna {

Colour colourOfHue(double turn) {
    const auto level = [&](double peak, double middle, double swing) {
        return static_cast<Colour>(middle + swing * direction(360 * turn - peak).x);
    };
    // Green looks the brightest, so it gets the least.
    return level(0, 135, 105) << 16U | level(120, 125, 60) << 8U | level(240, 135, 105);
}

Colour distinctColour(std::size_t index) {
    constexpr Colour violet = 0x8E5BD0;
    constexpr Colour brown = 0x94705A;
    constexpr std::array first{violet, colours::orange, colours::blue, brown, colours::purple, colours::sky};
    return index < first.size() ? first[index] : colourOfHue(static_cast<double>(index) * std::numbers::phi);
}

std::string figure(double value) {
    return std::abs(value) < 1000 ? fmt::format("{:.3g}", value) : fmt::format("{:.0f}", value);
}

} // namespace antenna
