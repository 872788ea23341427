#pragma once

#include "core/base/function_ref.hpp"
#include "core/maps/cells.hpp"

namespace antenna::maps {

/// The pixels of a PGM or PNG. `isFree` judges a brightness from 0 to 255; what is not opaque is blocked.
/// Throws InputError.
Cells cellsOfImage(std::string_view bytes, FunctionRef<bool(double)> isFree);

} // namespace antenna::maps
