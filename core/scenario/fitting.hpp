#pragma once

#include "core/import/maps/map.hpp"
#include "core/scenario/document.hpp"
#include "core/scenario/section.hpp"

#include <filesystem>

namespace antenna {

/// A scenario of nothing but a map file's world. Throws InputError.
Json scenarioOfMapAlone(const std::filesystem::path& path);

/// Nothing unless the map would keep a grid that lies askew.
std::optional<Vec2> centreForNorthUp(const RawMap& map);
/// Adds targets and followers that are scaled to the world.
void addGroupsThatFit(Json& document, const World& world, const Catalogue& catalogue);

/// Whether a file that was given as a scenario holds recorded tracks instead. In doubt it does not, so
/// that a broken scenario is reported as one.
bool isTrackFile(const std::filesystem::path& path);

/// A first scenario for a track file, scaled to its data. The file is read as any overrides of
/// `targets.0.tracks` say. Throws InputError.
Json scenarioForTracks(const std::filesystem::path& path, const Overrides& overrides,
                       const Catalogue& catalogue);

} // namespace antenna
