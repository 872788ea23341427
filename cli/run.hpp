#pragma once

#include "cli/parsing/options.hpp"
#include "core/record/run_files.hpp"

namespace antenna::cli {

/// What the options of `antenna run` ask to have written.
RunFileOptions filesAskedFor(const Arguments& arguments);

} // namespace antenna::cli
