#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>

// With few enough agents, a set of them is one word, and no one need be searched for or sorted.
namespace antenna {

class World;

using BitRow = std::uint64_t;
inline constexpr std::size_t bitsInRow = 64;
using BitRows = std::array<BitRow, bitsInRow>;

inline BitRow bitAt(std::size_t place) {
    return BitRow{1} << place;
}

/// Calls visit(place) for each bit that is set, from the lowest.
void forEachBit(BitRow row, const auto& visit) {
    for (; row != 0; row &= row - 1) {
        visit(static_cast<std::uint32_t>(std::countr_zero(row)));
    }
}

/// Bit j of row i becomes bit i of column j, for the first `count` columns.
void transpose(std::span<const BitRow> rows, std::span<BitRow, bitsInRow> columns, std::size_t count);

/// Who is within each of two radii of whom, the edge and the agent itself included.
struct NearRows {
    using Column = std::array<double, bitsInRow>;

    Column xs{};
    Column ys{};
    Column senseRadii{};
    Column commRadii{};

    BitRows inSenseRadius{};
    BitRows inCommRadius{};

    /// Fills the first `count` rows from the columns.
    void find(const World& world, std::size_t count);
};

} // namespace antenna
