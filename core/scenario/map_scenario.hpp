#pragma once

#include "core/scenario/catalogue.hpp"

#include <filesystem>

namespace antenna {

/// A scenario of nothing but a map file's world. Throws InputError.
Json scenarioOfMapAlone(const std::filesystem::path& path);

/// Adds targets and followers that are scaled to the world.
void addGroupsThatFit(Json& document, const World& world, const Catalogue& catalogue);

} // namespace antenna
