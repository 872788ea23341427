#pragma once

#include "core/scenario/section.hpp"

// What the built-in catalogue is made of.
namespace antenna {

/// The ways in which a target can move alone.
void addMotions(Catalogue& catalogue);
/// The section `flocks`, its rules (as targets' motions too) and the event `ripple`.
void addFlocks(Catalogue& catalogue);

/// The files of scenarios/, which the build embeds.
std::vector<BuiltInScenario> gallery();

} // namespace antenna
