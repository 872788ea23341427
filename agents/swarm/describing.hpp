#pragma once

#include "core/strategy/account.hpp"

// What the swarm models share in describing themselves.
namespace antenna {

/// A colour of middling brightness, `turn` of the way round the colour wheel.
Colour colourOfHue(double turn);
/// The index-th of a run of colours that are easy to tell apart, and from food's green.
Colour distinctColour(std::size_t index);

/// A number cut to the digits that a reader wants.
std::string figure(double value);

} // namespace antenna
