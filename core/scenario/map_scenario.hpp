#pragma once

#include "core/maps/map.hpp"
#include "core/scenario/catalogue.hpp"

#include <filesystem>

namespace antenna {

/// A scenario of nothing but a map file's world. Throws InputError.
Json scenarioOfMapAlone(const std::filesystem::path& path);

/// Nothing unless the map would keep a grid that lies askew.
std::optional<Vec2> centreForNorthUp(const RawMap& map);
/// Adds targets and followers that are scaled to the world.
void addGroupsThatFit(Json& document, const World& world, const Catalogue& catalogue);

} // namespace antenna
