#pragma once

#include "core/scenario/scenario.hpp"

namespace antenna::gui {

/// The scenario as written, but with its relative paths leading to the same files from the folder of `file`.
/// Throws InputError if `file` is one of those files.
Json writtenFor(const Scenario& scenario, const std::filesystem::path& file);

} // namespace antenna::gui
