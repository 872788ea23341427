#pragma once

#include "core/base/function_ref.hpp"
#include "core/import/maps/map.hpp"
#include "core/space/vec2.hpp"

#include <span>
#include <vector>

namespace antenna::maps {

/// A grid of squares, the top row first.
struct Cells {
    /// Throws InputError if there would be none, or too many.
    Cells(std::uint64_t width, std::uint64_t height);

    std::size_t columns;
    std::size_t rows;
    std::vector<bool> blocked;
};

enum class Steps { Keep, SmoothIfMany };

/// The blocked squares. `origin` is the grid's lower left corner, about which it is turned by `yaw` degrees.
RawMap mapOfCells(const Cells& cells, Vec2 origin, double side, Steps steps, double yaw = 0);

/// The union of boxes whose corners are whole numbers: polygons, each an outline and its holes.
std::vector<std::vector<std::vector<Vec2>>> outlinesOf(std::span<const Box> boxes);

/// The pixels of a PGM, PPM, PNG, BMP or JPEG. `isFree` judges a brightness from 0 to 255; what is not opaque
/// is blocked. Throws InputError.
Cells cellsOfImage(std::string_view bytes, FunctionRef<bool(double)> isFree);

bool isJpeg(std::string_view bytes);

} // namespace antenna::maps
