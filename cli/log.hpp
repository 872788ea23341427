#pragma once

#include "cli/parsing/options.hpp"
#include "core/record/history/message_log.hpp"

namespace antenna::cli {

/// What the options of `antenna log` let through. Throws InputError.
LogFilter logFilterFrom(const Arguments& arguments, const RunInfo& info);

} // namespace antenna::cli
