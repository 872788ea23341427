#pragma once

#include "core/base/json.hpp"

#include <filesystem>
#include <vector>

// The files that a scenario's document names, whether it is as written or resolved.
namespace antenna {

enum class AbsolutePaths { Keep, MakeRelative };

/// Makes it name its files by their ways from the folder `to`, so that it can be kept there and moved with
/// them. Paths that are relative already start at `from`.
Json withPathsFrom(const std::filesystem::path& to, Json document, const std::filesystem::path& from = {},
                   AbsolutePaths absolute = AbsolutePaths::MakeRelative);

/// With the image of a floor plan. Relative paths start at `folder`.
std::vector<std::filesystem::path> filesOfDocument(Json document, const std::filesystem::path& folder);

} // namespace antenna
