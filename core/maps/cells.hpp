#pragma once

#include "core/maps/map.hpp"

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

} // namespace antenna::maps
