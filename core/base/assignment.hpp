#pragma once

#include <span>
#include <vector>

namespace antenna {

/// Gives each row a column of its own, at the least total cost. `costs` are finite, row by row, and there
/// are no fewer columns than rows. The answer holds until this thread asks again.
std::span<const std::size_t> cheapestColumns(std::span<const double> costs, std::size_t rows);

} // namespace antenna
