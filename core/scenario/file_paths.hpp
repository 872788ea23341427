#pragma once

#include "core/base/json.hpp"

#include <filesystem>

namespace antenna {

/// Makes a resolved scenario name its track and map files by their ways from the folder `to`, so that it can
/// be kept there and moved with them. Paths that are relative already start at `from`.
Json withPathsFrom(const std::filesystem::path& to, Json resolved, const std::filesystem::path& from = {});

} // namespace antenna
