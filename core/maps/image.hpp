#pragma once

#include "core/base/function_ref.hpp"
#include "core/maps/cells.hpp"

namespace antenna::maps {

/// The pixels of a PGM, PPM, PNG, BMP or JPEG. `isFree` judges a brightness from 0 to 255; what is not opaque
/// is blocked. Throws InputError.
Cells cellsOfImage(std::string_view bytes, FunctionRef<bool(double)> isFree);

bool isJpeg(std::string_view bytes);

} // namespace antenna::maps
