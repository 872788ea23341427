#include "core/base/assignment.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace antenna {
namespace {

/// Adds one row at a time along a shortest augmenting path (Jonker and Volgenant, 1987).
struct Assigner {
    static constexpr std::size_t none = ~std::size_t{0};

    std::vector<std::size_t> columnOf;
    std::vector<double> rowPrices;
    /// These are by column.
    std::vector<std::size_t> rowOf;
    std::vector<double> prices;
    std::vector<double> distances;
    std::vector<std::size_t> reachedFrom;
    /// The columns, those that the search has settled first.
    std::vector<std::size_t> order;

    void add(std::size_t start, std::span<const double> costs) {
        const std::size_t columns = rowOf.size();
        distances.assign(columns, HUGE_VAL);
        std::iota(order.begin(), order.end(), 0);
        std::size_t settled = 0;
        double least = 0;
        for (std::size_t row = start; row != none; row = rowOf[order[settled++]]) {
            for (std::size_t place = settled; place < columns; ++place) {
                const std::size_t column = order[place];
                if (const double distance =
                        least + costs[row * columns + column] - rowPrices[row] - prices[column];
                    distance < distances[column]) {
                    distances[column] = distance;
                    reachedFrom[column] = row;
                }
            }
            // Of equals, a free column ends the search soonest.
            const auto rest = std::span(order).subspan(settled);
            std::swap(rest.front(), *std::ranges::min_element(rest, {}, [&](std::size_t column) {
                          return std::pair(distances[column], rowOf[column] != none);
                      }));
            least = distances[rest.front()];
        }
        rowPrices[start] += least;
        for (const std::size_t column : std::span(order).first(settled - 1)) {
            rowPrices[rowOf[column]] += least - distances[column];
            prices[column] -= least - distances[column];
        }
        for (std::size_t column = order[settled - 1]; column != none;) {
            rowOf[column] = reachedFrom[column];
            column = std::exchange(columnOf[rowOf[column]], column);
        }
    }
};

} // namespace

std::span<const std::size_t> cheapestColumns(std::span<const double> costs, std::size_t rows) {
    thread_local Assigner assigner;
    const std::size_t columns = rows > 0 ? costs.size() / rows : 0;
    assigner.columnOf.assign(rows, Assigner::none);
    assigner.rowPrices.assign(rows, 0);
    assigner.rowOf.assign(columns, Assigner::none);
    assigner.prices.assign(columns, 0);
    assigner.reachedFrom.resize(columns);
    assigner.order.resize(columns);
    for (std::size_t row = 0; row < rows; ++row) {
        assigner.add(row, costs);
    }
    return assigner.columnOf;
}

} // namespace antenna
